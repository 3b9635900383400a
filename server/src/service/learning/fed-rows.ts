/** The winner–loser rows that `feed` numbers, and that `explain` reasons about. */
import * as z from 'zod';
import { Table } from '../../engine/eval/table';
import { groupBy } from '../../engine/lists';
import type { Candidate, Datum, Problem } from '../../engine/ot/model';
import { mapInPhase } from '../../engine/progress';
import { provingRows } from '../../engine/search/proving';
import type { Run } from '../../engine/learners/learner';
import type { Block } from '../../protocol';
import { option } from '../contract/options';
import { contendersIn } from '../study/contenders';
import { text } from '../views/blocks';

export const RIVALS = option(
  z.enum(['contenders', 'proving']).optional(),
  'Rivals',
  'the losers of a word: all that can win (the default), or just enough to prove the winners',
);

type Rivals = z.output<typeof RIVALS>;

export type RivalsOf = NonNullable<Run['rivalsOf']>;

const USE_FEWER = 'With --rivals proving, it takes just enough of them to prove the winners.';

function allRivals({ tableau }: Datum): readonly Candidate[] {
  if (!tableau.candidates.hasContenders) contendersIn(tableau, USE_FEWER);
  return tableau.candidates.rivals();
}

export function fedRivals(problem: Problem, rivals: Rivals): RivalsOf {
  if (rivals !== 'proving') {
    mapInPhase('Listing the contenders', problem.data, allRivals);
    return allRivals;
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
