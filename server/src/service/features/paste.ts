import type { Document } from '../../formats/document';
import { linesOfHtml } from '../../formats/grids/html';
import { tableFromPaste } from '../../formats/grids/paste';
import { inUnicode } from '../../formats/notation/signs';
import { cellsOf, isRule } from '../../formats/tableau/pipes';
import { isRow } from '../../formats/tableau/typing';
import { splitLines } from '../../formats/text';
import type { PasteRequest, Placed } from '../../protocol';

/** Cells from the clipboard as pipe tables, placed so that they break no row and run into no other table. */
export function paste(
  { lines }: Document,
  { text, html, range: { start, end } }: PasteRequest,
): Placed | undefined {
  const cells = (html && text.includes('\t') && linesOfHtml(html)?.join('\n')) || text;
  const pasted = tableFromPaste(inUnicode(cells));
  if (!pasted || 'refusal' in pasted) return pasted;
  const [before, after] = [lines[start.line].slice(0, start.character), lines[end.line].slice(end.character)];
  const table = pasted.table.trimEnd();
  const areRows = splitLines(table).every(isRow) && !splitLines(table).some(isRule);
  const kept = before + after;
  const gap = (neighbour = ''): string =>
    neighbour.trim() === '' || (areRows && isRow(neighbour)) ? '' : '\n';
  const whole = {
    start: { line: start.line, character: 0 },
    end: { line: end.line, character: lines[end.line].length },
  };
  // An empty row, such as Tab makes, gives way to rows.
  if (kept.trim() === '' || (areRows && cellsOf(kept, 0).every((cell) => cell.text === '')))
    return {
      range: whole,
      text: `${gap(lines[start.line - 1])}${table}${gap(lines[end.line + 1])}${end.line + 1 < lines.length ? '' : '\n'}`,
    };
  let last = end.line;
  while (isRow(lines[last]) && (areRows ? isRule(lines[last + 1] ?? '') : isRow(lines[last + 1]))) last++;
  const foot = { line: last, character: lines[last].length };
  return { range: { start: foot, end: foot }, text: `\n${gap(lines[last])}${table}${gap(lines[last + 1])}` };
}
