import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Action, Block, Call, Cell, TableRow, TableView, Tone } from '../../protocol';
import { writeRanking } from '../study/ranking-line';
import { numeral } from '../wording';

export const text = (content: string, tone?: Tone): Block => ({ kind: 'text', text: content, tone });
export const heading = (content: string): Block => ({ kind: 'heading', text: content });
export const actions = (...list: Action[]): Block => ({ kind: 'actions', actions: list });
export const table = (columns: readonly Cell[], rows: readonly TableRow[]): TableView => ({
  kind: 'table',
  columns,
  rows,
});

export function ranking(hierarchy: Hierarchy, names: readonly string[], withValues = false): Block {
  const { strata, values, reading, above } = hierarchy;
  if (above) return text(writeRanking(hierarchy, names));
  return {
    kind: 'ranking',
    weighted: reading === 'weights',
    strata: strata.map((stratum) => ({
      names: stratum.map((c) => names[c]),
      value: withValues ? numeral(values[stratum[0]]) : undefined,
    })),
  };
}

export const LEARN: Action = { kind: 'run', title: 'Learn a ranking', analysis: 'learn', options: {} };

export const ARGUMENTS: Action = {
  kind: 'run',
  title: 'Show the ranking arguments',
  analysis: 'arguments',
  options: {},
};

/** Where a ranking or weights lead once they are in the file. */
export const WINNERS: Call = { analysis: 'eval', options: {} };
