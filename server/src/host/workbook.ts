import { readLayout } from '../formats/peers/read';
import { listed } from '../formats/text';

/** One sheet of an .xlsx file as text with tabs, so that its rows are lines; or why there is none. */
export async function readWorkbook(
  bytes: Uint8Array,
  wanted?: string,
): Promise<{ text: string; note?: string } | { error: string }> {
  const { readSheets } = await import('./xlsx');
  const sheets = await readSheets(bytes).catch(() => undefined);
  if (!sheets)
    return { error: 'This is no Excel workbook that can be read. Save it anew as .xlsx, or as CSV.' };
  const cell = (value: unknown): string =>
    value instanceof Date
      ? `a date (${value.toISOString().slice(0, 10)})`
      : String((value as string | null) ?? '').replace(/[\t\r\n]+/g, ' ');
  const all = sheets.map(({ sheet: name, data }) => ({
    name,
    lines: data.map((row) => row.map(cell).join('\t')),
  }));
  const usable = all.filter(({ lines }) => readLayout(lines));
  // OTWorkplace keeps its tableaux on the sheet PROJECT.vt, and derives the others from it.
  const original = all.find(({ name }) => name.endsWith('.vt'));
  const chosen = wanted
    ? all.find(({ name }) => name === wanted)
    : (original ?? usable[0] ?? all.find(({ lines }) => lines.length > 0) ?? all[0]);
  if (!chosen)
    return { error: `It has no sheet “${wanted}”. Its sheets are ${listed(all.map(({ name }) => name))}.` };
  const others =
    wanted || original ? [] : usable.filter((sheet) => sheet !== chosen).map(({ name }) => `“${name}”`);
  const more =
    others.length > 0 ? ` There are also tableaux on ${listed(others)}: choose one with --sheet.` : '';
  return {
    text: chosen.lines.join('\n'),
    note: all.length > 1 ? `Read from the sheet “${chosen.name}”.${more}` : undefined,
  };
}
