import { range } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import { readAs, type Finding } from '../../formats/finding';
import { readGrid } from '../../formats/grids/read';
import { LIMITS, overLimit } from '../../formats/limits';
import { looksOf } from '../../formats/notation/lookalikes';
import { isCount } from '../../formats/notation/marks';
import { hasSign } from '../../formats/notation/signs';
import { linesOf, listed, quoted, splitLines, startOf } from '../../formats/text';
import type { SheetSurvey } from './survey';
import type { Worksheet } from './xlsx';

/** One sheet as text with tabs, so that its rows are lines. */
interface SheetText {
  readonly text: string;
  readonly findings: readonly Finding[];
}

/** The most sheets that are searched for tableaux. */
const MOST_TRIED = 20;

/** The sheet that is asked for, or else the first visible one with tableaux; or why there is none. */
export async function readWorkbook(
  bytes: Uint8Array,
  wanted?: string,
): Promise<(SheetText & { sheets: string[] }) | { error: string }> {
  const { worksheetsOf } = await import('./xlsx');
  try {
    const sheets = worksheetsOf(bytes);
    if (!sheets)
      throw new Refusal(
        `OT Lab reads workbooks that unpack to at most ${LIMITS.workbookBytes / 1e6} MB. Save the sheet with the tableaux as CSV.`,
      );
    const [sheet, read] = await chosen(sheets, wanted);
    const others = sheets.filter((other) => other !== sheet && other.survey.rows > 0);
    return { ...read, sheets: [sheet, ...others].map(({ name }) => name) };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    return { error: 'This is no Excel workbook that can be read. Save it anew as .xlsx, or as CSV.' };
  }
}

async function chosen(sheets: readonly Worksheet[], wanted?: string): Promise<[Worksheet, SheetText]> {
  const named = (some: readonly Worksheet[]): string =>
    listed(some.map(({ name, isHidden }) => `${quoted(name)}${isHidden ? ' (hidden)' : ''}`));
  if (wanted) {
    const sheet = sheets.find(({ name }) => looksOf(name).toLowerCase() === looksOf(wanted).toLowerCase());
    if (!sheet) throw new Refusal(`It has no sheet “${wanted}”. Its sheets are ${named(sheets)}.`);
    return [sheet, await textOf(sheet)];
  }
  const filled = sheets.filter(({ survey }) => survey.rows > 0);
  const visible = filled.filter(({ isHidden }) => !isHidden);
  if (visible.length === 0)
    throw new Refusal(
      filled.length > 0
        ? `Only ${named(filled)} has cells. Unhide it first. On the command line, you can also choose it with --sheet.`
        : 'This workbook is empty.',
    );
  // OTWorkplace keeps its tableaux on the sheet PROJECT.vt, and derives the others from it.
  const original = visible.find(({ name }) => name.endsWith('.vt'));
  const [sheet, { text, findings }] = await firstWithTableaux(
    original ? [original] : visible.slice(0, MOST_TRIED),
  );
  const others = filled.filter((other) => other !== sheet);
  const note = `The sheet ${quoted(sheet.name)} is read, and not ${named(others)}. On the command line, choose another with --sheet.`;
  return [sheet, { text, findings: others.length > 0 ? [readAs(startOf(0), note), ...findings] : findings }];
}

/**
 * The first sheet that has tableaux. If none has, one is returned all the same, so that the user hears what is wrong with
 * it.
 */
async function firstWithTableaux(sheets: readonly Worksheet[]): Promise<[Worksheet, SheetText]> {
  for (const sheet of sheets.length > 1 ? sheets.filter(isWithinLimits) : []) {
    const read = await textOf(sheet);
    const tables = readGrid(splitLines(read.text), '\t')?.tables ?? [];
    if (tables.some(({ written, damaged }) => damaged || written.length > 1)) return [sheet, read];
  }
  const sheet = sheets.find((each) => !isWithinLimits(each)) ?? sheets[0];
  return [sheet, await textOf(sheet)];
}

function isWithinLimits({ survey: { rows, columns, spanned } }: Worksheet): boolean {
  return Math.max(rows * columns, spanned) <= LIMITS.sheetCells;
}

async function textOf(sheet: Worksheet): Promise<SheetText> {
  const { name, survey } = sheet;
  if (!isWithinLimits(sheet))
    throw new Refusal(
      `The sheet ${quoted(name)} is too large: OT Lab reads at most ${LIMITS.sheetCells.toLocaleString('en')} cells, counted from A1 to the farthest. Its contents reach row ${survey.rows.toLocaleString('en')} and column ${survey.columns.toLocaleString('en')}. Delete any stray cells and formats far from the tableaux.`,
    );
  const values = await sheet.values();
  for (const { row, column, text } of sheet.typeset()) (values[row] ??= [])[column] = text;
  let length = 0;
  const cells = range(survey.rows).map((row) =>
    range(survey.columns).map((column) => {
      const value = (values[row]?.[column] ?? '') as string | number | boolean | Date;
      const text = value instanceof Date ? `#(a date, ${value.toJSON()?.slice(0, 10)})` : String(value);
      // One long text that every cell shares takes no room in the file.
      if ((length += text.length) > LIMITS.characters)
        throw new Refusal(overLimit(0, LIMITS.characters, 'characters').message);
      return text && text.replace(/[\t\r\n]+/g, ' ');
    }),
  );
  for (const { row, column, text } of survey.faults) cells[row][column] = text;
  const findings = [...spreadMerged(cells, survey), ...hiddenCells(cells, survey)];
  return { text: cells.map((row) => row.join('\t')).join('\n'), findings };
}

/** Repeats a count or a hand that is merged over several rows in each of them. A merged name is read rightly as it is. */
function spreadMerged(cells: string[][], { merges }: SheetSurvey): Finding[] {
  return merges.flatMap(({ name, from, to }) => {
    const text = cells[from.row]?.[from.column] ?? '';
    if (!isCount(text) && !hasSign(text)) return [];
    for (let row = from.row + 1; row <= to.row && cells[row]?.[from.column] === ''; row++)
      if (cells[row].some(Boolean)) cells[row][from.column] = text;
    const where = [
      to.row > from.row ? 'each of their rows' : '',
      to.column > from.column ? 'their first column only' : '',
    ];
    return [
      readAs(
        startOf(from.row),
        `The cells ${name} are merged. Their ${quoted(text)} is read for ${where.filter(Boolean).join(', in ')}.`,
      ),
    ];
  });
}

function hiddenCells(cells: readonly string[][], { hiddenRows, hiddenColumns }: SheetSurvey): Finding[] {
  const rows = hiddenRows.filter((row) => cells[row]?.some(Boolean)).map(startOf);
  const columns = range(cells[0]?.length ?? 0)
    .filter((column) => hiddenColumns.some(([first, last]) => first <= column && column <= last))
    .flatMap((column) => cells.find((row) => row[column])?.[column] ?? []);
  return [
    ...(rows.length > 0 ? [readAs(rows[0], `Hidden rows are read like the others: ${linesOf(rows)}.`)] : []),
    ...(columns.length > 0
      ? [readAs(startOf(0), `Hidden columns are read like the others: ${listed(columns.map(quoted))}.`)]
      : []),
  ];
}
