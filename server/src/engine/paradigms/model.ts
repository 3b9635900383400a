import type { Segment } from '../phonology/features/segment';
import type { Language } from '../phonology/language';

/** Segments as a string: each is the character whose code is its place in the inventory. */
export type Phones = string;

/** A prefix, a stem and a suffix. */
export type Parts = readonly [Phones, Phones, Phones];
export const STEM = 1;

/** An underlying form for each morpheme: the stems, and then each column's prefix and suffix. */
export type Lexicon = readonly Phones[];

export interface Cell {
  readonly row: number;
  readonly column: number;
}

export interface WordForm extends Cell {
  readonly phones: Phones;
  /** Where the user has put a boundary. */
  readonly cuts: readonly number[];
  /** Where its syllables begin after the first, if it is typed with dots. */
  readonly dots?: readonly number[];
  readonly prosody?: Prosody;
}

/** By segment: its marks of stress and tone. */
export type Prosody = readonly string[];

/** For each syllable after the first: the places where it may begin, the earliest first. */
export type Starts = readonly (readonly number[])[];

export interface Paradigms {
  /** Its mappings are not used, since the inputs are yet to be found. */
  readonly language: Language;
  /** The language's segments, and then their partners. */
  readonly inventory: readonly Segment[];
  readonly rows: number;
  readonly columns: number;
  readonly forms: readonly WordForm[];
  /** The cells that ask for a prediction. */
  readonly questions: readonly Cell[];
  /** By morpheme: the underlying forms that the user has fixed. */
  readonly fixed: ReadonlyMap<number, Phones>;
  /** The same for their marks, where they are typed with any. */
  readonly fixedProsody: ReadonlyMap<number, Prosody>;
}

/** No segment: what a deleted one becomes, and what an inserted one comes from. */
export const NOTHING = -1;

/** One step of the correspondence between an input and its output. */
export type Link = readonly [from: number, to: number];

export const isUnfaithful = ([from, to]: Link): boolean => from !== to;

/** Links with how many segments have been read and written before each. */
export function placed(
  links: readonly Link[],
): { from: number; to: number; read: number; written: number }[] {
  let [read, written] = [0, 0];
  return links.map(([from, to]) => ({
    from,
    to,
    read: from === NOTHING ? read : read++,
    written: to === NOTHING ? written : written++,
  }));
}

/** A form with its input, and how the two correspond. */
export interface Reading {
  readonly form: WordForm;
  readonly input: Parts;
  readonly links: readonly Link[];
}

export function morphemesOf(
  { row, column }: Cell,
  { rows }: Pick<Paradigms, 'rows'>,
): [number, number, number] {
  return [rows + 2 * column, row, rows + 2 * column + 1];
}

export function inputOf(cell: Cell, lexicon: Lexicon, paradigms: Paradigms): Parts {
  const [prefix, stem, suffix] = morphemesOf(cell, paradigms);
  return [lexicon[prefix], lexicon[stem], lexicon[suffix]];
}

/** Whether the table tells anything of a cell's stem and of its affixes. */
export function isAnswerable(cell: Cell, paradigms: Paradigms): boolean {
  const { forms, fixed } = paradigms;
  const [prefix, stem, suffix] = morphemesOf(cell, paradigms);
  return (
    (fixed.has(stem) || forms.some(({ row }) => row === cell.row)) &&
    (fixed.has(prefix) || fixed.has(suffix) || forms.some(({ column }) => column === cell.column))
  );
}

export const codesOf = (phones: Phones): number[] => Array.from(phones, (phone) => phone.charCodeAt(0));

export const phonesOf = (codes: readonly number[]): Phones =>
  String.fromCharCode(...codes.filter((code) => code !== NOTHING));

/** What the search for underlying forms needs to know of a grammar. */
export interface Grammar {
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
