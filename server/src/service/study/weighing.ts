/** The usual definitions of syllable weight, and a word list under each. */
import type { WordList } from '../../formats/words/read';
import { reweighed, stressInputOf } from '../../formats/words/stress-word';
import type { Weight, WeightRules } from '../../formats/words/syllable';
import { heardAs } from '../../formats/words/word';

const long = (rhyme: string): boolean => rhyme.includes('VV');
const closed = (rhyme: string): boolean => rhyme.includes('C');

/** A definition names these even where no word has them yet, so that it stays right as the list grows. */
const USUAL_RHYMES = ['VV', 'VC', 'VVC', 'VCC'];

const DEFINITIONS: Record<string, (rhyme: string, isLast: boolean) => Weight> = {
  'no weight distinction': () => 'L',
  'long vowels are heavy': (rhyme) => (long(rhyme) ? 'H' : 'L'),
  'closed syllables are heavy': (rhyme) => (closed(rhyme) ? 'H' : 'L'),
  'long vowels and closed syllables are heavy': (rhyme) => (rhyme.length > 1 ? 'H' : 'L'),
  'two moras are heavy, three superheavy': (rhyme) => (rhyme.length > 2 ? 'S' : rhyme.length > 1 ? 'H' : 'L'),
  'closed syllables are heavy, three moras superheavy': (rhyme) =>
    !closed(rhyme) ? 'L' : rhyme.length > 2 ? 'S' : 'H',
  'two moras are heavy, and a last consonant is none': (rhyme, isLast) =>
    rhyme.length - Number(isLast && closed(rhyme)) > 1 ? 'H' : 'L',
};

export const hasRhymes = ({ words }: WordList): boolean =>
  words.some(({ syllables }) => syllables?.[0].rhyme);

/** Each definition by its name, as rules for the rhymes of a list. */
export function usualWeights({ words }: WordList): [name: string, rules: WeightRules][] {
  const own = words.flatMap(({ syllables = [] }) => syllables.flatMap(({ rhyme }) => rhyme ?? []));
  const rhymes = [...new Set([...USUAL_RHYMES, ...own])].sort((a, b) => a.length - b.length);
  return Object.entries(DEFINITIONS).map(([name, weigh]) => {
    const rules = new Map<string, Weight>();
    for (const rhyme of rhymes) {
      const [usual, last] = [weigh(rhyme, false), weigh(rhyme, true)];
      if (usual !== 'L') rules.set(rhyme, usual);
      if (last !== usual) rules.set(`${rhyme}#`, last);
    }
    return [name, rules];
  });
}

export function underWeights(list: WordList, rules: WeightRules): WordList {
  const words = list.words.map((word) => {
    const syllables = word.syllables && reweighed(word.syllables, rules);
    if (!syllables) return word;
    return {
      ...word,
      ...(word.overt ? heardAs(syllables, list) : { syllables, input: stressInputOf(syllables) }),
    };
  });
  return { ...list, words };
}
