import { syntax, type Finding } from '../finding';
import { SheetBuilder } from '../sheet/builder';
import type { Sheet } from '../sheet/sheet';
import { startOf } from '../text';
import { blocksOf } from './blocks';
import { readHiddenCsv } from './hidden';
import { readRows, Row } from './rows';
import { EXPECTED, readTableaux, unclear } from './tableaux';

/** Each gives nothing, and leaves the builder alone, if the rows are not in its layout. The first that fits is the file's. */
const LAYOUTS: readonly ((rows: readonly Row[], builder: SheetBuilder) => Sheet | undefined)[] = [
  readHiddenCsv,
  readTableaux,
];

/** The one reader of cells, be they a text file's, a workbook's or the clipboard's. Nothing if no layout fits. */
export function readGrid(lines: readonly string[], delimiter?: string): Sheet | undefined {
  const findings: Finding[] = [];
  const rows = readRows(lines, findings, delimiter);
  const builder = new SheetBuilder(lines, findings);
  return LAYOUTS.reduce<Sheet | undefined>((sheet, read) => sheet ?? read(rows, builder), undefined);
}

/** Says what was expected, at the row that came closest to a header. */
export function noLayout(lines: readonly string[]): Finding {
  const findings: Finding[] = [];
  const [block] = blocksOf(readRows(lines, findings), []);
  const headless = `No header row names the constraints, in cells separated by tabs, commas or semicolons. ${EXPECTED}`;
  return findings[0] ?? (block ? unclear(block) : syntax(startOf(0), headless));
}
