import type { Finding } from '../../formats/finding';

/** What checking a file's data finds. */
export interface Verdict {
  readonly findings: readonly Finding[];
  /** The lines, from 0, of one minimal set of rows or words that no ranking fits. */
  readonly conflict?: readonly number[];
  /** Whether something, such as free variation, leaves open if one ranking fits the file. */
  readonly open: boolean;
}

/** The most conflicts, and the most winners that cannot win, to explain one by one. */
export const MOST_EXPLAINED = 200;

/** The effort of a search that a keystroke sets off. */
export const CHECK_EFFORT = 50_000_000;
