export type Weight = 'L' | 'H' | 'S';

export interface Syllable {
  readonly letters: string;
  readonly weight: Weight;
  readonly stress: '' | '1' | '2';
  /** Its vowels and final consonants, as in VVC, where the word is in plain IPA. */
  readonly rhyme?: string;
}

/** The weight of each rhyme that is not light. */
export type WeightRules = ReadonlyMap<string, Weight>;

/** A word's syllables, or the message that says why it has none. */
export type Reading = readonly Syllable[] | string;
