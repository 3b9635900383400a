import type { Sheet } from '../sheet/sheet';
import type { SheetBuilder } from '../sheet/builder';
import type { Row } from '../grids/rows';

/** Hand-made sheets: each tableau has its own header (input, a blank, constraints), then candidate, 1 for the winner, stars. */
export function readStarred(rows: readonly Row[], builder: SheetBuilder): Sheet | undefined {
  const isHeader = (row: Row): boolean =>
    row.length > 2 &&
    row.texts[0] !== '' &&
    row.texts[1] === '' &&
    !builder.isCount(row.texts[2]) &&
    !builder.isCount(row.texts.at(-1)!);
  const first = rows.findIndex((row) => row.length > 2);
  if (first < 0 || !isHeader(rows[first])) return undefined;
  builder.titles(rows.slice(0, first));
  for (const row of rows.slice(first)) {
    if (isHeader(row)) {
      builder.header(row.tokens().slice(2));
      builder.open(row.at(0));
    } else builder.row(row.at(0), row.at(1), row.from(2));
  }
  return builder.finish('starred CSV');
}
