import { looksOf } from '../../../formats/notation/lookalikes';
import { GLOSS_HEADING, isLabel, PART_HEADING } from '../../../formats/paradigm/headings';
import type { ParadigmFile } from '../../../formats/paradigm/read';
import { isRow, mayBeRow } from '../../../formats/tableau/lines';
import { alignRows, escapeCell, isRule } from '../../../formats/tableau/pipes';
import { plural, quoted } from '../../../formats/text';
import { asComments } from '../../../formats/writers/tableau';
import type { PasteRequest, PasteResult } from '../../../protocol';
import { clipboardOf, pasteText, type Clipboard } from './clipboard';
import { PasteTarget } from './target';

type Block = Clipboard['block'];

const headingKey = (heading: string): string =>
  looksOf(heading)
    .toLowerCase()
    .replace(/\s*\/.*\/$/, '');
const escaped = (block: Block): string[][] => block.map((row) => row.map(escapeCell));
const isQuoted = (cell = ''): boolean => /^['‘"“„]/.test(cell);

/** Cells from the clipboard in a file of paradigms, which has just one table. A sheet that is saved with tabs takes them as they are. */
export function pasteParadigms(file: ParadigmFile, request: PasteRequest): PasteResult | undefined {
  if (!file.isPiped && file.rows.length > 0) return pasteText(request);
  const clipboard = clipboardOf(request);
  const { text, lines, endsLine } = clipboard;
  const here = new PasteTarget(file.lines, request.range);
  if (!text.includes('\t')) {
    if (here.table.length === 0 || (lines.length > 1 && !lines.every(mayBeRow))) return pasteText(request);
    if (text.includes('|'))
      return here.isInRow && (endsLine || lines.length > 1) && lines.every(isRow) && !lines.some(isRule)
        ? here.addingPiped(clipboard)
        : undefined;
    if (lines.length === 1) return here.isInRow && endsLine ? here.addingLine(text) : pasteText(request);
  } else if (!here.isBlank && !here.isInRow && !here.isSample) return pasteText(request);

  const target = atTable(here, file.lines);
  const headings = target?.cellsAt(target.header) ?? [];
  const rows = clipboard.block.filter((row) => row.some(Boolean));
  const top = Math.max(
    0,
    rows.findIndex((row) => row.slice(1).some(Boolean)),
  );
  const hasHeader = text.includes('\t') && rows.length > 0 && isHeader(rows.slice(top), headings);
  if (!target || (hasHeader && here.isSample)) {
    const [first = [], ...rest] = escaped(rows.slice(top));
    const table = alignRows(hasHeader ? [first, 'rule', ...rest] : [first, ...rest]).join('\n');
    const whole = asComments(rows.slice(0, top).map(([title]) => title)) + table;
    return target ? here.replacingSample(whole) : here.addingApart(whole);
  }
  if (hasHeader) return underHeadings(rows.slice(top), headings, target);
  const width = Math.max(0, ...clipboard.block.map(({ length }) => length));
  if (target.column > 0 && width < headings.length && target.rowsBelow.length > 0)
    return target.filling(clipboard.block, target.rowsBelow);
  if (rows.some((row) => row.slice(headings.length).some(Boolean)))
    return target.refusing(
      `The cells take ${plural(width, 'column')}, and the table has ${headings.length}.`,
    );
  return target.addingRows(escaped(rows.map((row) => headings.map((_, c) => row[c] ?? ''))));
}

/** Where rows go: at the cursor if it is in the table, or else at the table's last row. Undefined if the selection takes the whole table. */
function atTable(here: PasteTarget, lines: readonly string[]): PasteTarget | undefined {
  if (here.table.length > 0) return here;
  const { start, end } = here.range;
  const line = lines.findLastIndex((text, at) => isRow(text) && (at < start.line || at > end.line));
  const position = { line, character: 1 };
  return line < 0 ? undefined : new PasteTarget(lines, { start: position, end: position });
}

function isHeader([[corner, ...cells], ...rest]: Block, headings: readonly string[]): boolean {
  if (isQuoted(corner)) return false;
  const known = new Set(headings.filter(Boolean).map(headingKey));
  const names = cells.filter(Boolean);
  const headsGlosses = corner !== '' && GLOSS_HEADING.test(corner) && !PART_HEADING.test(corner);
  return (
    headsGlosses ||
    names.some((name) => known.has(headingKey(name))) ||
    (names.length > 0 && names.every(isLabel)) ||
    (rest.length > 0 && rest.every(([gloss]) => (corner === '' ? gloss !== '' : isQuoted(gloss))))
  );
}

/** The rows of a sheet, with each cell in the column that has its heading. The first column is the glosses'. */
function underHeadings([own, ...rows]: Block, headings: readonly string[], target: PasteTarget): PasteResult {
  const places = own.map((heading, c) => {
    const place = headings.findIndex((other) => headingKey(other) === headingKey(heading));
    return place < 0 && c === 0 && GLOSS_HEADING.test(headings[0]) ? 0 : place;
  });
  const stray = places.findIndex(
    (place, c) => (place < 0 || places.indexOf(place) < c) && rows.some((row) => row[c]),
  );
  if (stray >= 0)
    return target.refusing(
      `A file has one table of paradigms, and this one has no column for ${quoted(own[stray])}. Paste into a new file, or select the whole table to replace it.`,
    );
  if (rows.length === 0) return target.refusing('These cells are a header, and the table has one.');
  return target.addingRows(escaped(rows.map((row) => headings.map((_, c) => row[places.indexOf(c)] ?? ''))));
}
