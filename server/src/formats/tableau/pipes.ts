import { Refusal } from '../../engine/refusal';
import { EMPTY_FORM } from '../notation/forms';
import { headsWeights, mayHeadResults } from '../notation/headings';
import { doubleQuoted, unquoted } from '../notation/names';
import { readCandidate } from '../notation/signs';
import type { Cells, Column, Sheet, SheetTable } from '../sheet/sheet';
import { tokenAt, type Token } from '../text';
import { widthOf } from '../width';

const BAR = 0x7c;
const BACKSLASH = 0x5c;
const SPACE = 0x20;

/**
 * The cells of a row of a pipe table, as offsets: start, end, start, end… with plain spaces trimmed.
 * The outer bars are optional. It runs on every row at every keystroke, so it makes no strings.
 */
export function cellBounds(line: string, mostCells = Infinity): number[] {
  const bounds: number[] = [];
  const length = line.trimEnd().length;
  let at = line.length - line.trimStart().length;
  if (line.charCodeAt(at) === BAR) at++;
  let start = -1;
  let end = -1;
  let opened = at;
  for (; at < length; at++) {
    const code = line.charCodeAt(at);
    if (code === SPACE) continue;
    if (code === BAR && line.charCodeAt(at - 1) !== BACKSLASH) {
      if (start < 0) start = end = Math.min(opened + 1, at);
      if (bounds.push(start, end) >= 2 * mostCells) return bounds;
      start = -1;
      opened = at + 1;
    } else {
      if (start < 0) start = at;
      end = at + 1;
    }
  }
  if (start >= 0) bounds.push(start, end);
  return bounds;
}

/** The cells as they are written, escapes included. */
export function cellsOf(text: string, line: number): Token[] {
  const bounds = cellBounds(text);
  return Array.from({ length: bounds.length / 2 }, (_, i) =>
    tokenAt(line, bounds[2 * i], text.slice(bounds[2 * i], bounds[2 * i + 1])),
  );
}

export const cellTexts = (row: string): string[] => cellsOf(row, 0).map(({ text }) => text);

/** The cells of one line of a table as they are written, each with what its column holds. */
export function cellsAt(
  { lines }: Pick<Sheet, 'lines'>,
  { columns }: Pick<SheetTable, 'columns'>,
  line: number,
): (Token & { readonly column: Column })[] {
  return cellsOf(lines[line], line).map((cell, i) => ({ ...cell, column: columns[i] }));
}

/** The column that a character of a row is in; −1 before the first bar. */
export function columnAt(text: string, character: number): number {
  const barsPassed = text.slice(0, character).match(/(?<!\\)\|/g)?.length ?? 0;
  return barsPassed - Number(/^\s*\|/.test(text));
}

export function unescaped({ text, span }: Token): Token {
  return { text: text.replaceAll('\\|', '|'), span };
}

export function escapeCell(text: string): string {
  return text.replaceAll('|', '\\|').replace(/[\r\n]+/g, ' ');
}

/** A row's cells for reading, with their escapes undone. */
export class PipeCells implements Cells {
  private readonly bounds: number[];
  readonly length: number;

  constructor(
    private readonly source: string,
    private readonly line: number,
    mostCells?: number,
  ) {
    this.bounds = cellBounds(source, mostCells);
    this.length = this.bounds.length / 2;
  }

  text(column: number): string {
    const [start, end] = [this.bounds[2 * column], this.bounds[2 * column + 1]];
    return start === end ? '' : this.source.slice(start, end);
  }

  at(column: number): Token {
    return unescaped(tokenAt(this.line, this.bounds[2 * column] ?? this.source.length, this.text(column)));
  }
}

/** A header cell as a constraint's name. Like any name, it may stand in quotes. */
export function headerName(cell: Token): Token {
  return unquoted(unescaped(cell));
}

/** A constraint's name as a header cell. It is quoted if it has quotes of its own, or looks like a heading such as “score”. */
export function writeHeaderName(name: string): string {
  const isPlain = headerName(tokenAt(0, 0, name)).text === name && !mayHeadResults(name);
  return escapeCell(isPlain ? name : doubleQuoted(name));
}

export function isRule(text: string): boolean {
  return (
    /^[\s|:+-]+$/.test(text) &&
    text.includes('-') &&
    cellTexts(text).every((cell) => /^:?-[-+]*:?$/.test(cell))
  );
}

/** A candidate's cell. A name that would be read as a label gets a label in front. */
export function writeCandidateCell(name: string, sign = '', numbering?: string): string {
  const text = escapeCell(name || EMPTY_FORM);
  const readsBack = (cell: string): boolean => {
    const read = readCandidate(tokenAt(0, 0, cell));
    return (
      read.name.text === text && (read.sign?.text ?? '') === sign && !isRule(cell) && !headsWeights(cell)
    );
  };
  const cell = [numbering, 'a.']
    .map((label) => [sign, label, text].filter(Boolean).join(' '))
    .find(readsBack);
  if (cell === undefined)
    throw new Refusal(
      `In a .tableau file, part of the candidate “${name}” would be read as a winner’s mark. Rename it first.`,
    );
  return cell;
}

/** Lines with their bars aligned. `'rule'` stands for the line under a header. */
export function alignRows(rows: readonly (readonly string[] | 'rule')[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    if (row !== 'rule') row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 1, widthOf(cell))));
  const header = rows.find((row) => row !== 'rule');
  const dashes = widths.slice(0, header?.length).map((width) => '-'.repeat(width + 2));
  const padded = (cell: string, i: number): string => cell + ' '.repeat(widths[i] - widthOf(cell));
  return rows.map((row) => (row === 'rule' ? `|${dashes.join('|')}|` : `| ${row.map(padded).join(' | ')} |`));
}

/** A line of a table as `alignRows` takes it. */
export function rowOf(text: string): string[] | 'rule' {
  return isRule(text) ? 'rule' : cellTexts(text);
}

/** Aligns rows that replace the lines `old`. A rule keeps its colons, by which Markdown aligns a column. */
export function alignedAs(old: readonly string[], rows: readonly (readonly string[] | 'rule')[]): string[] {
  return alignRows(rows).map((text, i) => {
    if (rows[i] !== 'rule') return text;
    const cells = cellsOf(old[i], 0);
    let column = 0;
    return text.replace(/-+/g, (dashes) => {
      const { text: cell = '' } = cells[column++] ?? {};
      return `${cell.startsWith(':') ? ':' : '-'}${dashes.slice(2)}${cell.endsWith(':') ? ':' : '-'}`;
    });
  });
}
