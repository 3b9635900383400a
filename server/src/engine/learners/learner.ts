import { allow } from '../effort';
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
  /** For a learner of rows: the losers to set each datum against, in place of all its rivals. */
  readonly rivalsOf?: (datum: Datum) => readonly Candidate[];
  /** Is called with every step. Without it, a learner keeps no record. */
  readonly record?: (step: Step) => void;
  readonly progress?: (fraction: number) => void;
}

/** Why a run gave no grammar that fits. */
type Failure =
  /** The last hierarchy does not explain these data. A learner of rows also gives those that do not fit, by index. */
  | { readonly kind: 'stopped'; readonly unexplained: readonly Datum[]; readonly misfits?: readonly number[] }
  /** A minimal set of rows that no grammar fits. */
  | { readonly kind: 'conflict'; readonly rows: readonly Row[] }
  /** The same for data with hidden structure, where the effort may run out before the set is minimal. */
  | { readonly kind: 'hidden conflict'; readonly data: readonly Datum[]; readonly minimal: boolean }
  | { readonly kind: 'undecided' };

type Ending = Readonly<{ converged: true; failure: undefined } | { converged: false; failure: Failure }>;

export type Outcome = Ending & {
  readonly updates: number;
  readonly data: number;
  readonly hierarchy: Hierarchy;
  /** Of a learner with noise: the constraints whose values were still moving steadily at the end. */
  readonly drifting?: readonly number[];
};

export const ending = (failure: Failure | undefined): Ending =>
  failure ? { converged: false, failure } : { converged: true, failure };

/** A run has converged unless it leaves data unexplained. */
export const endingWith = (unexplained: readonly Datum[], misfits?: readonly number[]): Ending =>
  ending(unexplained.length > 0 ? { kind: 'stopped', unexplained, misfits } : undefined);

/** A test of whether all the items up to a count fit. It resumes at the last one that did not, which mostly still does not. */
export function allFit(count: number, fits: (item: number) => boolean): () => boolean {
  let misfit = 0;
  return () => {
    for (let tried = 0; tried < count; tried++, misfit = (misfit + 1) % count)
      if (!fits(misfit)) return false;
    return true;
  };
}

/** Learners report progress once in this many data. */
export const PROGRESS_INTERVAL = 1024;

/** The effort that each datum brings to a run. The user has chosen how many there are, so a long run is not refused. */
const EFFORT_PER_DATUM = 10_000_000;

/** A function that gives the index of the next item to feed. */
export function feeder(
  frequencies: readonly number[],
  { order, random }: Pick<Run, 'order' | 'random'>,
): () => number {
  let fed = 0;
  const next =
    order === 'random'
      ? random.sampler(frequencies)
      : () => (order === 'cyclic' ? fed++ % frequencies.length : order[fed++]);
  return () => {
    allow(EFFORT_PER_DATUM);
    return next();
  };
}

/**
 * A small lattice is written out after a few searches, and lists its ties in another order from then on. Asking for its size
 * does that at once, so that a seeded run is the same whatever ran before it.
 */
export function steady(data: readonly Datum[]): void {
  for (const { tableau, acceptable } of data) if (!tableau.candidates.isVast) void acceptable.isVast;
}
