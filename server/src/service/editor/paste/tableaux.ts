import { isLatex, NO_LATEX } from '../../../formats/grids/foreign';
import { rowsFor, tableFromPaste } from '../../../formats/grids/paste';
import { isSlashed, withoutGloss } from '../../../formats/notation/forms';
import { headsWeights } from '../../../formats/notation/headings';
import { isCount, readCell } from '../../../formats/notation/marks';
import { readCandidate } from '../../../formats/notation/signs';
import { tableAt, type Sheet, type SheetTable } from '../../../formats/sheet/sheet';
import { isComment, isRow, mayBeRow } from '../../../formats/tableau/lines';
import { cellsOf, isRule } from '../../../formats/tableau/pipes';
import { listed, tokenAt } from '../../../formats/text';
import type { PasteRequest, PasteResult } from '../../../protocol';
import { clipboardOf, pasteText, type Clipboard } from './clipboard';
import { PasteTarget } from './target';

/** Cells from the clipboard as marks, as rows or as tableaux. No mark that is there comes to stand under another constraint. */
export function pasteTableaux(sheet: Sheet, request: PasteRequest): PasteResult | undefined {
  const clipboard = clipboardOf(request);
  const { text, lines } = clipboard;
  const target = new PasteTarget(sheet.lines, request.range);
  const table = target.table
    .filter((line) => line <= target.line)
    .map((line) => tableAt(sheet, line))
    .findLast(Boolean);
  const isInTable = table !== undefined && target.isInRow;
  if (isLatex(lines)) return isInTable ? target.refusing(NO_LATEX) : { refusal: NO_LATEX };
  if (lines.some((line) => /^\s*\|/.test(line)) || (!text.includes('\t') && text.includes('|')))
    return table && (target.isInRow || target.isBlank) ? piped(clipboard, target) : undefined;
  if (!/[\t\n]/.test(text) && !(table && target.isBlank && clipboard.endsLine))
    return target.isInRow && clipboard.endsLine ? target.addingLine(text) : pasteText(request);

  const joined = table && joining(table, clipboard, target);
  if (joined) return joined;
  const pasted = tableFromPaste(text);
  if (pasted && 'table' in pasted)
    return target.isSample ? target.replacingSample(pasted.table) : target.addingApart(pasted.table);
  if (isInTable) return target.refusing(misfit(sheet, table, pasted?.refusal));
  // In a comment or a setting, what is no whole tableau stays text.
  return (target.isBlank || target.isInRow ? pasted : undefined) ?? pasteText(request);
}

/** Pastes text that has bars already. A part of one line is left to the editor's own paste. */
function piped(clipboard: Clipboard, target: PasteTarget): PasteResult | undefined {
  const { text, lines, endsLine } = clipboard;
  if (lines.length === 1 && !endsLine) return undefined;
  const opensTable = (line: string): boolean => {
    const cells = cellsOf(line, 0).map((cell) => cell.text);
    const header = target.cellsAt(target.header);
    return (
      isRule(line) ||
      cells.slice(0, 2).some(isSlashed) ||
      cells.slice(1).some((cell) => cell && header.includes(cell) && readCell(cell).error)
    );
  };
  if (lines.every((line) => isComment(line) || (isRow(line) && !opensTable(line))))
    return target.addingPiped(clipboard);
  const isAboveTable = target.line === target.header && target.range.start.character === 0;
  if (isAboveTable) return { range: target.range, text: `${text}\n\n` };
  return lines.length > 1 ? target.addingApart(text) : undefined;
}

/** Marks go into the cells from the cursor on, and candidates into rows of their own. */
function joining(
  { columns, comparative }: SheetTable,
  { text, lines, block }: Clipboard,
  target: PasteTarget,
): PasteResult | undefined {
  const named = columns.indexOf('candidate');
  const rows = target.rowsBelow.filter(
    (line, i) => i === 0 || !headsWeights(target.cellsAt(line)[named] ?? ''),
  );
  const suits = (cell: string, i: number): boolean =>
    ['overt', 'aside'].includes(String(columns[target.column + i])) || !readCell(cell).error;
  const isMarks = block.every((row) => row.every((cell) => !readCell(cell).error));
  const isInMarks = rows.length > 0 && target.column > named;
  const fitsCells = block.every((row) => row.every(suits));
  if (isInMarks && fitsCells && (isMarks || block[0].length < columns.length - named))
    return target.filling(block, rows);
  if (isMarks && !comparative && block.flat().some(isCount) && target.isInRow)
    return target.refusing(
      'These cells are all marks. Put the cursor in the cell that is to take the first one.',
    );
  const isColumn = !text.includes('\t');
  if (isColumn && !lines.every(isCandidate)) return undefined;
  const isUnnamed = (line: number): boolean => !target.cellsAt(line)[named];
  const hasRoom = rows.length >= block.length && rows.slice(0, block.length).every(isUnnamed);
  if (isColumn && target.column === named && hasRoom) return target.filling(block, rows);
  const added = rowsFor(columns, text, comparative);
  return added && target.addingRows(added);
}

/** Whether a line is one form, and no prose, comment or setting. */
function isCandidate(line: string): boolean {
  const { name } = readCandidate(tokenAt(0, 0, line));
  return mayBeRow(line) && !/\p{L}{2}\s+\p{L}{2}.*\s|>>|->|^\p{Lu}\p{Ll}+\s/u.test(withoutGloss(name.text));
}

function misfit({ constraints }: Sheet, { columns }: SheetTable, asTableau = ''): string {
  const names = columns.flatMap((c) =>
    typeof c === 'number' ? constraints[c].text : c === 'freq' || c === 'overt' ? c : [],
  );
  const fault = asTableau.startsWith('Pasted row') ? ` ${asTableau}` : '';
  return `The cells are no whole tableau, and no rows for this one. A row here has a candidate, and then ${listed(names)}.${fault}`;
}
