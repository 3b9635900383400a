import { cached, groupBy } from '../../engine/lists';
import { isError, syntax, titleFinding, type Finding } from '../finding';
import { LIMITS, overLimit, sizeLimit } from '../limits';
import { readCell, type Cell } from '../notation/marks';
import { readFrequency } from '../notation/numbers';
import type { Column, Sheet, SheetRow } from './sheet';
import { emptySheet } from '../tableau/read';
import { keyOf, plural, type Edit, type Token } from '../text';
import type { Cells, Row } from '../grids/rows';

interface OpenTable {
  readonly input: Token;
  readonly columns: readonly Column[];
  readonly comparative: false;
  readonly rows: SheetRow[];
  damaged: boolean;
  lastLine: number;
}

/** Gathers what a peer's file holds into a sheet. It reads every count and frequency, so all layouts agree on them. */
export class SheetBuilder {
  readonly constraints: Token[] = [];
  private readonly indices = new Map<string, number>();
  private readonly tables: OpenTable[] = [];
  private readonly cells = new Map<string, Cell>();
  private readonly signFlips: Edit[] = [];
  private order: number[] = [];
  private columns: readonly Column[] = [];
  private candidates = 0;
  private excess?: Finding;

  constructor(
    private readonly lines: readonly string[],
    readonly findings: Finding[],
  ) {}

  /** Whether a cell could be a count: empty, stars or a number. */
  isCount(text: string): boolean {
    const cell = this.cell(text);
    return cell.error === undefined ? !cell.letter || cell.marks !== undefined : /^[-−+]?[\d.,]+$/.test(text);
  }

  titles(rows: readonly Row[]): void {
    for (const row of rows)
      this.findings.push({ ...titleFinding(row.at(row.texts.findIndex(Boolean)).span), fixes: [] });
  }

  /** Names the columns of counts for the tableaux that follow. */
  header(names: readonly Token[], hidden = false): void {
    const seen = new Set<string>();
    for (const { text, span } of names) {
      if (text === '') this.findings.push(syntax(span, 'This column has no constraint’s name.'));
      else if (seen.size === seen.add(keyOf(text)).size)
        this.findings.push(syntax(span, `${text} heads two columns.`));
    }
    this.order = names.map((name) =>
      cached(this.indices, keyOf(name.text), () => this.constraints.push(name) - 1),
    );
    this.columns = hidden ? [...this.order, 'overt'] : this.order;
    this.excess ??= sizeLimit(names[0]?.span.line ?? 0, 0, this.constraints.length);
  }

  open(input: Token): void {
    this.tables.push({
      input,
      columns: this.columns,
      comparative: false,
      rows: [],
      damaged: false,
      lastLine: input.span.line,
    });
  }

  /** Adds a candidate to the open tableau. Counts missing at the end are 0. */
  row(name: Token, frequencyCell: Token | undefined, counts: Cells, overt = name.text): void {
    const { line } = name.span;
    this.excess ??=
      this.findings.length > LIMITS.errors
        ? overLimit(line, LIMITS.errors, 'faults')
        : sizeLimit(line, ++this.candidates, this.constraints.length);
    if (this.excess) return;
    const table = this.tables.at(-1);
    if (!table) return void this.findings.push(syntax(name.span, 'The first candidate has no input.'));
    const faults = this.findings.length;
    if (name.text === '')
      this.findings.push(syntax(name.span, 'This row names no candidate. The empty candidate is written ∅.'));
    const { length } = counts.texts;
    if (length > this.order.length) {
      this.findings.push(
        syntax(
          counts.at(length - 1).span,
          `This row has ${plural(length, 'count')}, and the header names ${plural(this.order.length, 'constraint')}.`,
        ),
      );
    }
    const violations = new Array<number>(this.constraints.length).fill(0);
    for (let i = 0; i < length && i < this.order.length; i++)
      violations[this.order[i]] = this.count(counts, i);
    const marked = /^(->|→|☞)$/.test(frequencyCell?.text ?? '');
    const frequency = frequencyCell?.text && !marked ? readFrequency(frequencyCell.text) : undefined;
    if (typeof frequency === 'string') this.findings.push(syntax(frequencyCell!.span, frequency));
    table.lastLine = line;
    if (this.findings.length > faults || typeof frequency === 'string') table.damaged = true;
    else
      table.rows.push({
        span: name.span,
        candidate: { parse: name.text, overt, violations },
        winner: marked || (frequency ?? 0) > 0,
        frequency,
      });
  }

  finish(layout: string, extras: Partial<Sheet> = {}): Sheet {
    const { lines, findings, constraints, tables, excess } = this;
    if (excess)
      return { ...emptySheet(lines), layout, findings: [excess, ...findings.slice(0, LIMITS.errors)] };
    for (const { rows } of tables)
      for (const { candidate } of rows)
        while (candidate.violations.length < constraints.length) (candidate.violations as number[]).push(0);
    const empty = tables.find(({ rows, damaged }) => rows.length === 0 && !damaged);
    if (empty) findings.push(syntax(empty.input.span, `${empty.input.text} has no candidates.`));
    for (const alike of groupBy(tables, ({ input }) => keyOf(input.text)).values()) {
      const decided = alike.find(({ rows }) => rows.some(({ winner }) => winner));
      const stray =
        decided && alike.find(({ rows, damaged }) => !damaged && !rows.some(({ winner }) => winner));
      if (stray)
        findings.push(
          syntax(
            stray.input.span,
            `${stray.input.text} also has rows at line ${decided.input.span.line + 1}, and only those have a winner. Sort the rows so that each input’s stand together.`,
          ),
        );
    }
    if (tables.length === 0 && constraints.length > 0 && !findings.some(isError))
      findings.push(syntax(constraints[0].span, 'No candidates stand under this header.'));
    return { ...emptySheet(lines), layout, findings, constraints, tables, ...extras };
  }

  private cell(text: string): Cell {
    return this.cells.get(text) ?? cached(this.cells, text, () => readCell(text));
  }

  private count(counts: Cells, column: number): number {
    const cell = this.cell(counts.texts[column]);
    if (cell.error === undefined && (cell.marks !== undefined || !cell.letter)) return cell.marks ?? 0;
    const { text, span } = counts.at(column);
    if (cell.error !== undefined && cell.negative) {
      this.signFlips.push({ span, text: text.replace(/[-−]/, '') });
      this.findings.push(
        syntax(span, cell.error, { title: 'Flip the signs of all negative counts', edits: this.signFlips }),
      );
    } else
      this.findings.push(
        syntax(
          span,
          cell.error ??
            `“${text}” is no count of violations. A tableau of W’s and L’s goes in a .tableau file.`,
        ),
      );
    return 0;
  }
}
