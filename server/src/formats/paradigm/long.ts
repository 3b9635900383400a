/** Tables with one form a row, as Paralex and UniMorph have them. */
import { cached, groupBy, minBy, range } from '../../engine/lists';
import { readAs, readAsAll, syntax, type Finding } from '../finding';
import { endOf, keyOf, listed, quoted, type Token } from '../text';
import { GLOSS_HEADING, isLabel, namesInflection, NOTE_HEADING } from './headings';
import { areRelated, type RowCells } from './resemblance';

/** The columns of the lexeme, the inflection and the form. */
export interface LongLayout {
  readonly lexeme: number;
  readonly inflection: number;
  readonly form: number;
  readonly hasHeader: boolean;
}

const NO_COLUMN = -1;
/** A column repeats itself if at most this share of its cells are distinct. */
const MOST_DISTINCT = 0.7;

/** The headings of each column. If a table has several, the one that is listed first is taken. */
const HEADINGS = {
  lexeme: [/^(lexeme|lemma)([_ ]?id)?$/i, /^(stem|root|word|gloss|meaning)$/i],
  inflection: [/^cell([_ ]?id)?$/i, /^(features?|feats|tags?|msd|inflection|slot)$/i],
  form: [/^phon[_ ]?form$/i, /^(ipa|transcription)$/i, /^(word|inflected)?[_ ]?form$/i, /^orth[_ ]?form$/i],
};

function byHeader([header, ...rows]: readonly RowCells[]): LongLayout | undefined {
  const isFilled = (column: number): boolean =>
    rows.length === 0 || rows.some((cells) => cells[column]?.text);
  const [lexeme = NO_COLUMN, inflection, form] = [HEADINGS.lexeme, HEADINGS.inflection, HEADINGS.form].map(
    (patterns) =>
      patterns
        .map((pattern) => header.findIndex(({ text }, column) => pattern.test(text) && isFilled(column)))
        .find((column) => column >= 0),
  );
  const hasNoOther = header.every(
    (_, column) => column === inflection || column === form || !isFilled(column),
  );
  return (lexeme === NO_COLUMN && !hasNoOther) || inflection === undefined || form === undefined
    ? undefined
    : { lexeme, inflection, form, hasHeader: true };
}

/** Whether a header is that of a table with a stem a row. */
function isWide(header: RowCells): boolean {
  const names = header.filter(({ text }) => namesInflection(text) && !/form$/i.test(text));
  return names.length > 1 || header.slice(0, 3).some(({ text }) => NOTE_HEADING.test(text));
}

/** Guesses the layout without known headings: the first column repeats its words, and the second or third its inflections. */
function byRepeats(all: readonly RowCells[]): LongLayout | undefined {
  const [top, ...rows] = all;
  const share = (...columns: number[]): number =>
    new Set(all.map((cells) => columns.map((column) => cells[column]?.text).join('\t'))).size / all.length;
  const isLabelled = (column: number): boolean => rows.every((cells) => isLabel(cells[column]?.text ?? ''));
  const isUnique = (column: number): boolean =>
    rows.every((cells) => cells[column]?.text !== top[column].text);
  const most = (holds: (cells: RowCells) => boolean): boolean => 2 * rows.filter(holds).length > rows.length;
  if (top.length < 3 || !rows[0]?.[0].text || share(0) > MOST_DISTINCT) return undefined;
  const inflection = minBy([2, 1], (column) => share(column) - Number(isLabelled(column)))!;
  const isNamed = most((cells) => namesInflection(cells[inflection]?.text ?? ''));
  // Unknown codes could also be pages or classes, so they count as inflections only if no further column would be dropped.
  const isCoded = (): boolean =>
    share(inflection) <= MOST_DISTINCT &&
    !GLOSS_HEADING.test(top[inflection].text) &&
    rows.every((cells) => cells.slice(3).every(({ text }) => !text)) &&
    !most((cells) => areRelated(cells, [1, 2]));
  const isLong =
    share(0, inflection) > 0.8 &&
    !(isUnique(inflection) && isWide(top)) &&
    ((isNamed && isLabelled(inflection)) || isCoded());
  return isLong
    ? { lexeme: 0, inflection, form: 3 - inflection, hasHeader: isUnique(0) && isUnique(inflection) }
    : undefined;
}

