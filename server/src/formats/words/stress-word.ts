import { quoted } from '../text';
import { readIpaWord } from './ipa-word';
import type { WeightRules, Reading, Syllable, Weight } from './syllable';

/** Reads `ma2L.caL.ro1L.nieL`, `[L2 L L1 L]` or, with weight rules, `ˌma.kaˈro.ni`. Where sources differ, `doubts` gets how it was read. */
export function readSyllables(text: string, rules?: WeightRules, doubts: string[] = []): Reading {
  const bare = text.replace(/^\[(.*)\]$/, '$1').trim();
  if (/^(?:[LHS][12]?\s*)+$/.test(bare)) {
    return [...bare.matchAll(/([LHS])([12]?)/g)].map(
      ([, weight, stress]) => ({ letters: '', weight, stress }) as Syllable,
    );
  }
  if (/\s/.test(bare))
    return `${quoted(text)} has a space in it. A line holds one word, with dots between its syllables, and may end in its frequency.`;
  if (rules) return readIpaWord(bare, rules, doubts);
  const syllables = bare.split('.').map(readMarkedSyllable);
  return syllables.find((syllable) => typeof syllable === 'string') ?? (syllables as Syllable[]);
}

export const USUAL_WEIGHTS = 'heavy = VV, VC; superheavy = VVC, VCC';

function readMarkedSyllable(text: string): Syllable | string {
  const [, letters, stress, weight] = /^(.*?)([12]?)([LHS])$/.exec(text) ?? [];
  if (/[ˈˌ]/.test(text) && !weight)
    return `For words in plain IPA, add a line such as: weights: ${USUAL_WEIGHTS}`;
  if (/[LHS][12]$/.test(text)) return `In ${quoted(text)}, the stress goes before the weight, as in ta1L.`;
  if (!weight) return `The syllable ${quoted(text)} must end in its weight: a capital L, H or S.`;
  if (/[12][LHS]|\d$/.test(letters))
    return `${quoted(text)} is not one syllable with one stress (1 or 2). Is a dot missing?`;
  return { letters, weight, stress } as Syllable;
}

/** Reads `heavy = VV, VC; superheavy = VVC, VCC`, or says why it cannot. */
export function readWeightRules(text: string): WeightRules | string {
  const rules = new Map<string, Weight>();
  for (const part of text.split(';').filter((each) => each.trim() !== '')) {
    const [, name, list] = /^\s*(heavy|superheavy)\s*=(.*)$/i.exec(part) ?? [];
    if (!name) return 'Write the weights as: heavy = VV, VC; superheavy = VVC, VCC';
    for (const rhyme of list.toUpperCase().match(/[^\s,]+/g) ?? []) {
      if (!/^V+C*$/.test(rhyme))
        return `${quoted(rhyme)} is no rhyme. A rhyme is V's and then C's, as in VVC; onsets do not count.`;
      if (rules.has(rhyme)) return `The rhyme ${rhyme} is listed twice.`;
      rules.set(rhyme, name.toLowerCase() === 'heavy' ? 'H' : 'S');
    }
  }
  return rules;
}

export function writeWeightRules(rules: WeightRules): string {
  const rhymes = (weight: Weight): string =>
    [...rules.keys()].filter((rhyme) => rules.get(rhyme) === weight).join(', ');
  return `heavy = ${rhymes('H')}${rhymes('S') && `; superheavy = ${rhymes('S')}`}`;
}

/** The word as the stress grammar reads it: LLH. */
export function inputOf(syllables: readonly Syllable[]): string {
  return syllables.map(({ weight }) => weight).join('');
}

/** The word as the stress grammar writes it: L2 L H1. */
export function overtOf(syllables: readonly Syllable[], withSecondary = true): string {
  return syllables
    .map(({ weight, stress }) => weight + (withSecondary || stress === '1' ? stress : ''))
    .join(' ');
}

export function writeSyllables(syllables: readonly Syllable[]): string {
  if (syllables.every(({ letters }) => letters === '')) return `[${overtOf(syllables)}]`;
  return syllables.map(({ letters, stress, weight }) => letters + stress + weight).join('.');
}
