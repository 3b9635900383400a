import { tableAt, type Sheet, type SheetTable } from '../../formats/sheet/sheet';
import { linesOfHtml } from '../../formats/grids/html';
import { rowsFor, tableFromPaste } from '../../formats/grids/paste';
import type { ParadigmFile } from '../../formats/paradigm/read';
import { inUnicode } from '../../formats/notation/signs';
import { alignRows, cellsOf, columnAt, escapeCell, isRule } from '../../formats/tableau/pipes';
import { isRow, tableAround } from '../../formats/tableau/typing';
import { splitLines } from '../../formats/text';
import type { PasteRequest, Placed, Position, Range } from '../../protocol';
import { readCell } from '../../formats/notation/marks';

/** Cells from the clipboard as pipe tables, placed so that they break no row and run into no other table. */
export function paste(sheet: Sheet, { text, html, range }: PasteRequest): Placed | undefined {
  const { lines } = sheet;
  const { start, end } = range;
  const cells = inUnicode((html && text.includes('\t') && linesOfHtml(html)?.join('\n')) || text);
  const kept = lines[start.line].slice(0, start.character) + lines[end.line].slice(end.character);
  const isBlank = kept.trim() === '';
  const isProse = !isBlank && !isRow(kept);
  const table = tableAt(sheet, start.line) ?? tableAt(sheet, start.line - 1);
  const isInTable =
    table !== undefined && !isProse && start.line === end.line && (!isBlank || isRow(lines[start.line - 1]));
  // A spreadsheet ends even one cell with a line break, which would split the row.
  const bare = cells.replace(/[\r\n]+$/, '');
  if (!cells.includes('\t') && (!isInTable || isBlank || cells.includes('|'))) return undefined;
  if (!/[\t\r\n]/.test(bare)) return { range, text: bare };
  const marks = isInTable && !isBlank ? filling(lines, table, start, cells) : undefined;
  if (marks) return marks;

  const rows = isInTable ? rowsFor(table.columns, cells) : undefined;
  if (rows) {
    // An empty row, such as Tab makes, gives way. An empty line stays, since it may end the table.
    if (isBlank) return { range: linesOf(lines, start.line), text: `${rows}\n` };
    if (cellsOf(kept, 0).every((cell) => cell.text === ''))
      return { range: linesOf(lines, start.line), text: rows };
    return below(lines, end.line + Number(isRule(lines[end.line + 1] ?? '')), `\n${rows}`);
  }
  const pasted = tableFromPaste(cells);
  // In a comment or a setting, what is no whole tableau stays text.
  if (!pasted || 'refusal' in pasted) return isProse ? undefined : pasted;
  const gap = (neighbour = ''): string => (neighbour.trim() === '' ? '' : '\n');
  const tables = pasted.table.trimEnd();
  if (isBlank) {
    const foot = end.line + 1 < lines.length ? gap(lines[end.line + 1]) : '\n';
    return { range: linesOf(lines, start.line, end.line), text: gap(lines[start.line - 1]) + tables + foot };
  }
  const last = tableAround(lines, end.line).at(-1)!;
  return below(lines, last, `\n\n${tables}${gap(lines[last + 1])}`);
}

/** Cells from the clipboard as rows of a table of paradigms. A sheet that is saved with tabs takes them as they are. */
export function pasteParadigms(
  { lines, isPiped, rows }: ParadigmFile,
  { text, range }: PasteRequest,
): Placed | undefined {
  const bare = text.replace(/[\r\n]+$/, '');
  const { start, end } = range;
  const kept = lines[start.line].slice(0, start.character) + lines[end.line].slice(end.character);
  if (!isPiped && rows.length > 0) return undefined;
  if (!bare.includes('\t')) return isRow(kept) && !/[\r\n]/.test(bare) ? { range, text: bare } : undefined;
  const table = alignRows(
    splitLines(bare).map((row) => row.split('\t').map((cell) => escapeCell(cell.trim()))),
  ).join('\n');
  return /^[|\s]*$/.test(kept)
    ? { range: linesOf(lines, start.line, end.line), text: table }
    : below(lines, end.line + Number(isRule(lines[end.line + 1] ?? '')), `\n${table}`);
}

function linesOf(lines: readonly string[], first: number, last = first): Range {
  return { start: { line: first, character: 0 }, end: { line: last, character: lines[last].length } };
}

function below(lines: readonly string[], line: number, text: string): Placed {
  const { end } = linesOf(lines, line);
  return { range: { start: end, end }, text };
}

/** Marks without candidates go into the cells from the cursor on, if the table has room for them. */
function filling(
  lines: readonly string[],
  { columns, written }: SheetTable,
  { line, character }: Position,
  cells: string,
): Placed | undefined {
  const block = splitLines(cells.replace(/[\r\n]+$/, '')).map((row) =>
    row.split('\t').map((cell) => cell.trim()),
  );
  const from = columnAt(lines[line], character);
  const targets = written.map(({ span }) => span.line).filter((at) => at >= line);
  const fits = (row: readonly string[]): boolean =>
    row.every((cell, i) => typeof columns[from + i] === 'number' && !readCell(cell).error);
  if (targets[0] !== line || targets.length < block.length || !block.every(fits)) return undefined;
  const last = targets[block.length - 1];
  const filled = lines.slice(line, last + 1);
  block.forEach((row, r) => {
    const old = cellsOf(lines[targets[r]], 0).map((cell) => cell.text);
    [filled[targets[r] - line]] = alignRows([old.toSpliced(from, row.length, ...row)]);
  });
  return { range: linesOf(lines, line, last), text: filled.join('\n') };
}
