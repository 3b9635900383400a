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

/** @param isRuled whether a line of dashes under the first row makes it the header. */
export function layoutOf(all: readonly Cells[], isRuled: boolean, findings: Finding[]): Layout {
  const [top] = all;
  const columns = range(top.length);
  const isQuoted = (rows: readonly Cells[], c: number): boolean =>
    rows.every((cells) => GLOSS.test(cells[c].text)) && rows.some((cells) => cells[c].text);
  const unquoted = columns.filter((c) => !isQuoted(all.slice(1), c));
  const stray = unquoted.length === columns.length ? unrelatedColumn(all.slice(1), columns) : undefined;
  const likely = unquoted.filter((c) => c !== stray);

  const isData = top.some(({ text }) => text === '?' || (/^['‘“„]/.test(text) && GLOSS.test(text)));
  const isNamed = likely.some((c) => isLabel(top[c].text));
  const isFormlike =
    !isNamed && (areRelated(top, likely) || likely.some((c) => IPA_LETTER.test(top[c].text)));
  const hasCorner = top.some(({ text }, c) => GLOSS_HEADING.test(text) && (text !== '' || c === 0));
  const hasHeader = !isData && (isRuled || hasCorner || !isFormlike);
  if (all.length > 1 && hasHeader && !isRuled && (isFormlike || !(isNamed || hasCorner)))
    findings.push(
      readAs(top[0].span, 'This row is read as the header. If it has forms, put a header above it.'),
    );
  if (!hasHeader && !isData)
    findings.push(readAs(top[0].span, 'This row is read as forms, so the table has no header.'));

  const isDouble = hasHeader && all.length > 2 && isHeader(all[1]);
  const header = hasHeader ? (isDouble ? merged(top, all[1]) : top) : undefined;
  const rows = all.slice(Number(hasHeader) + Number(isDouble));
  const headings = columns.map((c) => header?.[c].text ?? '?');
  const notes = columns.filter((c) => NOTE_HEADING.test(headings[c]));
  for (const c of notes)
    findings.push(readAs(top[c].span, `The column ${quoted(headings[c])} is set aside.`));
  const isGloss = (text: string, c: number): boolean =>
    (GLOSS_HEADING.test(text) && (text !== '' || c === 0) && (c === 0 || !PART_HEADING.test(text))) ||
    rows.every((cells) => GLOSS.test(cells[c].text) && (cells[c].text !== '' || text === ''));
  const glosses = columns.filter((c) => rows.length > 0 && !notes.includes(c) && isGloss(headings[c], c));
  const rest = columns.filter((c) => !glosses.includes(c) && !notes.includes(c));

  for (const c of glosses)
    if (PART_HEADING.test(headings[c]) && rows.some((cells) => !GLOSS.test(cells[c].text)))
      findings.push(
        readAs(
          top[c].span,
          `The column ${quoted(headings[c])} is read as glosses. If it has forms, give it the name of an inflection.`,
        ),
      );
  // Numbers and fixed stems leave room for a column of bare glosses.
  const isGlossed = glosses.some(
    (c) =>
      (header && !/^(#|no\.?|)$/i.test(headings[c])) ||
      rows.some((cells) => /\p{L}/u.test(cells[c].text)) ||
      rows.every((cells) => !cells[c].text),
  );
  const guess = isGlossed ? undefined : unrelatedColumn(rows, rest);
  const bare = guess !== undefined && !namesInflection(headings[guess]) ? [guess] : [];
  for (const c of bare)
    findings.push(
      readAs(
        top[c].span,
        `Column ${c + 1} is read as glosses, since its words are unlike the forms beside them. If it has forms, head it with the name of an inflection, such as “base”.`,
      ),
    );
  if (rows.length > 0 && glosses.length + bare.length === 0)
    findings.push(
      readAs(
        top[0].span,
        'The first column is read as forms. Glosses stand in quotes, or under an empty heading.',
      ),
    );
  return { header, rows, glosses: [...glosses, ...bare], forms: rest.filter((c) => !bare.includes(c)) };
}
