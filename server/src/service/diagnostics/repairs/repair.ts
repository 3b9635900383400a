import type { Solver } from '../../../engine/math/linear';
import type { Judgment } from '../../../engine/search/judgment';
import type { Finding, Fix } from '../../../formats/finding';
import type { Sources } from '../../study/sources';
import type { Study } from '../../study/study';

/** What is wrong with a datum, whichever layout reports it and under whichever code. */
export type Fault =
  | 'tie'
  /** The ranking line does not pick it, and another ranking would pick all the data. */
  | 'misranked'
  /** It is one of several that no ranking gives together. */
  | 'conflict'
  /** It loses, and no other ranking would be right. */
  | 'loss';

/** A file whose data have faults. */
export interface Faulty {
  readonly study: Study;
  readonly sources: Sources;
  readonly judgment?: Judgment;
  /** Those of its findings that the repair is for. */
  readonly findings: readonly Finding[];
  /** Where weights are worth trying. */
  readonly solver?: Solver;
}

export interface Offer {
  readonly fixes: readonly Fix[];
  /** A sentence for the end of a finding's message. */
  readonly advice?: string;
  /** The one finding that it is for, if not all. */
  readonly only?: Finding;
}

/** A kind of change to an analysis. */
export interface Repair {
  readonly mends: readonly Fault[];
  /** Whether it needs no search, so that a keystroke can wait for it. */
  readonly isQuick?: boolean;
  /** The changes that its search finds, the best first. It spends the current effort. */
  offersFor(file: Faulty): Offer[];
}

/** Of one repair's new constraints. */
export const MOST_OFFERED = 2;
