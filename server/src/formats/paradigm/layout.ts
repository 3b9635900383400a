/** Finds the title, the header and the glosses of a table with a stem a row, as far as it has them. */
import { range } from '../../engine/lists';
import { readAs, type Finding } from '../finding';
import { quoted, type Token } from '../text';
import { GLOSS_HEADING, isLabel, namesInflection, NOTE_HEADING, PART_HEADING } from './headings';
import { areRelated, unrelatedColumn } from './resemblance';

type Cells = readonly Token[];

export interface Layout {
  /** Nothing if the table starts with its forms. */
  readonly header?: Cells;
  readonly rows: readonly Cells[];
  readonly glosses: readonly number[];
  readonly forms: readonly number[];
}

const GLOSS = /^(\/.*\/\s*)?(['‘’"“„].*['’‘"”“]|\(?\d+[.)]?)?(\s*\/.*\/)?$/;
const IPA_LETTER = /[ɐ-ʯŋθðæœ]/;

const filledIn = (cells: Cells): Token[] => cells.filter(({ text }) => text);

/** Whether a row does nothing but name inflections. */
function isHeader([corner, ...rest]: Cells): boolean {
  const names = filledIn(rest).map(({ text }) => text);
  return GLOSS_HEADING.test(corner.text) && names.every(isLabel) && names.some(namesInflection);
}

/** How many rows stand above the table. A title may run over several cells, but it is prose and does not fit the columns. */
export function titlesIn(all: readonly Cells[], isRow: (cells: Cells) => boolean): number {
  const first = all.findIndex((cells, r) => {
    const [filled, next] = [filledIn(cells), all.at(r + 1)];
    const isHeading = ({ text }: Token): boolean =>
      (GLOSS_HEADING.test(text) && !text.includes(' ')) ||
      GLOSS.test(text) ||
      (filled.length > 1 && namesInflection(text));
    const isProse = filled.some(({ text }) => /^\p{Lu}.*\p{Ll}/u.test(text)) && !filled.some(isHeading);
    const isAstray = next && (cells.length < next.length || !cells.at(-1)!.text || isHeader(next));
    return (filled.length > 1 || isRow(cells) || cells[0].text === '') && !(isProse && isAstray);
  });
  return first < 0 ? all.length : first;
}

/** A header in two rows as one. A heading of the upper row stands over the empty cells to its right too. */
function merged(upper: Cells, lower: Cells): Token[] {
  return lower.map((cell, c) => {
    const above = upper.slice(Math.min(c, 1), c + 1).findLast(({ text }) => text);
    const isAlone = c === 0 || !above || GLOSS_HEADING.test(cell.text) || NOTE_HEADING.test(cell.text);
    return isAlone ? (cell.text ? cell : upper[c]) : { ...cell, text: `${above.text} ${cell.text}` };
  });
}

/** Whether the first row is the header. Where it is a guess either way, a note says so. */
function startsWithHeader([top, ...rows]: readonly Cells[], findings: Finding[]): boolean {
  const columns = range(top.length);
  const unquoted = columns.filter(
    (c) => !rows.every((cells) => GLOSS.test(cells[c].text)) || rows.every((cells) => !cells[c].text),
  );
  const stray = unquoted.length === columns.length ? unrelatedColumn(rows, columns) : undefined;
  const forms = unquoted.filter((c) => c !== stray);
  const isNamed = 2 * forms.filter((c) => isLabel(top[c].text)).length > forms.length;
  const isFormlike = !isNamed && (areRelated(top, forms) || forms.some((c) => IPA_LETTER.test(top[c].text)));
  const hasCorner = top.some(({ text }, c) => GLOSS_HEADING.test(text) && (text !== '' || c === 0));
  const hasHeader = hasCorner || !isFormlike;
  if (!hasHeader)
    findings.push(readAs(top[0].span, 'This row is read as forms, so the table has no header.'));
  else if (rows.length > 0 && (isFormlike || !(isNamed || hasCorner)))
    findings.push(
      readAs(top[0].span, 'This row is read as the header. If it has forms, put a header above it.'),
    );
  return hasHeader;
}

/** Which of some columns hold glosses, numbers or fixed stems. A table with no header has “?” for each heading. */
function glossesIn(
  headings: Cells,
  rows: readonly Cells[],
  columns: readonly number[],
  findings: Finding[],
): number[] {
  const note = (c: number, message: string): number => findings.push(readAs(headings[c].span, message));
  const textsIn = (c: number): string[] => rows.map((cells) => cells[c].text);
  const marked = columns.filter((c) => {
    const { text } = headings[c];
    const isHeaded = GLOSS_HEADING.test(text) && (c === 0 || (text !== '' && !PART_HEADING.test(text)));
    return isHeaded || textsIn(c).every((cell) => GLOSS.test(cell) && (cell !== '' || text === ''));
  });
  for (const c of marked)
    if (PART_HEADING.test(headings[c].text) && !textsIn(c).every((cell) => GLOSS.test(cell)))
      note(
        c,
        `The column ${quoted(headings[c].text)} is read as glosses. If it has forms, give it the name of an inflection.`,
      );
  // Numbers leave room for a column of bare glosses.
  if (marked.some((c) => !textsIn(c).every((cell) => /^[(\d.)]+$/.test(cell)))) return marked;

  const guess = unrelatedColumn(
    rows,
    columns.filter((c) => !marked.includes(c)),
  );
  if (guess !== undefined && !namesInflection(headings[guess].text)) {
    note(
      guess,
      `Column ${guess + 1} is read as glosses, since its words are unlike the forms beside them. If it has forms, head it with the name of an inflection, such as “base”.`,
    );
    return [...marked, guess];
  }
  if (marked.length === 0)
    note(0, 'The first column is read as forms. Glosses stand in quotes, or under an empty heading.');
  return marked;
}

/** @param isRuled whether a line of dashes under the first row makes it the header. */
export function layoutOf(all: readonly Cells[], isRuled: boolean, findings: Finding[]): Layout {
  const [top, second] = all;
  const isData = top.some(({ text }) => text === '?' || (/^['‘“„]/.test(text) && GLOSS.test(text)));
  const hasHeader = !isData && (isRuled || startsWithHeader(all, findings));
  const isDouble = hasHeader && all.length > 2 && isHeader(second);
  const header = hasHeader ? (isDouble ? merged(top, second) : top) : undefined;
  const rows = all.slice(Number(hasHeader) + Number(isDouble));
  const headings = header ?? top.map((cell) => ({ ...cell, text: '?' }));
  for (const { text, span } of headings)
    if (NOTE_HEADING.test(text)) findings.push(readAs(span, `The column ${quoted(text)} is set aside.`));
  const columns = range(top.length).filter((c) => !NOTE_HEADING.test(headings[c].text));
  const glosses = rows.length > 0 ? glossesIn(headings, rows, columns, findings) : [];
  return { header, rows, glosses, forms: columns.filter((c) => !glosses.includes(c)) };
}
