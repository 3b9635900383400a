import type { IsOnset } from './division';

export type Weight = 'L' | 'H' | 'S';

export interface Syllable {
  readonly letters: string;
  readonly weight: Weight;
  readonly stress: '' | '1' | '2';
  /** Its vowels and final consonants, as in VVC, where the word is in plain IPA. */
  readonly rhyme?: string;
  /** The number of its foot, if the word is typed with feet. */
  readonly foot?: number;
}

/** The weights of rhymes. One that ends in # is that of a last syllable, and one that is not listed is light. */
export type WeightRules = ReadonlyMap<string, Weight>;

export function weightsOf(rhymes: readonly string[], rules: WeightRules | undefined): Weight[] {
  return rhymes.map(
    (rhyme, i) => (i === rhymes.length - 1 ? rules?.get(`${rhyme}#`) : undefined) ?? rules?.get(rhyme) ?? 'L',
  );
}

/** What it takes to read the printed words of a list. */
export interface Syllabification {
  readonly weightRules?: WeightRules;
  /** Whether a cluster is an onset, as far as the list's words show. */
  readonly isOnset?: IsOnset;
}

/** A word's syllables, or the message that says why it has none. */
export type SyllablesOrError = readonly Syllable[] | string;
