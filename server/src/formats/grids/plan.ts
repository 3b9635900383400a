import { range } from '../../engine/lists';
import { readAs, syntax, type Finding } from '../finding';
import { isSlashed } from '../notation/forms';
import {
  headsDesign,
  headsNotes,
  holdsResults,
  looksLikeConstraint,
  mayHeadFrequencies,
  mayHeadResults,
  reserved,
  sampleOf,
} from '../notation/headings';
import { isCount } from '../notation/marks';
import { hasSign, readVerdict } from '../notation/signs';
import type { Conventions } from '../sheet/row-reader';
import type { Column } from '../sheet/sheet';
import { quoted, type Token } from '../text';
import { type GridBlock } from './blocks';
import { BlockColumns } from './columns';
import { formColumnsOf, type FormColumns } from './lead';
import { winnersOf } from './winners';

/** What each column of a block holds. */
export interface ColumnPlan extends FormColumns {
  /** For each column: its constraint's name, or else what it holds. */
  readonly kinds: readonly (Token | Exclude<Column, number>)[];
  readonly conventions: Conventions;
}

/** Decides what each column holds, and reports what it guessed or set aside. Undefined if the layout is unclear. */
export function planOf(block: GridBlock, columns: BlockColumns, findings: Finding[]): ColumnPlan | undefined {
  const lead = formColumnsOf(columns, block.caption);
  if (!lead) return undefined;
  const { input, candidate, overt } = lead;
  const { headings } = columns;
  const last = Math.max(candidate, overt ?? 0, typeof input === 'number' ? input : 0);
  // Where the forms stand last, the constraints stand before them.
  const isLeading = (i: number): boolean => i < last && last + 1 < headings.length;
  const isFiller = (i: number): boolean =>
    isLeading(i)
      ? columns.holdsMargins(i) || !columns.some(i)
      : columns.heading(i) === '' && !columns.some(i);
  const others = range(headings.length).filter((i) => ![candidate, input, overt].includes(i));
  const signed = [candidate, ...others.filter((i) => isLeading(i) && isFiller(i))].some((i) =>
    columns.some(i, hasSign),
  );
  const open = others.filter((i) => !isLeading(i) || !isFiller(i));
  const winners = winnersOf(columns, lead, open, signed, findings);

  const marks = new Set(others.filter((i) => mayHoldMarks(columns, i)));
  const setAside = (i: number, reason: string): 'aside' => {
    const name = columns.heading(i) === '' ? `Column ${i + 1}` : `The column ${quoted(columns.heading(i))}`;
    findings.push(readAs(headings[i].span, `${name} is set aside, since ${reason}.`));
    return 'aside';
  };
  const kindOf = (i: number): ColumnPlan['kinds'][number] => {
    if (i === candidate) return 'candidate';
    if (i === input) return 'aside';
    if (winners.columns.has(i)) return winners.columns.get(i)!;
    if (i === overt || (reserved(columns.heading(i)) === 'overt' && !columns.every(i, isCount)))
      return 'overt';
    if (isFiller(i)) return 'margin';
    if (isLeading(i) && columns.countsRows(i)) return 'aside';
    if (isLeading(i))
      return typeof input === 'number' ? setAside(i, 'it stands before the candidates') : 'margin';
    if (isSlashed(columns.heading(i))) {
      findings.push(
        syntax(headings[i].span, 'Two tableaux stand side by side here. Put one below the other.'),
      );
      return 'aside';
    }
    if (headsDesign(columns.heading(i)) && !columns.holdsStars(i))
      return setAside(i, 'it seems to describe an experiment. If it is a constraint, rename it');
    if (holdsNotes(columns, i)) return setAside(i, 'it holds words, and no violations');
    if (!isResult(block, columns, i, marks)) return headings[i];
    return setAside(
      i,
      'it seems to hold harmonies, probabilities or counts of tokens. If it is a constraint, rename it',
    );
  };
  const kinds = range(Math.max(headings.length, last + 1)).map(kindOf);
  if (!kinds.some((kind) => typeof kind === 'object')) return undefined;
  // Where a column tells the winners, (a) and a. are more likely a foot and a syllable than labels.
  const plainNames = winners.columns.size > 0 && !signed;
  return { ...lead, kinds, conventions: { tokens: winners.tokens, plainNames } };
}

function holdsNotes(columns: BlockColumns, i: number): boolean {
  const heading = columns.heading(i);
  const isWord = (text: string): boolean =>
    /^[^#].*\p{L}{2}/u.test(text) && readVerdict(text) === undefined && !/^NaN$/i.test(text);
  const differ = columns.some(i, (text) => text !== columns.rows[0].text(i));
  return headsNotes(heading)
    ? !columns.some(i, isCount) || columns.holdsText(i)
    : !looksLikeConstraint(heading) && differ && columns.rows.every((row) => isWord(row.text(i)));
}

function mayHoldMarks(columns: BlockColumns, i: number): boolean {
  const heading = columns.heading(i);
  return heading !== '' && !mayHeadResults(heading) && !mayHeadFrequencies(heading) && !columns.holdsText(i);
}

function isResult(
  { numbers, abbreviations }: GridBlock,
  columns: BlockColumns,
  i: number,
  marks: ReadonlySet<number>,
): boolean {
  const heading = columns.heading(i);
  if (!mayHeadResults(heading)) return false;
  if (numbers && !columns.holdsStars(i)) return numbers.text(i - columns.shift) === '';
  const cells = columns.rows.map(({ texts }) => sampleOf(texts, i, (c) => marks.has(c)));
  const likelihood = holdsResults(heading, columns.heading(i - 1), cells);
  // OTSoft's second row of names says that it is a constraint.
  return likelihood === 'surely' || (likelihood === 'perhaps' && !abbreviations?.text(i - columns.shift));
}
