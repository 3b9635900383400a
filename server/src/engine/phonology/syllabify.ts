/** The one rule that divides a form into syllables: a consonant before a vowel is its onset, and so is a cluster that the language allows. */
import { range } from '../lists';

/**
 * For each nucleus after the first, the places where its syllable may begin, from the longest onset to the shortest.
 * @param nuclei their places in the form.
 * @param isOnset whether the two or more consonants between two places may open a syllable.
 */
export function syllableStarts(
  nuclei: readonly number[],
  isOnset: (from: number, to: number) => boolean,
): number[][] {
  return nuclei.slice(1).map((nucleus, n) => {
    const consonants = range(nucleus - nuclei[n] - 1).map((i) => nuclei[n] + 1 + i);
    const starts = consonants.filter((at) => at === nucleus - 1 || isOnset(at, nucleus));
    return starts.length > 0 ? starts : [nucleus];
  });
}

/** The consonants before the first nucleus. Those of a word show that the language allows such an onset. */
export const firstOnset = <T>(sounds: readonly T[], isNucleus: (sound: T) => boolean): T[] =>
  sounds.slice(0, Math.max(0, sounds.findIndex(isNucleus)));
