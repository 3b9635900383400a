import { cached } from '../../engine/lists';
import type { EarlierRows } from './reuse';
import { replacing, syntax, type Finding } from '../finding';
import { LIMITS } from '../limits';
import { isNoName, letterFor, readCell, type Cell, type Letter } from '../notation/marks';
import { readFrequency } from '../notation/numbers';
import { cellBounds, cellsOf, headerName, readCandidateCell, unescaped } from './pipes';
import type { Column, SheetRow, SheetTable } from '../sheet/sheet';
import { keyOf, plural, tokenAt, type Edit, type Span, type Token } from '../text';

export interface Header {
  readonly input: Token;
  readonly columns: readonly Column[];
}

interface Draft extends SheetRow {
  readonly holdsMarks: boolean;
  readonly letters: { column: number; letter: Letter; start: number; end: number }[];
}

/** Reads the pipe tables of one file, and gathers its constraints as it goes. */
export class TableReader {
  readonly constraints: Token[] = [];
  private readonly indices = new Map<string, number>();
  // Files repeat a few cell texts and one header thousands of times, so each is read once.
  private readonly cells = new Map<string, Cell>();
  private readonly headers = new Map<string, readonly Column[]>();
  private readonly signFlips: Edit[] = [];

  constructor(
    private readonly lines: readonly string[],
    private readonly findings: Finding[],
    private readonly earlier?: EarlierRows,
  ) {}

  header(line: number): Header | undefined {
    const text = this.lines[line];
    const bounds = cellBounds(text, 2);
    const input = unescaped(tokenAt(line, bounds[0], text.slice(bounds[0], bounds[1])));
    const rest = text.slice(bounds[2] ?? text.length);
    const columns =
      this.headers.get(rest) ?? this.columns(cellsOf(text, line).slice(1).map(headerName), line);
    if (!columns) return undefined;
    this.headers.set(rest, columns);
    return { input, columns };
  }

  /** Whether a row has the names of constraints where its marks should be. */
  repeatsHeader(line: number, { columns }: Header): boolean {
    const text = this.lines[line];
    const from = text.indexOf('|', 1) + 1;
    const second = text.slice(from, text.indexOf('|', from)).trim();
    if (second === '' || columns[0] === 'overt' || !this.cell(second).error) return false;
    const names = cellsOf(text, line).slice(1).map(headerName);
    return (
      names.some(({ text }) => this.indices.has(keyOf(text))) &&
      names.every(({ text }) => this.cell(text).error)
    );
  }

  table({ input, columns }: Header, body: readonly number[]): SheetTable {
    const drafts = body.map((line) => this.row(line, columns)).filter((draft) => draft !== undefined);
    const comparative =
      !drafts.some(({ holdsMarks }) => holdsMarks) && drafts.some(({ letters }) => letters.length > 0);
    // In a comparative table, the winner may have an empty row of its own.
    const rows = comparative
      ? drafts
          .filter(({ winner, letters }) => !winner || letters.length > 0)
          .map((draft) => this.comparativeRow(draft))
      : drafts.filter((draft) => this.isNamed(draft));
    const damaged = (comparative ? drafts : rows).length < body.length;
    if (!comparative && !damaged) this.checkLetters(drafts);
    if (!comparative && columns.includes('freq')) this.checkFrequencies(rows);
    return { input, columns, comparative, rows, damaged, lastLine: body.at(-1) ?? input.span.line };
  }

  /** Gives the rows of early tableaux a zero for each constraint that only later ones name. */
  finish(tables: readonly SheetTable[]): void {
    for (const { rows } of tables) {
      rows.forEach((row, r) => {
        if (row.candidate.violations.length === this.constraints.length) return;
        const violations = this.constraints.map((_, c) => row.candidate.violations[c] ?? 0);
        (rows as SheetRow[])[r] = { ...row, candidate: { ...row.candidate, violations } };
      });
    }
  }

