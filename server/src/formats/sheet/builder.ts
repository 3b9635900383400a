import { cached } from '../../engine/lists';
import { fromValues } from '../../engine/ot/hierarchy';
import { readAs, replacing, syntax, type Finding } from '../finding';
import { LIMITS, overLimit, sizeLimit } from '../limits';
import { EMPTY_FORM } from '../notation/forms';
import { readNumber } from '../notation/numbers';
import { linesOf, type Token } from '../text';
import {
  besideFrowns,
  checkFrequencies,
  checkLetters,
  checkNonCandidates,
  checkSigns,
  spellingOvertsAlike,
  withoutRepeatedRows,
} from './candidates';
import { Constraints } from './constraints';
import { RowReader, type Conventions } from './row-reader';
import type { Cells, Column, Sheet, SheetRow, SheetTable, WrittenRow } from './sheet';

/** One tableau before its rows are checked together. A row that could not be read is undefined. */
export interface Draft {
  readonly input: Token;
  readonly columns: readonly Column[];
  readonly rows: readonly (WrittenRow | undefined)[];
  readonly above?: readonly Token[];
  readonly lastLine: number;
}

export function emptySheet(lines: readonly string[], layout: string, findings: readonly Finding[]): Sheet {
  return {
    kind: 'tableaux',
    layout,
    lines,
    findings,
    settings: {},
    constraints: [],
    tables: [],
    restrictions: [],
  };
}

/** Makes a sheet of rows and headers. Every reader of tableaux goes through it. */
export class SheetBuilder {
  readonly constraints: Constraints;
  readonly reader: RowReader;
  private readonly drafts: Draft[] = [];
  private readonly weights = new Map<number, number>();
  private candidates = 0;
  private excess?: Finding;

  constructor(
    private readonly lines: readonly string[],
    readonly findings: Finding[],
    naming?: (name: string) => string,
  ) {
    this.constraints = new Constraints(findings, naming);
    this.reader = new RowReader(this.constraints, findings);
  }

  /** Counts further candidates, and returns whether the file is still within the limits. If not, the whole file is refused. */
  admits(line: number, candidates: number): boolean {
    this.excess ??=
      this.findings.length > LIMITS.errors
        ? overLimit(line, LIMITS.errors, 'faults')
        : sizeLimit(line, (this.candidates += candidates), this.constraints.names.length);
    return !this.excess;
  }

  /** A header's columns, with each constraint's name turned into its index. Undefined if a name is missing or repeated. */
  columns(kinds: readonly (Token | Exclude<Column, number>)[]): Column[] | undefined {
    const names = kinds.filter((kind) => typeof kind === 'object');
    const blank = names.find(({ text }) => text === '');
    if (blank)
      return void this.findings.push(
        syntax(
          blank.span,
          `Column ${kinds.indexOf(blank) + 1} has no constraint’s name. The names stand in one row, right above the candidates.`,
        ),
      );
    const constraints = this.constraints.of(names)?.reverse();
    return constraints && kinds.map((kind) => (typeof kind === 'object' ? constraints.pop()! : kind));
  }

  row(cells: Cells, columns: readonly Column[], conventions?: Conventions): WrittenRow | undefined {
    return this.admits(cells.at(0).span.line, 1) ? this.reader.read(cells, columns, conventions) : undefined;
  }

  add(draft: Draft): void {
    this.drafts.push(draft);
  }

  /** Takes a row of numbers beside a header as the weights. Harmonic Grammar is written with either sign. */
  weigh(cells: Cells, columns: readonly Column[]): void {
    const own = columns.flatMap((c, i) =>
      typeof c === 'number' && cells.text(i) !== ''
        ? [{ c, value: Number(readNumber(cells.text(i)) ?? 0) }]
        : [],
    );
    const sign = own.every(({ value }) => value <= 0) && own.some(({ value }) => value < 0) ? -1 : 1;
    const clashes = own.filter(
      ({ c, value }) => cached(this.weights, c, () => sign * value + 0) !== sign * value,
    );
    const outcome =
      clashes.length > 0
        ? 'Where an earlier row gives other weights, those hold.'
        : 'Learners do not use them.';
    this.findings.push(
      readAs(
        cells.at(columns.findIndex((c) => typeof c === 'number')).span,
        `This row of numbers is read as weights${sign < 0 ? ', without their minus signs' : ''}. ${outcome}`,
      ),
    );
  }

