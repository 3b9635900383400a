import { Refusal } from '../../engine/refusal';
import type { Document } from '../document';
import { alignedAs, rowOf } from '../tableau/pipes';
import type { Column, Sheet, SheetTable } from '../sheet/sheet';
import { findBlocks, type PipeBlock } from '../tableau/read';
import type { Edit } from '../text';
import { groupBy, uniqueBy } from '../../engine/lists';
import { isRow, tableLines } from '../tableau/lines';
import { hasGrown, hasMarks, newColumns, type FormerHeaders } from '../tableau/ragged';
import { writeMarks } from '../notation/marks';
import { editedLines, editedText } from './apply';

/** A pipe table as it is written: every cell keeps its spelling, and the comments between its lines stay put. */
export interface PipeGrid {
  readonly lines: PipeBlock;
  readonly rows: readonly (readonly string[] | 'rule')[];
}

const isPiped = (document: Document): boolean =>
  document.kind === 'tableaux' ? document.layout === 'pipes' : document.kind === 'paradigms';

export function gridsOf({ lines }: Document): PipeGrid[] {
  return findBlocks(lines).map((block) => ({ lines: block, rows: block.map((line) => rowOf(lines[line])) }));
}

/** Each table that could be read, with its grid. */
export function tableGrids(sheet: Sheet): { table: SheetTable; grid: PipeGrid }[] {
  const tables = new Map(sheet.tables.map((table) => [table.input.span.line, table]));
  return gridsOf(sheet).flatMap((grid) => {
    const table = grid.lines.map((line) => tables.get(line)).find(Boolean);
    return table ? [{ table, grid }] : [];
  });
}

export function mapRows(
  grid: PipeGrid,
  change: (cells: readonly string[], line: number) => readonly string[],
): PipeGrid {
  return { ...grid, rows: grid.rows.map((row, i) => (row === 'rule' ? row : change(row, grid.lines[i]))) };
}

/** The edits that write a grid out aligned. Rows beyond its lines go below the last. */
export function writeGrid({ lines }: Document, grid: PipeGrid): Edit[] {
  if (grid.rows.every((row) => row === 'rule' || row.length === 0)) return [];
  const aligned = alignedAs(
    grid.lines.map((line) => lines[line]),
    grid.rows,
  );
  return grid.lines.flatMap((line, i) => {
    const text = i === grid.lines.length - 1 ? aligned.slice(i).join('\n') : aligned[i];
    return text === lines[line] ? [] : [{ span: { line, start: 0, end: lines[line].length }, text }];
  });
}

/** Extends some edits so that they also realign each table that they touch. */
export function realigned(document: Document, edits: readonly Edit[]): readonly Edit[] {
  if (!isPiped(document) || edits.some(({ to }) => to)) return edits;
  const byLine = groupBy(edits, ({ span }) => span.line);
  const edited = (line: number): string => {
    const own = (byLine.get(line) ?? []).map(({ span, text }) => ({ span: { ...span, line: 0 }, text }));
    return editedText([document.lines[line]], own);
  };
  const aligned = findBlocks(document.lines)
    .filter((block) => block.some((line) => byLine.has(line)))
    .flatMap((block) => {
      const texts = block.flatMap((line) => edited(line).split('\n'));
      const last = block.at(-1)!;
      // Only rows that are added at the foot leave the others on their lines.
      if (!texts.every(isRow) || block.some((line) => line < last && edited(line).includes('\n'))) return [];
      for (const line of block) byLine.delete(line);
      return writeGrid(document, { lines: block, rows: texts.map(rowOf) });
    });
  return [...aligned, ...[...byLine.values()].flat()];
}

/** Refuses if a header cannot be read, since an edit to all the headers would miss that one. */
export function refuseUnreadHeaders(sheet: Sheet): void {
  const read = new Set(sheet.tables.map(({ input }) => input.span.line));
  const unread = gridsOf(sheet).find(
    ({ lines, rows }) =>
      !lines.some((line) => read.has(line)) && rows.some((row) => row !== 'rule' && row.some(Boolean)),
  );
  if (unread) throw new Refusal(`The header on line ${unread.lines[0] + 1} cannot be read. Mend it first.`);
}

/** Refuses if a row has more or fewer cells than its header, since it is then unclear which columns its marks are in. */
export function refuseRaggedRows(sheet: Sheet): void {
  for (const { table, grid } of tableGrids(sheet)) {
    const ragged = grid.lines.find(
      (line, i) => grid.rows[i].length !== table.columns.length && hasMarks(sheet.lines[line]),
    );
    if (ragged !== undefined)
      throw new Refusal(
        `The row on line ${ragged + 1} does not have as many cells as its header. Mend it first.`,
      );
  }
}

/** A table's grid, with the marks written in that were counted for the user. */
export function withCountedMarks(grid: PipeGrid, { columns, written }: SheetTable): PipeGrid {
  const counted = new Map(
    written.filter(({ isCounted }) => isCounted).map((row) => [row.span.line, row.candidate]),
  );
  return mapRows(grid, (cells, line) => {
    const marks = counted.get(line)?.violations;
    // A cell that is not empty is counted by hand, or has just a letter.
    const filled = (c: Column, typed = ''): string =>
      typeof c === 'number' && /^[WLe!]*$/i.test(typed) ? writeMarks(marks![c]) + typed : typed;
    return marks ? columns.map((c, i) => filled(c, cells[i])) : cells;
  });
}

/** Aligns the tables. One whose header has outgrown its rows stays as it is, or its marks would slide under other names. */
export function format(document: Document): Edit[] {
  if (!isPiped(document)) return [];
  const tables = new Map(
    (document.kind === 'tableaux' ? document.tables : []).map((table) => [table.input.span.line, table]),
  );
  return gridsOf(document).flatMap((grid) => {
    const table = tables.get(grid.lines[0]);
    if ((table?.damaged ?? true) && hasGrown(tableLines(document), grid.lines[0])) return [];
    return writeGrid(document, table ? withCountedMarks(grid, table) : grid);
  });
}

/** The lines of a file, with an empty column under each name that has been typed into a header. */
export function withNewColumns(document: Document, former: FormerHeaders): readonly string[] {
  const { lines } = document;
  if (!isPiped(document) || former.length === 0) return lines;
  const edits = findBlocks(lines).flatMap(
    ([first]) => newColumns(tableLines(document), first, former)?.edits ?? [],
  );
  return editedLines(
    lines,
    uniqueBy(edits, ({ span }) => span.line),
  );
}
