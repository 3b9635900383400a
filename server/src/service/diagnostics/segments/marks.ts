import { once } from '../../../engine/lists';
import { writeMarks } from '../../../formats/notation/marks';
import type { Sheet, SheetTable } from '../../../formats/sheet/sheet';
import { cellsAt } from '../../../formats/tableau/pipes';
import type { Token } from '../../../formats/text';
import { widthOf } from '../../../formats/width';
import type { ParsedRow, Study } from '../../study/study';
import { marksInWords } from '../../views/marks';
import { plain } from '../../wording';
import type { Annotation } from '../annotation';

const spaces = (count: number): string => '\u00a0'.repeat(Math.max(0, count));

/** Where a cell's closing bar stands, or would. */
const barOf = (line: string, { span }: Token): number => `${line} |`.indexOf('|', span.end);

/** A row stands for the same parse after an edit to another, and then has the same marks in the same places. */
const known = new WeakMap<ParsedRow['candidate'], { layout: string; shown: Annotation[] }>();

/** The marks of the rows that have none typed, padded to stand under their headings. A row's syllables follow it. */
export function countedMarks(sheet: Sheet, { parsedRows, segments }: Study): Annotation[] {
  const byHand = segments?.byHand ?? [];
  const names = sheet.constraints.map(({ text }, c) => `${byHand.includes(c)} ${text}`).join('|');
  return sheet.tables.flatMap((table) => {
    const top = table.input.span.line;
    const header = sheet.lines[top];
    const bars = once(() =>
      cellsAt(sheet, table, top).map((cell) => widthOf(header.slice(0, barOf(header, cell)))),
    );
    return table.rows.flatMap(({ span: { line } }): Annotation[] => {
      const row = parsedRows?.get(line);
      if (!row || row.isTyped) return [];
      const layout = [names, table.columns.join(), header, line, sheet.lines[line]].join('\n');
      if (known.get(row.candidate)?.layout !== layout)
        known.set(row.candidate, {
          layout,
          shown: marksOfRow(row, line, { sheet, table, bars: bars(), byHand }),
        });
      return known.get(row.candidate)!.shown;
    });
  });
}

interface Columns {
  readonly sheet: Sheet;
  readonly table: SheetTable;
  /** By column: how far from the margin its closing bar stands in the header. */
  readonly bars: readonly number[];
  readonly byHand: readonly number[];
}

function marksOfRow(
  { candidate, phonology }: ParsedRow,
  line: number,
  { sheet, table, bars, byHand }: Columns,
): Annotation[] {
  const text = sheet.lines[line];
  const cells = cellsAt(sheet, table, line);
  const shown: Annotation[] = [];
  const width = widthOf(text);
  let added = 0;
  const show = (character: number, content: string, tooltip?: string): void => {
    added += content.length;
    const last = shown.at(-1);
    // A run of empty cells is one annotation, since each has to be sent and drawn.
    if (last?.character === character && !last.tooltip && !tooltip)
      shown[shown.length - 1] = { ...last, text: last.text + content };
    else if (content) shown.push({ line, character, text: content, tooltip });
  };
  table.columns.forEach((c, i) => {
    const marks = typeof c === 'number' && !byHand.includes(c) ? writeMarks(candidate.violations[c]) : '';
    const tooltip = marks
      ? [
          `**${plain(sheet.constraints[c as number].text)}**`,
          ...(phonology ? marksInWords(candidate, c as number, phonology) : []),
        ].join('\n\n')
      : undefined;
    const end = i < cells.length ? Math.min(text.length, barOf(text, cells[i])) : text.length;
    if (i < cells.length) show(cells[i].span.start, marks, tooltip);
    else show(end, spaces(1) + marks, tooltip);
    const room = bars[i] - (end === text.length ? width : widthOf(text.slice(0, end))) - added;
    show(end, end < text.length ? spaces(room) : `${spaces(Math.max(1, room))}|`);
  });
  if (
    phonology &&
    candidate.parse.includes('.') &&
    !cells[table.columns.indexOf('candidate')].text.includes('.')
  )
    show(
      text.length,
      spaces(2) + candidate.parse,
      'Its most faithful parse. To mean another, put in the dots.',
    );
  return shown;
}
