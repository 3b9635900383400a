import { syntax, type Finding } from '../finding';
import { SheetBuilder } from '../sheet/builder';
import type { Sheet } from '../sheet/sheet';
import { startOf } from '../text';
import { blocksOf } from './blocks';
import { readHiddenCsv } from './hidden';
import { readRows } from './rows';
import { EXPECTED, readTableaux, unclear } from './tableaux';

/** Reads tableaux from the cells of a text file, a workbook or the clipboard. Undefined if no layout fits. */
export function readGrid(lines: readonly string[], delimiter?: string): Sheet | undefined {
  const findings: Finding[] = [];
  const rows = readRows(lines, findings, delimiter);
  const builder = new SheetBuilder(lines, findings);
  // A reader whose layout does not fit returns undefined, and adds nothing to the builder.
  return readHiddenCsv(rows, builder) ?? readTableaux(rows, builder);
}

/** The error for a grid that no layout fits, placed at the row that looks most like a header. */
export function noLayout(lines: readonly string[]): Finding {
  const findings: Finding[] = [];
  const [block] = blocksOf(readRows(lines, findings), []);
  const headless = `No header row names the constraints, in cells separated by tabs, commas or semicolons. ${EXPECTED}`;
  return findings[0] ?? (block ? unclear(block) : syntax(startOf(0), headless));
}
