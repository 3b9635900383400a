import type { Judgment } from '../../engine/search/judgment';
import type { Finding } from '../../formats/finding';
import type { Study } from '../study/study';

/** The most conflicts, and the most winners that cannot win, to explain one by one. */
export const MOST_EXPLAINED = 200;

/** What checking a file's data finds. */
export interface Verdict {
  readonly findings: readonly Finding[];
  /** Whether a check in a hurry has left out repairs that might mend them. */
  readonly hasUntriedRepairs?: boolean;
  /** The lines, from 0, of one minimal set of rows or words that no ranking fits. */
  readonly conflict?: readonly number[];
  /** Whether something, such as free variation, leaves open if one ranking fits the file. */
  readonly open: boolean;
  /** What was judged, unless it is a derivation or has no data. */
  readonly study?: Study;
  /** What the findings rest on, where the data were judged against all their candidates. */
  readonly judgment?: Judgment;
}
