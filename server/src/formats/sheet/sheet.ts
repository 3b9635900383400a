import { groupBy, sum } from '../../engine/lists';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Candidate, Restriction } from '../../engine/ot/model';
import type { Finding } from '../finding';
import type { ErcLetter } from '../notation/marks';
import type { CandidateSign } from '../notation/signs';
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
  /** Each constraint's name, at the place where it first occurs. */
  readonly constraints: readonly Token[];
  /** For each constraint, a short name that it also answers to. */
  readonly abbreviations?: readonly string[];
  readonly tables: readonly SheetTable[];
  /** The lines of prose after the last table. */
  readonly below?: readonly Token[];
  /** The analyst's claim. */
  readonly ranking?: Hierarchy;
  /** In Stratal OT: the ranking of each level that has one. */
  readonly levels?: readonly (Hierarchy | undefined)[];
  /** If it is a part of a derivation: the whole file, and its level. The tableaux of whole derivations have none. */
  readonly partOf?: { readonly whole: Sheet; readonly level?: number };
  /** Weights or ranking values that the file states. */
  readonly values?: Hierarchy;
  readonly faithfulness?: readonly number[];
  readonly restrictions: readonly Restriction[];
}

export interface SheetTable {
  readonly input: Token;
  /** The lines of prose since the table before. The last is its caption. */
  readonly above?: readonly Token[];
  /** In a derivation, if it shows one evaluation: the level of that. A serial grammar has just level 0. */
  readonly level?: number;
  /** The number that its caption gives its step. */
  readonly step?: number;
  /** Whether its caption says that the derivation converges here. */
  readonly converges?: boolean;
  /** What each cell of a row holds. */
  readonly columns: readonly Column[];
  /** Whether its cells are just W, L and e. Its rows then hold 1 for a W and −1 for an L. */
  readonly comparative: boolean;
  /** Its candidates, each once. */
  readonly rows: readonly SheetRow[];
  /** One row for each line, before equal rows are merged and frowns are taken into account. */
  readonly written: readonly WrittenRow[];
  /** Whether a row could not be read, so that the winners are not known for sure. */
  readonly damaged: boolean;
  readonly lastLine: number;
  /** Whether some rows are other readings of a winner's sound, and so have its overt form. */
  readonly hasTwins?: boolean;
}

/**
 * A constraint's index, or what else a column holds. A `margin` has labels and signs, `winner` a yes or a no, and
 * what is `aside` is not read.
 */
export type Column = number | 'candidate' | 'margin' | 'winner' | 'freq' | 'overt' | 'aside';

export interface SheetRow {
  /** The place of the candidate's name. */
  readonly span: Span;
  readonly candidate: Candidate;
  /** Whether the file says that it is attested. */
  readonly winner: boolean;
  /** How often it is attested, if the file says so. */
  readonly frequency?: number;
  readonly sign?: CandidateSign;
  /** Whether its marks were counted for the user, who typed none. */
  readonly isCounted?: boolean;
}

export interface WrittenRow extends SheetRow {
  /** The candidate's whole cell, which in a comparative tableau is a free label. */
  readonly label: string;
  /** Such as “a.” or “(ii)”. */
  readonly numbering?: string;
  readonly holdsMarks: boolean;
  /** The text of each cell that has a !, by constraint. */
  readonly fatal?: Readonly<Record<number, string>>;
  /** Its W's, L's and e's, each with its cell and its constraint. */
  readonly letters: readonly (Token & { readonly constraint: number; readonly letter: ErcLetter })[];
}

/** The cells of one row. Most are counts, which need a place only for an error, so places are worked out on request. */
export interface Cells {
  readonly length: number;
  /** Empty past the last cell. */
  text(column: number): string;
  at(column: number): Token;
}

/** One form that a tableau attests. */
export interface AttestedForm {
  readonly marked: readonly SheetRow[];
  /** The rows of which one must win. There are several only if the table has a column of overt forms. */
  readonly parses: readonly SheetRow[];
  readonly frequency: number;
}

export function attestedForms({ rows, columns, hasTwins }: SheetTable): AttestedForm[] {
  const isHidden = hasTwins ?? columns.includes('overt');
  const forms = isHidden ? [...groupBy(rows, ({ candidate }) => candidate.overt).values()] : undefined;
  const marked = (parses: readonly SheetRow[]): SheetRow[] => parses.filter(({ winner }) => winner);
  return (forms ?? marked(rows).map((row) => [row]))
    .filter((parses) => marked(parses).length > 0)
    .map((parses) => ({
      marked: marked(parses),
      parses,
      frequency: sum(parses.map(({ frequency }) => frequency ?? 0)) || 1,
    }));
}

export function cellsFrom(tokens: readonly Token[]): Cells {
  return {
    length: tokens.length,
    text: (column) => tokens[column]?.text ?? '',
    at: (column) => tokens[column],
  };
}

/** The table that a line belongs to, be it the header. */
export function tableAt({ tables }: Sheet, line: number): SheetTable | undefined {
  let low = 0;
  for (let high = tables.length; low < high;) {
    const middle = (low + high) >> 1;
    if (tables[middle].lastLine < line) low = middle + 1;
    else high = middle;
  }
  return tables[low]?.input.span.line <= line ? tables[low] : undefined;
}
