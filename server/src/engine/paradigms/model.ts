import { NO_SEGMENT, type CodedLink, type Parts, type Phones, type Starts } from '../induction/space/phones';
import type { Segment } from '../phonology/features/segment';
import type { Language } from '../phonology/language';

/** An underlying form for each morpheme: the stems, and then each column's prefix and suffix. */
export type Lexicon = readonly Phones[];

export interface ParadigmCell {
  readonly row: number;
  readonly column: number;
}

export interface WordForm extends ParadigmCell {
  readonly phones: Phones;
  /** Where the user has put a boundary. */
  readonly cuts: readonly number[];
  /** Where its syllables begin after the first, if it is typed with dots. */
  readonly dots?: readonly number[];
  readonly prosody?: Prosody;
}

/** By segment: its marks of stress and tone. */
export type Prosody = readonly string[];

export interface Paradigms {
  /** Its mappings are not used, since the inputs are yet to be found. */
  readonly language: Language;
  /** The language's segments, and then their partners. */
  readonly inventory: readonly Segment[];
  readonly rows: number;
  readonly columns: number;
  readonly forms: readonly WordForm[];
  /** The cells that ask for a prediction. */
  readonly questions: readonly ParadigmCell[];
  /** By morpheme: the underlying forms that the user has fixed. */
  readonly fixed: ReadonlyMap<number, Phones>;
  /** The same for their marks, where they are typed with any. */
  readonly fixedProsody: ReadonlyMap<number, Prosody>;
}

/** Links with how many segments have been read and written before each. */
export function placed(
  links: readonly CodedLink[],
): { from: number; to: number; read: number; written: number }[] {
  let [read, written] = [0, 0];
  return links.map(([from, to]) => ({
    from,
    to,
    read: from === NO_SEGMENT ? read : read++,
    written: to === NO_SEGMENT ? written : written++,
  }));
}

/** A form with its input, and how the two correspond. */
export interface AlignedForm {
  readonly form: WordForm;
  readonly input: Parts;
  readonly links: readonly CodedLink[];
}

export function morphemesOf(
  { row, column }: ParadigmCell,
  { rows }: Pick<Paradigms, 'rows'>,
): [number, number, number] {
  return [rows + 2 * column, row, rows + 2 * column + 1];
}

export function inputOf(cell: ParadigmCell, lexicon: Lexicon, paradigms: Paradigms): Parts {
  const [prefix, stem, suffix] = morphemesOf(cell, paradigms);
  return [lexicon[prefix], lexicon[stem], lexicon[suffix]];
}

/** Whether the table tells anything of a cell's stem and of its affixes. */
export function isAnswerable(cell: ParadigmCell, paradigms: Paradigms): boolean {
  const { forms, fixed } = paradigms;
  const [prefix, stem, suffix] = morphemesOf(cell, paradigms);
  return (
    (fixed.has(stem) || forms.some(({ row }) => row === cell.row)) &&
    (fixed.has(prefix) || fixed.has(suffix) || forms.some(({ column }) => column === cell.column))
  );
}

/** What the search for underlying forms needs to know of a grammar. */
export interface LearntGrammar {
  /** Its length, in units of one faithfulness constraint. */
  readonly cost: number;
  readonly unexplained: ReadonlySet<WordForm>;
  /** Whether it has no constraint that was invented, and none that is there for one row. */
  readonly isPlain: boolean;
  outputOf(input: Parts): Phones | undefined;
  /** How it divides that output, if its constraints can choose among the usual divisions. */
  startsOf?(input: Parts, output: Phones): Starts;
}

/** What it costs to leave one form unexplained, and to store one segment of the lexicon. */
export const UNEXPLAINED = 13;
const SEGMENT = 1.1;

/** How much there is to store: the segments, and one more for each morpheme that has any. */
export const lengthOf = (morphemes: readonly Phones[]): number =>
  morphemes.reduce((total, { length }) => total + length + Math.sign(length), 0);

export const costOfLexicon = (lexicon: Lexicon): number => SEGMENT * lengthOf(lexicon);

/** Whether a form has no dots, or has them at the only places where its syllables can begin. */
export const isDividedAt = ({ dots }: WordForm, starts: () => Starts): boolean =>
  !dots || starts().map(String).join(' ') === dots.join(' ');
