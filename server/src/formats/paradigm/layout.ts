/** Finds the title, the header and the glosses of a table with a stem a row, as far as it has them. */
import { range } from '../../engine/lists';
import { readAs, type Finding } from '../finding';
import { endOf, quoted, startOf, type Token } from '../text';
import { GLOSS_HEADING, isLabel, namesAffix, namesInflection, NOTE_HEADING, PART_HEADING } from './headings';
import { areRelated, MOST_ROWS, unrelatedColumn, type RowCells } from './resemblance';

export interface ParadigmLayout {
  /** Missing if the table starts with its forms. */
  readonly header?: RowCells;
  readonly rows: readonly RowCells[];
  readonly glosses: readonly number[];
  readonly forms: readonly number[];
}

const GLOSS = /^(\/.*\/\s*)?(['‘’"“„].*['’‘"”“]|\(?\d+[.)]?)?(\s*\/.*\/)?$/;
const ROMAN = ['i', 'ii', 'iii'];
const IPA_LETTER = /[ɐ-ʯŋθðæœ]/;

const filledIn = (cells: RowCells): Token[] => cells.filter(({ text }) => text);

const isQuoted = ({ text }: Token): boolean => /^['‘“„]/.test(text) && GLOSS.test(text);
const isShortWord = ({ text }: Token): boolean => /^\p{Ll}{0,5}$/u.test(text);
const holdsGlosses = (rows: readonly RowCells[], c: number): boolean =>
  rows.every((cells) => GLOSS.test(cells[c]?.text ?? ''));

/** Whether a row does nothing but name inflections. Short names that are alike, such as dat and dat, are forms. */
function isHeader(cells: RowCells): boolean {
  const names = filledIn(cells).filter(({ text }) => !GLOSS_HEADING.test(text));
  return (
    names.every(({ text }) => isLabel(text) && !GLOSS.test(text)) &&
    names.some(({ text }) => namesInflection(text)) &&
    !(names.every(isShortWord) && (names.length === 1 || areRelated(names, range(names.length))))
  );
}

/** Whether a row ends before the forms under it do. Glosses need no heading. */
function stopsShort(cells: RowCells, rows: readonly RowCells[]): boolean {
  const columns = range(rows[0].length).filter((c) => !holdsGlosses(rows, c));
  const end = cells.findLastIndex(({ text }) => text);
  return columns.some((c) => c > end && c !== unrelatedColumn(rows, columns));
}

/** How many rows stand above the table. A title may run over several cells, but it is prose and does not fit the columns. */
export function titlesIn(all: readonly RowCells[], isRow: (cells: RowCells) => boolean): number {
  const first = all.findIndex((cells, r) => {
    const [filled, rows] = [filledIn(cells), all.slice(r + 1, r + 1 + MOST_ROWS)];
    const isHeading = ({ text }: Token): boolean =>
      (GLOSS_HEADING.test(text) && !text.includes(' ')) ||
      GLOSS.test(text) ||
      (text.endsWith('/') && namesAffix(text)) ||
      (filled.length > 1 && namesInflection(text));
    const isProse = filled.some(({ text }) => /^\p{Lu}.*\p{Ll}/u.test(text)) && !filled.some(isHeading);
    // Above a header, a title may name inflections too.
    const opensWithPhrase = /^\p{L}.* /u.test(cells[0].text) && !GLOSS_HEADING.test(cells[0].text);
    const isTitle =
      rows.length > 0 &&
      (isHeader(rows[0]) ? isProse || opensWithPhrase : isProse && stopsShort(cells, rows));
    return (filled.length > 1 || isRow(cells) || cells[0].text === '') && !isTitle;
  });
  return first < 0 ? all.length : first;
}

/** A header may lack its cell over the glosses: R saves none over the names of the rows, and editors drop a last tab. */
export function withCorner([top, ...rows]: readonly Token[][]): Token[][] {
  const lacksOne =
    rows.length > 1 && rows.every((cells) => cells.length === top.length + 1 && cells.at(-1)!.text);
  if (!lacksOne) return [top, ...rows];
  const areGlossesLast =
    !holdsGlosses(rows, 0) &&
    (holdsGlosses(rows, top.length) || unrelatedColumn(rows, range(top.length + 1)) === top.length);
  return [
    areGlossesLast
      ? [...top, { text: '', span: endOf(top.at(-1)!.span) }]
      : [{ text: '', span: startOf(top[0].span.line) }, ...top],
    ...rows,
  ];
}

/** Whether the row under the header is its second half. Short words are forms, unless a heading stands over several of them. */
function continuesHeader(top: RowCells, second: RowCells, findings: Finding[]): boolean {
  if (!GLOSS_HEADING.test(second[0].text) || !isHeader(second)) return false;
  const isShared = top.some(
    ({ text }, c) => c > 1 && second[c].text !== '' && ['', top[c - 1].text].includes(text),
  );
  const continues = isShared || !second.slice(1).every(isShortWord);
  findings.push(
    readAs(
      filledIn(second)[0].span,
      continues
        ? 'This row is read as the second half of the header. If it has forms, give it a gloss in quotes.'
        : 'This row is read as forms. If it belongs to the header, join it to the row above.',
    ),
  );
  return continues;
}

/** Merges a header of two rows into one. An upper heading also covers the empty cells to its right. */
function merged(upper: RowCells, lower: RowCells): Token[] {
  return lower.map((cell, c) => {
    const above = upper.slice(Math.min(c, 1), c + 1).findLast(({ text }) => text);
    const isAlone = c === 0 || !above || GLOSS_HEADING.test(cell.text) || NOTE_HEADING.test(cell.text);
    return isAlone ? (cell.text ? cell : upper[c]) : { ...cell, text: `${above.text} ${cell.text}` };
  });
}

/** Whether the first row is the header. Where it is a guess either way, a note says so. */
function startsWithHeader([top, ...rows]: readonly RowCells[], findings: Finding[]): boolean {
  const columns = range(top.length);
  const filled = columns.filter((c) => rows.length === 0 || rows.some((cells) => cells[c].text));
  const unquoted = filled.filter((c) => rows.length === 0 || !holdsGlosses(rows, c));
  const stray = unquoted.length === filled.length ? unrelatedColumn(rows, filled) : undefined;
  const forms = unquoted.filter((c) => c !== stray);
  const labels = forms.filter((c, i) => isLabel(top[c].text) || isQuoted(top[c]) || top[c].text === ROMAN[i]);
  const isNamed = 2 * labels.length > forms.length || forms.some((c) => namesAffix(top[c].text));
  const isFormlike = !isNamed && (areRelated(top, forms) || forms.some((c) => IPA_LETTER.test(top[c].text)));
  const hasCorner = top.some(({ text }, c) =>
    filled.includes(c) && !forms.includes(c) && c !== stray
      ? text === '' || !GLOSS.test(text)
      : GLOSS_HEADING.test(text) && (text !== '' || c === 0 || c === stray),
  );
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
  headings: RowCells,
  rows: readonly RowCells[],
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
  // Numbers and empty columns leave room for a column of bare glosses.
  const leavesRoom = (c: number): boolean =>
    textsIn(c).every((cell) => (c > 0 && cell === '') || /^[(\d.)]+$/.test(cell));
  if (!marked.every(leavesRoom)) return marked;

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
export function paradigmLayoutOf(
  all: readonly RowCells[],
  isRuled: boolean,
  findings: Finding[],
): ParadigmLayout {
  const [top, second] = all;
  // A heading may be a gloss too, such as 'my', but it has forms under it.
  const isOverForms = (c: number): boolean =>
    c > 0 && !holdsGlosses(all.slice(1), c) && !all.slice(1).some((cells) => isQuoted(cells[c]));
  const isData = top.some((cell, c) => cell.text === '?' || (isQuoted(cell) && !isOverForms(c)));
  const hasHeader = !isData && (isRuled || startsWithHeader(all, findings));
  const isDouble = hasHeader && all.length > 2 && continuesHeader(top, second, findings);
  const header = hasHeader ? (isDouble ? merged(top, second) : top) : undefined;
  const rows = all.slice(Number(hasHeader) + Number(isDouble));
  const headings = header ?? top.map((cell) => ({ ...cell, text: '?' }));
  for (const { text, span } of headings)
    if (NOTE_HEADING.test(text)) findings.push(readAs(span, `The column ${quoted(text)} is set aside.`));
  const isUsed = (c: number): boolean =>
    hasHeader || rows.some((cells) => filledIn(cells.slice(c)).length > 0);
  const columns = range(top.length).filter((c) => isUsed(c) && !NOTE_HEADING.test(headings[c].text));
  const glosses = rows.length > 0 ? glossesIn(headings, rows, columns, findings) : [];
  return { header, rows, glosses, forms: columns.filter((c) => !glosses.includes(c)) };
}
