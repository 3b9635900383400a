/** What keys do in a pipe table. The extension runs this itself, so that Tab never waits for the server. */
import { nameCompleted, type NameReplacement } from '../notation/ipa-names';
import { splitLines, type Span } from '../text';
import { alignedAround, headerIn, isOpen, isRow, mayBeRow, tableAround, tableLines } from './lines';
import { cellsOf, columnAt, isRule } from './pipes';
import { hasGrown, hasMarks, newColumns, rememberHeader, type FormerHeaders } from './ragged';

/** A text with a selection, which lies within one line. */
export interface Typing {
  readonly lines: readonly string[];
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly former?: FormerHeaders;
  /** Set for a file of paradigms, in which an empty line ends no table. */
  readonly kind?: 'paradigms';
}

/** Whether Tab here ends the first cell of a row that was begun without a bar. */
export function opensRow(text: string, cursor: number): boolean {
  return /^[^|\t]*[^|\s] *$/.test(text) && mayBeRow(text) && cursor >= text.trimEnd().length;
}

/** Adds the bars that a half-typed row still lacks. */
function completed(text: string, width: number): string {
  const missing = Math.max(0, width - cellsOf(text, 0).length);
  const closing = isOpen(text) || (missing > 0 && !text.trimEnd().endsWith('|')) ? ' |' : '';
  return missing > 0 || closing ? text.trimEnd() + closing + '  |'.repeat(missing) : text;
}

const isInHeader = ({ lines, line }: Typing): boolean => headerIn(lines, tableAround(lines, line)) === line;

/** The table at the cursor, with an empty column under each name that has been typed into its header. */
function afterNewColumns(typing: Typing): Typing {
  const { lines, line, start, end, former = [] } = typing;
  const column = columnAt(lines[line], end);
  const isAfterName = start === end && cellsOf(lines[line], line)[column]?.span.end === end;
  const isBeingTyped = isOpen(lines[line]) && !isInHeader(typing);
  const found =
    !isBeingTyped && newColumns(tableLines(typing), line, former, isAfterName ? column : undefined);
  if (!found) return typing;
  const widened = new Map(found.edits.map(({ span, text }) => [span.line, text]));
  const next = alignedAround(
    lines.map((text, at) => widened.get(at) ?? text),
    line,
    typing.kind,
  );
  // The cursor stays with its cell, and so moves past the new ones before it.
  const own = found.places.reduce((at, place) => at + Number(widened.has(line) && place <= at), column);
  const cursor = column < 0 ? 0 : (cellsOf(next[line], line)[own]?.span.end ?? next[line].length);
  return { ...typing, lines: next, start: cursor, end: cursor };
}

/** Puts an empty row on a line of a table, or right below its last. */
function withEmptyRow(typing: Typing, line: number): Typing {
  const header = headerIn(typing.lines, tableAround(typing.lines, typing.line));
  const row = `|${'  |'.repeat(Math.max(1, cellsOf(typing.lines[header], 0).length))}`;
  const lines = typing.lines.toSpliced(line, 0, row);
  return {
    ...typing,
    lines: hasGrown(lines, line) ? lines : alignedAround(lines, line),
    line,
    start: 2,
    end: 2,
  };
}