  finish(layout: string): Sheet {
    const { lines, findings, constraints, weights } = this;
    if (!this.admits(this.drafts.at(-1)?.lastLine ?? 0, 0))
      return emptySheet(lines, layout, [this.excess!, ...findings.slice(0, LIMITS.errors)]);
    const added: SheetRow[] = [];
    // Only in the editor may a tableau still wait for its candidates.
    for (const { input } of layout === 'pipes' ? [] : this.drafts.filter(({ rows }) => rows.length === 0))
      findings.push(syntax(input.span, `${input.text} has no candidates.`));
    const tables = this.drafts.map((draft) => this.tableOf(draft, added));
    if (added.length > 0) {
      const message = `Equal rows are one candidate, so the frequencies on ${linesOf(added.map(({ span }) => span))} are added to those above.`;
      findings.push(readAs(added[0].span, message));
    }
    const values = constraints.names.map((_, c) => weights.get(c) ?? 0);
    return {
      ...emptySheet(lines, layout, findings),
      constraints: constraints.names,
      tables,
      values: weights.size > 0 ? fromValues(values, 'weights') : undefined,
    };
  }

  private tableOf({ input, columns, rows: attempts, above, lastLine }: Draft, added: SheetRow[]): SheetTable {
    const { findings } = this;
    const read = attempts.filter((row) => row !== undefined).map((row) => this.padded(row));
    const comparative =
      !read.some(({ holdsMarks }) => holdsMarks) && read.some(({ letters }) => letters.length > 0);
    const written = comparative ? read : read.filter((row) => this.isNamed(row));
    const damaged = written.length < attempts.length;
    const table = { input, columns, comparative, written, above, damaged, lastLine };
    if (comparative) return { ...table, rows: this.comparativeRows(written) };
    checkSigns(written, findings);
    checkNonCandidates(written, findings);
    const marked = besideFrowns(written, findings);
    const heard = columns.includes('overt') ? spellingOvertsAlike(marked) : marked;
    const winner = heard.find((row) => row.winner);
    if (winner && !damaged) checkLetters(written, winner.candidate, findings);
    checkFrequencies(heard, findings);
    return { ...table, rows: withoutRepeatedRows(heard, findings, added) };
  }

  /** A row of an early tableau has a zero for each constraint that only later ones name. */
  private padded(row: WrittenRow): WrittenRow {
    const { names } = this.constraints;
    if (row.candidate.violations.length === names.length) return row;
    const violations = names.map((_, c) => row.candidate.violations[c] ?? 0);
    return { ...row, candidate: { ...row.candidate, violations } };
  }

  private isNamed({ candidate, span }: WrittenRow): boolean {
    if (candidate.parse !== '') return true;
    const message = 'This row names no candidate. The empty candidate is written ∅.';
    this.findings.push(syntax(span, message, replacing(span, EMPTY_FORM, 'Write ∅')));
    return false;
  }

  /** The rows of a comparative tableau as W/L vectors. The winner's own empty row is dropped. */
  private comparativeRows(written: readonly WrittenRow[]): SheetRow[] {
    return written
      .filter(({ winner, letters }) => !winner || letters.length > 0)
      .flatMap(({ candidate, letters, label: cell, span, frequency }) => {
        if (frequency === 0) {
          this.findings.push(readAs(span, 'This row has the frequency 0, so it is left out.'));
          return [];
        }
        const violations = [...candidate.violations];
        for (const { constraint, letter } of letters) violations[constraint] = { W: 1, L: -1, e: 0 }[letter];
        const label = cell || `line ${span.line + 1}`;
        return [{ span, candidate: { parse: label, overt: label, violations }, winner: false, frequency }];
      });
  }
}
