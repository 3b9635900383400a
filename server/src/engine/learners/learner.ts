import { allow } from '../effort';
import type { Row } from '../ot/erc';
import { type Hierarchy, fromStrata } from '../ot/hierarchy';
import type { Candidate, Datum, Problem, Strata } from '../ot/model';
import type { Random } from '../math/random';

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

/** The values that a run starts from: the user's, or else the same for every constraint. */
export const startingValues = ({ start }: Run, { constraints }: Problem, value = 0): readonly number[] =>
  start ?? constraints.map(() => value);

/** Records a batch learner's strata as steps. `rowAt` gives the row that a stratum accounts for. */
export function recordStrata(
  strata: Strata,
  data: number,
  record: Run['record'],
  rowAt?: (depth: number) => Row,
): void {
  const valuesAt = (depth: number): readonly number[] =>
    fromStrata(strata.slice(0, depth), strata.flat().length).values;
  for (let depth = 0; record && depth < strata.length - 1; depth++) {
    const [before, after] = [valuesAt(depth), valuesAt(depth + 1)];
    record({ kind: 'stratum', updates: depth + 1, data, row: rowAt?.(depth), before, after });
  }
}

/** Makes a test of whether all the items fit. Each call starts at the last misfit, which usually is one still. */
export function allFit<T>(items: readonly T[], fits: (item: T) => boolean): () => boolean {
  let misfit = 0;
  return () => {
    for (let tried = 0; tried < items.length; tried++, misfit = (misfit + 1) % items.length)
      if (!fits(items[misfit])) return false;
    return true;
  };
}

/** A run reports its progress once in this many data. */
const PROGRESS_INTERVAL = 1024;

/** The effort that each datum brings to a run. The user has chosen how many there are, so a long run is not refused. */
const EFFORT_PER_DATUM = 10_000_000;

/** Makes a function that gives the next item to feed, and reports the run's progress. */
export function feeder<T extends { readonly datum: Datum }>(items: readonly T[], run: Run): () => T {
  const { order, random, maxData, progress } = run;
  let fed = 0;
  const next =
    order === 'random'
      ? random.sampler(items.map(({ datum }) => datum.frequency))
      : () => (order === 'cyclic' ? fed % items.length : order[fed]);
  return () => {
    allow(EFFORT_PER_DATUM);
    const item = items[next()];
    if (++fed % PROGRESS_INTERVAL === 0) progress?.(fed / maxData);
    return item;
  };
}

/**
 * A small lattice is written out after a few searches, and lists its ties in another order from then on. Asking for its size
 * does that at once, so that a seeded run is the same whatever ran before it.
 */
export function fixOrderOfTies(data: readonly Datum[]): void {
  for (const { tableau, acceptable } of data) if (!tableau.candidates.isVast) void acceptable.isVast;
}