/** Tab or Shift+Tab: selects the next cell or the last, and past the end adds a row. No cell's text changes. */
export function afterTab(before: Typing, step: 1 | -1): Typing {
  if (step > 0 && opensRow(before.lines[before.line], before.end)) {
    const row = `| ${before.lines[before.line].trim()}`;
    return afterTab(
      { ...before, lines: before.lines.with(before.line, row), start: row.length, end: row.length },
      step,
    );
  }
  if (!isRow(before.lines[before.line])) return before;
  const typing = afterNewColumns(before);
  const { line, end } = typing;
  const text = typing.lines[line];
  const table = tableAround(typing.lines, line);
  const rows = table.filter((at) => at === line || !isRule(typing.lines[at]));
  // A header alone is still being typed, so its last cell leads to a further one.
  if (step > 0 && table.length === 1 && isOpen(text) && end >= text.trimEnd().length)
    return typed({ ...typing, start: text.trimEnd().length, end: text.length }, ' | ');

  if (step > 0 && table.length === 1 && cellsOf(text, 0).length === 1 && !isOpen(text))
    return typed({ ...typing, start: text.trimEnd().length, end: text.length }, ' ');

  const width = cellsOf(typing.lines[rows[0]], 0).length;
  // Padding a short row decides which columns its marks are in, so of the rows with marks only the one being typed is
  // padded.
  const isAtEnd = end >= text.trimEnd().length;
  const isTyped = (at: number): boolean =>
    at === line && (isOpen(text) || !hasGrown(typing.lines, line) || (isAtEnd && table.length === 2));
  const lines = [...typing.lines];
  for (const at of step < 0 || isRule(text) ? [] : line === rows[0] ? rows : [line])
    if (isTyped(at) || !hasMarks(lines[at])) lines[at] = completed(lines[at], width);
  const cells = (at: number | undefined): Span[] =>
    at === undefined || isRule(lines[at]) ? [] : cellsOf(lines[at], at).map(({ span }) => span);
  const column = Math.min(columnAt(text, end), cells(line).length);
  const target = cells(line)[column + step] ?? cells(rows[rows.indexOf(line) + step]).at(step > 0 ? 0 : -1);
  if (target) return { ...typing, lines, ...target };
  return step < 0 ? typing : withEmptyRow({ ...typing, lines }, table.at(-1)! + 1);
}

export function typed(typing: Typing, text: string): Typing {
  const { lines, line, start, end, former = [] } = typing;
  const parts = splitLines(lines[line].slice(0, start) + text);
  const cursor = parts.at(-1)!.length;
  return {
    ...typing,
    lines: lines
      .slice(0, line)
      .concat(parts.with(-1, parts.at(-1)! + lines[line].slice(end)), lines.slice(line + 1)),
    line: line + parts.length - 1,
    start: cursor,
    end: cursor,
    former: rememberHeader(former, tableLines(typing), line),
  };
}

/** The text with a name such as \eng replaced. The selection keeps its place among the other characters. */
export function withNameReplaced(
  typing: Typing,
  line: number,
  { start, end, text }: NameReplacement,
): Typing {
  const old = typing.lines[line];
  const moved = (at: number): number =>
    line === typing.line && at >= end ? at + text.length - (end - start) : at;
  const lines = typing.lines.with(line, old.slice(0, start) + text + old.slice(end));
  return { ...typing, lines, start: moved(typing.start), end: moved(typing.end) };
}

/** Types one key, and replaces any IPA name such as \eng that it completes. */
export function afterKey(typing: Typing, key: string): Typing {
  const name = nameCompleted(typing.lines[typing.line].slice(0, typing.start), key);
  return name ? withNameReplaced(typed(typing, key), typing.line, name) : typed(typing, key);
}

/** Replaces an IPA name that was waiting for further letters. Tab and Enter do this first. */
export function nameEnded(typing: Typing): Typing {
  const { lines, line, start, end } = typing;
  const name = start === end && nameCompleted(lines[line].slice(0, end), '\t');
  return name ? withNameReplaced(typing, line, name) : typing;
}

/** Enter, which splits neither a row nor a table. Within a table it opens an empty row, and below it an empty line. */
export function afterEnter(before: Typing): Typing {
  if (!isRow(before.lines[before.line]) || (before.end === 0 && isInHeader(before)))
    return typed(before, '\n');
  const typing = afterNewColumns(before);
  const { lines, line, end } = typing;
  if (end === 0 && !isRule(lines[line])) return withEmptyRow(typing, line);
  const [next, ...further] = tableAround(lines, line).filter((at) => at > line);
  const isRuled = next !== undefined && isRule(lines[next]);
  const last = isRuled ? next : line;
  if (isRuled ? further.length > 0 : next !== undefined) return withEmptyRow(typing, last + 1);
  return typed({ ...typing, line: last, start: lines[last].length, end: lines[last].length }, '\n');
}

/** Backspace. */
export function afterBackspace(typing: Typing): Typing {
  const { lines, line, start, end } = typing;
  const last = start < end ? '' : (/.$/u.exec(lines[line].slice(0, start))?.[0] ?? '');
  return typed({ ...typing, start: start - last.length }, '');
}
