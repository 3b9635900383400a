import { syntax, type Finding } from '../finding';
import type { Sheet } from '../sheet/sheet';
import { readTableau } from '../tableau/read';
import { startOf } from '../text';
import { readWords, type WordList } from '../words/read';
import { SheetBuilder } from '../sheet/builder';
import { readGrid, type Row } from '../grids/rows';
import { readHgrHidden, readHiddenCsv } from '../grids/hidden';
import { readOtsoft } from './otsoft';
import { isPraatText, readOtGrammar } from './praat';
import { readStarred } from './starred';

/** Each gives nothing, and leaves the builder alone, if the rows are not in its layout. The first that fits is the file's. */
const LAYOUTS: readonly ((rows: readonly Row[], builder: SheetBuilder) => Sheet | undefined)[] = [
  readHiddenCsv,
  readHgrHidden,
  readStarred,
  readOtsoft,
];

export function readLayout(lines: readonly string[]): Sheet | undefined {
  const findings: Finding[] = [];
  const rows = readGrid(lines, findings);
  const builder = new SheetBuilder(lines, findings);
  return LAYOUTS.reduce<Sheet | undefined>((sheet, read) => sheet ?? read(rows, builder), undefined);
}

/** Reads a file whose name does not say what it is: another program's tableaux, or one of ours under another name. */
export function readPeer(lines: readonly string[]): Sheet | WordList {
  if (isPraatText(lines)) return readOtGrammar(lines);
  const sample = lines.filter((line) => !/^\s*(#|$)/.test(line)).slice(0, 100);
  const most = (pattern: RegExp): boolean =>
    2 * sample.filter((line) => pattern.test(line)).length >= Math.max(1, sample.length);
  if (most(/^\s*\|[^\t]*\|[^\t]*\|\s*$/)) return readTableau(lines);
  const sheet = readLayout(lines);
  if (sheet && (sheet.findings.every(({ code }) => code !== 'syntax') || !most(/1[LHS]\b/))) return sheet;
  if (most(/1[LHS]\b|\b[LHS]1\b|ˈ/)) return readWords(lines);
  const message =
    'No header row names the constraints. OT Lab reads columns separated by tabs, commas or semicolons: input, candidate, frequency, and one for each constraint.';
  return new SheetBuilder(lines, [syntax(startOf(0), message)]).finish('unknown');
}