  private cell(text: string): Cell {
    return this.cells.get(text) ?? cached(this.cells, text, () => readCell(text));
  }

  private columns(names: readonly Token[], line: number): Column[] | undefined {
    const isLetter = ({ text }: Token): boolean => !this.cell(text).error;
    const notAName = names.find(({ text }) => isNoName(text));
    const allLetters = names.length > 2 && names.every(({ text }) => /^[WLe]$/.test(text));
    // Under a candidate's name, *W is a cell of a row that a blank line has cut off.
    const isRow =
      this.constraints.length > 0 &&
      names.every(isLetter) &&
      names.some(({ text }) => text.startsWith('*') && !this.indices.has(text)) &&
      !/^\s*\|?\s*\//.test(this.lines[line]);
    if (notAName || allLetters || isRow || names.length === 0) {
      const { span } = tokenAt(line, 0, this.lines[line]);
      const gap = this.lines.slice(0, line).findLastIndex((text) => text.trim() !== '');
      const split = this.lines[gap]?.includes('|') && names.every(isLetter) && names.length > 0;
      const question = split ? ' Is the blank line above it a mistake?' : '';
      this.findings.push(
        syntax(
          split || !notAName ? span : notAName.span,
          `A header names the input, and then a constraint in every cell.${question}`,
        ),
      );
      return undefined;
    }
    if (/^\/.+\/$/.test(names[0].text)) {
      this.findings.push(
        syntax(
          names[0].span,
          'The input goes in the first cell, and the winner’s mark in one cell with its candidate. Remove the column before them.',
        ),
      );
      return undefined;
    }
    for (const { text, span } of names.filter((name) =>
      /^(frequency|frequencies|freq\.|counts?)$/i.test(name.text),
    )) {
      this.findings.push({
        code: 'read-as',
        span,
        message: `“${text}” is read as a constraint. The column of frequencies is headed “freq”.`,
        fixes: [replacing(span, 'freq')],
      });
    }
    const seen = new Set<string>();
    const repeated = names.find(({ text }) => seen.size === seen.add(reserved(text) ?? keyOf(text)).size);
    if (repeated) {
      this.findings.push(syntax(repeated.span, `${repeated.text} heads two columns of this tableau.`));
      return undefined;
    }
    return names.map(
      (name) =>
        reserved(name.text) ?? cached(this.indices, keyOf(name.text), () => this.constraints.push(name) - 1),
    );
  }

  private row(line: number, columns: readonly Column[]): Draft | undefined {
    const known = this.earlier?.find(line, columns) as Draft | undefined;
    if (known?.span.line === line) return known;
    // Two lines with one text must not share a candidate, which is what a row's place is looked up by.
    if (known)
      return {
        ...known,
        span: { line, start: known.span.start, end: known.span.end },
        candidate: { ...known.candidate },
      };
    const text = this.lines[line];
    const bounds = cellBounds(text);
    const faults = this.findings.length;
    if (faults > LIMITS.errors) return undefined;
    if (bounds.length / 2 !== columns.length + 1) {
      const message = `This row has ${plural(bounds.length / 2, 'cell')}, and its header has ${columns.length + 1}.`;
      this.findings.push(syntax(tokenAt(line, 0, text).span, message));
      return undefined;
    }
    const { mark, name } = readCandidateCell(tokenAt(line, bounds[0], text.slice(bounds[0], bounds[1])));
    const candidate = {
      parse: detached(name.text),
      overt: detached(name.text),
      violations: new Array<number>(this.constraints.length).fill(0),
    };
    const letters: Draft['letters'] = [];
    let frequency: number | undefined;
    let holdsMarks = false;
    for (let i = 0; i < columns.length; i++) {
      const start = bounds[2 * i + 2];
      const end = bounds[2 * i + 3];
      if (start === end) continue;
      const column = columns[i];
      const written = text.slice(start, end);
      if (typeof column === 'number') {
        const cell = this.cell(written);
        if (cell.error !== undefined) this.badCell({ line, start, end }, written, cell);
        else {
          if (cell.letter) letters.push({ column, letter: cell.letter, start, end });
          if (cell.marks === undefined) continue;
          candidate.violations[column] = cell.marks;
          holdsMarks = true;
        }
      } else if (written.trim() === '') continue;
      else if (column === 'overt') candidate.overt = detached(unescaped(tokenAt(line, start, written)).text);
      else {
        const value = readFrequency(written.trim());
        if (typeof value === 'string') this.findings.push(syntax({ line, start, end }, value));
        else frequency = value;
      }
    }
    if (mark && frequency === 0 && !columns.includes('overt'))
      this.findings.push(
        syntax(mark.span, 'This candidate is marked as the winner, and its frequency is 0.'),
      );
    if (this.findings.length > faults) return undefined;
    return {
      span: name.span,
      candidate,
      winner: mark !== undefined || (frequency ?? 0) > 0,
      frequency,
      letters,
      holdsMarks,
    };
  }