export const longLayoutOf = (all: readonly RowCells[]): LongLayout | undefined =>
  byHeader(all) ?? byRepeats(all);

/** Says what was guessed, and which columns are not read. */
function notesOn(all: readonly RowCells[], { lexeme, inflection, form, hasHeader }: LongLayout): Finding[] {
  const [top] = all;
  const nameOf = (c: number): string => (hasHeader && top[c]?.text ? quoted(top[c].text) : `column ${c + 1}`);
  const others = range(Math.max(...all.map(({ length }) => length))).filter(
    (c) => ![lexeme, inflection, form].includes(c) && all.some((cells) => cells[c]?.text),
  );
  const guess = `Each row ${hasHeader ? 'under this header ' : ''}is read as one form: its lexeme in column 1, its inflection in column ${inflection + 1}, and its sounds in column ${form + 1}.`;
  const aside = `The forms are read from ${nameOf(form)}, and ${listed(others.map(nameOf))} ${others.length > 1 ? 'are' : 'is'} set aside.`;
  return [
    ...(byHeader(all) ? [] : [readAs(top[0].span, guess)]),
    ...(others.length > 0 ? [readAs((top[others[0]] ?? top[0]).span, aside)] : []),
  ];
}

/**
 * Pivots a table to one lexeme a row, under a header. A second form for one cell starts a row of its own.
 * @param nameOf the name by which a lexeme or an inflection is identified.
 */
export function pivoted(
  all: readonly RowCells[],
  layout: LongLayout,
  nameOf: (cell: Token) => string,
  findings: Finding[],
): Token[][] {
  const { lexeme, inflection, form, hasHeader } = layout;
  const blankAfter = ({ span }: Token): Token => ({ text: '', span: endOf(span) });
  if (lexeme === NO_COLUMN) {
    const message = 'With one form a row, a column “lexeme” has to say which forms belong together.';
    findings.push(syntax(all[0][0].span, message));
    return [[blankAfter(all[0][0])]];
  }
  let above: Token | undefined;
  const entries = all.slice(Number(hasHeader)).map((cells) => {
    const [own, heading, word] = [lexeme, inflection, form].map((c) => cells[c] ?? blankAfter(cells.at(-1)!));
    // A sheet may name a lexeme only in its first row.
    above = own.text ? own : (above ?? own);
    return { label: above, heading, word };
  });
  const inflectionIn = (heading: Token): string =>
    nameOf(heading).normalize('NFKC').toLowerCase().replace(/\.$/, '');
  // Any one of a lexeme's or an inflection's rows may give its underlying form, so a cell with slashes is preferred.
  const fullest = (cells: readonly Token[]): Token =>
    cells.find(({ text }) => text.includes('/')) ?? cells[0];
  const inflections = groupBy(
    entries.map(({ heading }) => heading),
    inflectionIn,
  );
  const names = [...inflections.keys()];
  const variants: Token[] = [];
  const rows = [...groupBy(entries, ({ label }) => keyOf(nameOf(label))).values()].flatMap((own) => {
    const byCell = new Map<string, Token[]>();
    for (const { heading, word } of own) {
      const words = cached(byCell, inflectionIn(heading), () => []);
      if (word.text && words.every(({ text }) => text !== word.text) && words.push(word) > 1)
        variants.push(word);
    }
    const label = fullest(own.map((each) => each.label));
    const depth = Math.max(1, ...[...byCell.values()].map(({ length }) => length));
    return Array.from({ length: depth }, (_, row) => [
      label,
      ...names.map((name) => byCell.get(name)?.[row] ?? blankAfter(label)),
    ]);
  });

  findings.push(
    ...notesOn(all, layout),
    ...readAsAll(
      variants.map(({ span }) => span),
      'This lexeme has a form for this inflection already, so the variant gets a row and a stem of its own.',
    ),
  );
  return [[blankAfter(all[0][0]), ...[...inflections.values()].map(fullest)], ...rows];
}
