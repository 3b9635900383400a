import Papa from 'papaparse';
import { minBy } from '../../engine/lists';
import { syntax, type Finding } from '../finding';
import { LIMITS } from '../limits';
import { isSlashed } from '../notation/forms';
import { dotOfThousands } from '../notation/numbers';
import type { Cells } from '../sheet/sheet';
import { endOf, onOneLine, tokenAt, type Token } from '../text';

/** The cells of one line from `margin` on, without empty ones at its end. */
export class GridRow implements Cells {
  readonly texts: readonly string[];

  constructor(
    readonly line: number,
    private readonly source: string,
    private readonly written: readonly string[],
    /** Whether it is the first row, or follows an empty one. */
    readonly afterGap: boolean,
    private readonly margin = 0,
    texts = written.map(textOf),
  ) {
    while (texts.at(-1) === '') texts.pop();
    this.texts = texts;
  }

  get length(): number {
    return this.texts.length;
  }

  /** How many cells it was saved with, empty ones at its end included. */
  get width(): number {
    return this.written.length - this.margin;
  }

  text(column: number): string {
    return this.texts[column] ?? '';
  }

  /** A cell, or an empty one at the row's end. */
  at(column: number): Token {
    const last = this.tokens(column + 1).at(-1) ?? tokenAt(this.line, 0, '');
    return column < this.length ? last : { text: '', span: endOf(last.span) };
  }

  from(column: number): GridRow {
    const { line, source, written, afterGap, margin, texts } = this;
    return new GridRow(line, source, written, afterGap, margin + column, texts.slice(column));
  }

  /** Its first cell that is not empty. */
  get first(): Token {
    return this.at(this.texts.findIndex(Boolean));
  }

  /** How many cells are not empty. */
  get filled(): number {
    return this.texts.filter(Boolean).length;
  }

  /** The first `count` cells, with their places. */
  tokens(count = this.length): Token[] {
    const { line, source, written, margin, texts } = this;
    const tokens: Token[] = [];
    for (let i = 0, at = 0; i < margin + Math.min(count, texts.length); i++) {
      // A cell that lost its quotes may not be found as it is.
      const found = written[i] === '' ? -1 : source.indexOf(written[i], at);
      const [start, raw] = found < 0 ? [Math.min(at, source.length), ''] : [found, written[i]];
      at = start + raw.length + 1;
      if (i >= margin) tokens.push({ text: texts[i - margin], span: tokenAt(line, start, raw).span });
    }
    return tokens;
  }
}

/** A cell's text on one line, without the apostrophe that keeps a spreadsheet from reading it as a formula. */
function textOf(cell: string): string {
  const text = cell.includes('\n') ? onOneLine(cell, ' ') : cell.trim();
  return text.startsWith("'") ? text.replace(/^'(?='*[=+\-@])/, '') : text;
}

/**
 * The separator that splits the most lines into three or more cells, or else into two. Commas come last, as they may be
 * decimal.
 */
function separatorOf(lines: readonly string[]): string {
  const sample = lines
    .filter((line) => line.trim() !== '')
    .slice(0, 200)
    .map((line) => line.replace(/"[^"]*"/g, ''));
  const parted = (separator: string, cells: number): number =>
    sample.filter((line) => line.split(separator).length >= cells).length;
  return minBy(['\t', ';', ','], (separator) => -parted(separator, 3) - parted(separator, 2) / 1000)!;
}

/** The most lines that one cell may run over. */
const MOST_BREAKS = 5;

/** The cells of a record, or nothing if a quotation mark is still open at its end. */
function cellsIn(text: string, delimiter: string): string[] | undefined {
  if (!text.includes('"')) return text.split(delimiter);
  if (delimiter === '\t') {
    // Tab files have no quoting, and a form may open with " for stress. Spreadsheets quote whole cells all the same.
    const cells = text.split('\t');
    const isQuoted = (cell: string): boolean => /^"(?:[^"]|"")*"$/.test(cell);
    if (cells.some((cell) => cell.includes('\n') && !isQuoted(cell))) return undefined;
    return cells.map((cell) => (isQuoted(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell));
  }
  const unpadded = text.replace(new RegExp(`(^|${delimiter})\\s+(?=")`, 'g'), '$1');
  const { data, errors } = Papa.parse<string[]>(unpadded, { delimiter, newline: '\n' });
  return errors.length === 0 && data.length === 1 ? data[0] : undefined;
}

/** The record that starts at a line, and how many lines it takes: a cell in quotes may hold line breaks. */
function recordAt(lines: readonly string[], line: number, delimiter: string): [string[] | undefined, number] {
  const own = cellsIn(lines[line], delimiter);
  const mayGoOn =
    !own ||
    (delimiter === '\t' && /^"(?:[^"]|"")*$/.test(lines[line].slice(lines[line].lastIndexOf('\t') + 1)));
  for (let count = 2; mayGoOn && count <= MOST_BREAKS + 1; count++) {
    const cells = cellsIn(lines.slice(line, line + count).join('\n'), delimiter);
    if (cells && line + count <= lines.length) return [cells, count];
  }
  return [own, 1];
}

/** A delimited text file as rows. A line without cells is no row. */
export function readRows(
  lines: readonly string[],
  findings: Finding[],
  delimiter = separatorOf(lines),
): GridRow[] {
  const rows: GridRow[] = [];
  for (let line = 0, afterGap = true; line < lines.length && findings.length <= LIMITS.errors;) {
    const [cells, count] = recordAt(lines, line, delimiter);
    if (!cells)
      findings.push(
        syntax(tokenAt(line, 0, lines[line]).span, 'A quotation mark on this line is not closed.'),
      );
    const row: GridRow = new GridRow(line, lines[line], cells ?? [], afterGap);
    for (const cell of delimiter === ';' && row.texts.some(dotOfThousands) ? row.tokens() : []) {
      const doubt = dotOfThousands(cell.text);
      if (doubt) findings.push(syntax(cell.span, doubt));
    }
    afterGap = row.length === 0;
    if (!afterGap) rows.push(row);
    line += count;
  }
  // A table need not start in a sheet's first column.
  const margin = rows.reduce(
    (least, { texts }) =>
      texts.length > 1 || isSlashed(texts[0]) ? Math.min(least, texts.findIndex(Boolean)) : least,
    Infinity,
  );
  return margin > 0 && margin < Infinity
    ? rows.map((row) => (row.length > 1 ? row.from(margin) : row))
    : rows;
}
