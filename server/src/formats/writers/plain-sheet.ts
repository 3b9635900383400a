import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Candidate, Restriction } from '../../engine/ot/model';

/** Tableaux without their places in a file: what every writer is given. */
export interface PlainSheet {
  readonly constraints: readonly string[];
  readonly tables: readonly PlainTable[];
  readonly hierarchy?: Hierarchy;
  /** Whether the hierarchy is the analyst's claim, as opposed to values that came along or were learned. */
  readonly claimed?: boolean;
  readonly faithfulness?: readonly number[];
  readonly restrictions: readonly Restriction[];
  readonly grammar?: string;
}

export interface PlainTable {
  readonly input: string;
  readonly rows: readonly PlainRow[];
}

export interface PlainRow extends Candidate {
  /** Above zero for a winner. Of the parses of one overt form, the first carries it. */
  readonly frequency: number;
}

export function hasOvertForms({ tables }: PlainSheet): boolean {
  return tables.some(({ rows }) => rows.some(({ parse, overt }) => parse !== overt));
}
