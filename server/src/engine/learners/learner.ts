import type { Effort } from '../effort';
import type { Row } from '../ot/erc';
import type { Hierarchy } from '../ot/hierarchy';
import type { Candidate, Datum } from '../ot/model';
import type { Random } from '../random';

/** One event on a learning path, with the ranking values before and after it. */
export interface Step {
  /**
   * `update`: an error moved values. `stuck`: an error moved nothing. `undo`: a word's updates were taken back.
   * `stratum`: a batch learner placed constraints.
   */
  readonly kind: 'update' | 'stuck' | 'undo' | 'stratum';
  /** How many updates and data there have been, this one included. */
  readonly updates: number;
  readonly data: number;
  readonly row: Row | undefined;
  readonly before: readonly number[];
  readonly after: readonly number[];
}

export interface Run {
  readonly random: Random;
  /** Starting values by constraint, where the user gave some. */
  readonly start?: readonly number[];
  /** How items are fed: drawn by frequency, top to bottom over and over, or just these, by index. */
  readonly order: 'random' | 'cyclic' | readonly number[];
  readonly maxData: number;
  readonly effort: Effort;
  /** The losers for a learner of rows, where those are not all that a ranking must answer for. */
  readonly rivalsOf?: (datum: Datum) => readonly Candidate[];
  /** Hears of every step. Without it, a learner keeps no record. */
  readonly record?: (step: Step) => void;
  readonly progress?: (fraction: number) => void;
}

export interface Outcome {
  readonly converged: boolean;
  readonly updates: number;
  readonly data: number;
  readonly hierarchy: Hierarchy;
  /** A minimal set of rows that no ranking fits, from a learner that can prove one. */
  readonly conflict?: readonly Row[];
  /** The same for data with hidden structure. It is minimal unless the search is `undecided`. */
  readonly conflictingData?: readonly Datum[];
  /** Of a learner with noise: the constraints whose values were still moving steadily at the end. */
  readonly drifting?: readonly number[];
  /** Whether a search ran out of effort. */
  readonly undecided?: boolean;
  /** The comparative rows, by index, that the last values do not fit. */
  readonly misfits?: readonly number[];
  /** Data that the last hierarchy does not explain. */
  readonly unexplained?: readonly Datum[];
}

/** Learners report progress once in this many data. */
export const PROGRESS_INTERVAL = 1024;

/** A function that gives the index of the next item to feed. */
export function feeder(
  frequencies: readonly number[],
  { order, random }: Pick<Run, 'order' | 'random'>,
): () => number {
  let fed = 0;
  if (typeof order !== 'string') return () => order[fed++];
  return order === 'cyclic' ? () => fed++ % frequencies.length : random.sampler(frequencies);
}