  private badCell(
    span: Span,
    written: string,
    { error, negative }: { error: string; negative?: boolean },
  ): void {
    if (!negative) return void this.findings.push(syntax(span, error));
    this.signFlips.push({ span, text: written.replace(/[-−]/, '') });
    this.findings.push(
      syntax(span, error, { title: 'Flip the signs of all negative counts', edits: this.signFlips }),
    );
  }

  private isNamed({ candidate, span }: Draft): boolean {
    if (candidate.parse === '')
      this.findings.push(
        syntax(
          span,
          'This row names no candidate. The empty candidate is written ∅.',
          replacing(span, '∅', 'Write ∅'),
        ),
      );
    return candidate.parse !== '';
  }

  private comparativeRow({
    candidate: { violations: blank },
    letters,
    span: { line },
    frequency,
  }: Draft): SheetRow {
    const violations = [...blank];
    for (const { column, letter } of letters) violations[column] = { W: 1, L: -1, e: 0 }[letter];
    const { text, span } = unescaped(cellsOf(this.lines[line], line)[0]);
    const label = text || `line ${line + 1}`;
    return { span, candidate: { parse: label, overt: label, violations }, winner: false, frequency };
  }

  /** Beside counts, a winner without one is most likely a cell that was forgotten. */
  private checkFrequencies(rows: readonly SheetRow[]): void {
    const counted = new Set(
      rows.filter(({ frequency }) => frequency).map(({ candidate }) => candidate.overt),
    );
    for (const { winner, candidate, span } of counted.size > 0 ? rows : []) {
      if (winner && !counted.has(candidate.overt))
        this.findings.push(
          syntax(
            span,
            `${candidate.parse} is marked as a winner, and has no frequency as the others do. Give it one, or remove the mark.`,
          ),
        );
    }
  }

  /** In a table with both marks and letters, the marks count and the letters must agree with them. */
  private checkLetters(rows: readonly Draft[]): void {
    const winner = rows.find((row) => row.winner)?.candidate;
    if (!winner) return;
    for (const {
      candidate,
      letters,
      span: { line },
    } of rows) {
      for (const { column, letter, start, end } of letters) {
        const [ours, theirs] = [winner.violations[column], candidate.violations[column]];
        const right = letterFor(ours, theirs);
        if (letter === right) continue;
        const span = { line, start, end };
        this.findings.push({
          code: 'wrong-letter',
          span,
          message: `This is ${right}, not ${letter}: ${winner.parse} has ${plural(ours, 'mark')} here, and ${candidate.parse} has ${theirs}.`,
          fixes: [replacing(span, this.lines[line].slice(start, end).replace(/[wle]/i, right))],
        });
      }
    }
  }
}

function reserved(name: string): 'freq' | 'overt' | undefined {
  const key = name.toLowerCase();
  return key === 'freq' || key === 'overt' ? key : undefined;
}

/** A copy of a piece of the file. Rows outlive a version, and a mere slice would keep that version's whole text alive. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}
