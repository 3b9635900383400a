import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Candidate, Restriction, Strata } from '../../engine/ot/model';
import type { Finding } from '../finding';
import type { Settings } from '../settings';
import type { Span, Token } from '../text';

/** What every reader of tableaux gives, whatever the layout. */
export interface Sheet {
  readonly kind: 'tableaux';
  /** `pipes` for our own format, the only one that we edit. */
  readonly layout: string;
  readonly lines: readonly string[];
  readonly findings: readonly Finding[];
  readonly settings: Settings;
  /** Each where it is first named. */
  readonly constraints: readonly Token[];
  /** By constraint: a short name that it also answers to. */
  readonly abbreviations?: readonly string[];
  readonly tables: readonly SheetTable[];
  /** The analyst's claim, without the bottom stratum of omitted constraints. */
  readonly ranking?: Strata;
  /** Weights or ranking values that the file states. */
  readonly values?: Hierarchy;
  readonly faithfulness?: readonly number[];
  readonly restrictions: readonly Restriction[];
}

export interface SheetTable {
  readonly input: Token;
  /** What each cell after the first holds. */
  readonly columns: readonly Column[];
  /** Its rows then hold 1 for a W and −1 for an L. */
  readonly comparative: boolean;
  readonly rows: readonly SheetRow[];
  /** Whether a row could not be read, so that the winners are not known for sure. */
  readonly damaged: boolean;
  readonly lastLine: number;
}

/** A constraint's index, or a reserved column. */
export type Column = number | 'freq' | 'overt';

export interface SheetRow {
  /** The candidate's name. */
  readonly span: Span;
  readonly candidate: Candidate;
  readonly winner: boolean;
  /** Where the file gives one. */
  readonly frequency?: number;
}
