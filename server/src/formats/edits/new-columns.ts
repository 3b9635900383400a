import { writeMarks } from '../notation/marks';
import type { Sheet } from '../sheet/sheet';
import { writeHeaderName } from '../tableau/pipes';
import type { Edit } from '../text';
import { mapRows, tableGrids, writeGrid } from './grid';

export interface AddedColumn {
  readonly name: string;
  /** The marks of the row on a line. It is asked only for rows whose marks are typed. */
  marksAt(line: number): number;
}

/** Adds columns at the right of every tableau. A row that stops after its candidate stays so. */
export function appendingColumns(sheet: Sheet, added: readonly AddedColumn[]): Edit[] {
  return tableGrids(sheet).flatMap(({ table: { input, columns, written }, grid }) => {
    const cellsOn = (line: number): string[] => {
      if (line === input.span.line) return added.map(({ name }) => writeHeaderName(name));
      const isTyped = written.some(({ span, holdsMarks }) => span.line === line && holdsMarks);
      return added.map((column) => writeMarks(isTyped ? column.marksAt(line) : 0));
    };
    return writeGrid(
      sheet,
      mapRows(grid, (cells, line) => (cells.length < columns.length ? cells : [...cells, ...cellsOn(line)])),
    );
  });
}
