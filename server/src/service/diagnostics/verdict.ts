import type { Finding } from '../../formats/finding';

/** What checking a file's data finds. */
export interface Verdict {
  readonly findings: readonly Finding[];
  /** The lines, from 0, of one minimal set of rows or words that no ranking fits. */
  readonly conflict?: readonly number[];
  /** Whether something, such as free variation, leaves open if one ranking fits the file. */
  readonly open: boolean;
}
