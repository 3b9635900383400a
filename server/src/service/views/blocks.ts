import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Action, Block, RankingView, TableRow, TableView, Tone } from '../../protocol';
import type { Study } from '../study';
import { numeral, some } from '../wording';

export const text = (content: string, tone?: Tone): Block => ({ kind: 'text', text: content, tone });
export const heading = (content: string): Block => ({ kind: 'heading', text: content });
export const actions = (...list: Action[]): Block => ({ kind: 'actions', actions: list });
export const table = (columns: readonly string[], rows: readonly TableRow[]): TableView => ({
  kind: 'table',
  columns,
  rows,
});

export function ranking(
  { strata, values, reading }: Hierarchy,
  names: readonly string[],
  withValues = false,
): RankingView {
  return {
    kind: 'ranking',
    weighted: reading === 'weights',
    strata: strata.map((stratum) => ({
      names: stratum.map((c) => names[c]),
      value: withValues ? numeral(values[stratum[0]]) : undefined,
    })),
  };
}

/** Says which tableaux a learner had nothing to learn from. */
export function undecidedTableaux({ document, entries }: Study): Block[] {
  const inputs =
    document.kind === 'tableaux'
      ? entries.filter(({ data }) => data.length === 0).map((entry) => entry.text)
      : [];
  return inputs.length > 0
    ? [text(`Left out, for want of a winner or a frequency: ${some(inputs)}.`, 'warning')]
    : [];
}

/** The words that a result leaves out, for its JSON and for people. */
export function skippedWords({ document }: Study): { json: object; blocks: Block[] } {
  const skipped = (document.kind === 'words' ? document.skipped : []).map(({ span, message }) => ({
    line: span.line + 1,
    message,
  }));
  if (skipped.length === 0) return { json: {}, blocks: [] };
  const rows = skipped.map(({ line, message }) => ({ line: line - 1, cells: [`line ${line}`, message] }));
  return {
    json: { skipped },
    blocks: [text('Some words have an error, and are left out.', 'warning'), table(['Word', 'Error'], rows)],
  };
}
