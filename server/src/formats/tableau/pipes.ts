import { Refusal } from '../../engine/refusal';
import { slice, tokenAt, type Token } from '../text';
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

export function unescaped({ text, span }: Token): Token {
  return { text: text.replaceAll('\\|', '|'), span };
}

export function escapeCell(text: string): string {
  return text.replaceAll('|', '\\|').replace(/[\r\n]+/g, ' ');
}

/** A header cell as a constraint's name. Like any name, it may stand in double quotes. */
export function headerName(cell: Token): Token {
  const { text, span } = unescaped(cell);
  return {
    text: /^"(?:[^"]|"")+"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"').trim() : text,
    span,
  };
}

export function writeHeaderName(name: string): string {
  return escapeCell(/^".*"$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
}

export function isRule(text: string): boolean {
  return (
    /^[\s|:+-]+$/.test(text) &&
    text.includes('-') &&
    cellsOf(text, 0).every((cell) => /^:?-[-+]*:?$/.test(cell.text))
  );
}

const LABEL = String.raw`(?:\(?(?:[A-Za-z]|\d+)[.)]\s+)?`;
// U+F046 is the pointing hand of Wingdings, as it arrives from a word processor.
const PREFIX = new RegExp(
  String.raw`^(?:(?:\(?(?:[A-Za-z]|\d+)[.)]\s*)?(->|→|☞|\uF046)[\uFE0E\uFE0F]?\s*)?${LABEL}`,
);

/** Splits a row's first cell into its winner mark and its candidate, and passes over a label such as "a.". */
export function readCandidateCell(cell: Token): { mark?: Token; name: Token } {
  const [prefix, mark] = PREFIX.exec(cell.text)!;
  const name = unescaped(slice(cell, prefix.length));
  return mark
    ? { mark: slice(cell, prefix.indexOf(mark), prefix.indexOf(mark) + mark.length), name }
    : { name };
}

/** A candidate's first cell. A name that would be read as a label gets a label in front. */
export function writeCandidateCell(name: string, winner: boolean): string {
  const text = escapeCell(name || '∅');
  if (!winner && PREFIX.exec(text)![1])
    throw new Refusal(
      `In a .tableau file, the candidate “${name}” would be read as a marked winner. Rename it first.`,
    );
  const shielded = PREFIX.exec(text)![0] !== '' || /^:?-[-+]*:?$/.test(text);
  return `${winner ? '-> ' : ''}${shielded ? 'a. ' : ''}${text}`;
}

/** Lines with their bars aligned. `'rule'` stands for the line under a header. */
export function alignRows(rows: readonly (readonly string[] | 'rule')[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    if (row !== 'rule') row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 1, widthOf(cell))));
  return rows.map((row) =>
    row === 'rule'
      ? `|${widths
          .slice(0, rows.find((each) => each !== 'rule')?.length)
          .map((width) => '-'.repeat(width + 2))
          .join('|')}|`
      : `| ${row.map((cell, i) => cell + ' '.repeat(widths[i] - widthOf(cell))).join(' | ')} |`,
  );
}
