/** The winner–loser rows that `feed` numbers, and that `explain` reasons about. */
import * as z from 'zod';
import { Table } from '../../engine/eval/table';
import { groupBy } from '../../engine/lists';
import type { Problem } from '../../engine/ot/model';
import { provingRows } from '../../engine/search/proving';
import type { Run } from '../../engine/learners/learner';
import type { Block } from '../../protocol';
import { option } from '../contract/options';
import { listAhead } from '../study/contenders';
import { text } from '../views/blocks';

export const RIVALS = option(
  z.enum(['contenders', 'proving']).optional(),
  'Rivals',
  'the losers of a word: all that can win (the default), or just enough to prove the winners',
);

type Rivals = z.output<typeof RIVALS>;

export type RivalsOf = NonNullable<Run['rivalsOf']>;

const USE_FEWER = 'With --rivals proving, it takes just enough of them to prove the winners.';

export function fedRivals(problem: Problem, rivals: Rivals): RivalsOf {
  if (rivals !== 'proving') {
    listAhead(problem.data, USE_FEWER);
    return ({ tableau }) => tableau.candidates.rivals();
  }
  const byDatum = groupBy(provingRows(problem, new Set()), ({ datum }) => datum);
  return (datum) => byDatum.get(datum)?.map(({ loser }) => loser) ?? [];
}

/** A warning, if some of Gen's rivals have no row. */
export function rivalsNote({ tableaux }: Problem, rivals: Rivals): Block[] {
  const note =
    'The rows are just enough to prove the winners. A learner that is fed Gen’s other candidates too may fare otherwise.';
  const isCut = rivals === 'proving' && tableaux.some(({ candidates }) => !(candidates instanceof Table));
  return isCut ? [text(note, 'warning')] : [];
}
