/** From a printed word to the text of each syllable. */
import { chartLetters } from '../../engine/phonology/features/chart';
import { firstOnset, syllableStarts } from '../../engine/phonology/syllabify';
import { isNucleus, phonesIn, type Phone } from '../transcription/phones';
import { ACUTE, GRAVE, VOWELS } from '../transcription/signs';

/** Cuts a text at some offsets, which are counted in its decomposed (NFD) form. */
function cutAt(text: string, places: readonly number[]): string[] {
  if (places.length === 0) return [text];
  return [0, ...places].map((from, i) => text.normalize('NFD').slice(from, places[i]).normalize());
}

/** Cuts a word at its dots and stress marks. A mark right at the vowel belongs before that vowel's onset. */
export function cutAtMarks(word: string, doubts: string[]): string[] {
  return word.split('.').flatMap((dotted) => {
    const [first, ...marked] = dotted.split(/(?=[ˈˌ])/);
    const parts = [first];
    for (const part of marked) {
      const previous = parts.pop()!;
      const before = phonesIn(previous);
      const [mark, rest] = [part[0], part.slice(1)];
      if (before.length > 0 && !before.some(isNucleus) && !/^[ˈˌ]/.test(previous))
        parts.push(mark + previous + rest);
      else if (before.at(-1)?.slots[0] === 'C' && phonesIn(rest)[0]?.isNucleus) {
        const [kept, onset] = cutAt(previous, [before.at(-1)!.from]);
        parts.push(kept, mark + onset + rest);
        doubts.push(
          'A stress mark right before a vowel takes one consonant with it, as the onset. To divide the word otherwise, put in the dots.',
        );
      } else parts.push(previous, part);
    }
    return parts;
  });
}

const keyOf = (cluster: readonly Phone[]): string => cluster.map(({ spelling }) => spelling.key).join(' ');

const isApproximant = ({ spelling }: Phone): boolean =>
  chartLetters().get(spelling.letters[0])?.features.get('approximant') === '+';

/** Whether some consonants between vowels can all belong to the second. */
export type IsOnset = (cluster: readonly Phone[]) => boolean;

/** Whether consonants end in a liquid or a glide, and start in neither. */
const rises: IsOnset = (cluster) =>
  cluster.length > 1 && isApproximant(cluster.at(-1)!) && !isApproximant(cluster[0]);

/** A list's onsets: the clusters of rising sonority that start a word, or follow a dot or a stress mark. They are sought when first needed. */
export function onsetsIn(words: () => readonly string[]): IsOnset {
  let onsets: ReadonlySet<string> | undefined;
  const starts = (): string[] => [...new Set(words().flatMap((word) => word.split(/[.ˈˌ(]/)))];
  return (cluster) =>
    rises(cluster) &&
    (onsets ??= new Set(starts().map((start) => keyOf(firstOnset(phonesIn(start), isNucleus))))).has(
      keyOf(cluster),
    );
}

/** Whether some language could take a cluster as an onset, or spell one sound with it. Used to warn of a doubtful division. */
export const mayBeOnset: IsOnset = (cluster) =>
  cluster.length === 2 && (rises(cluster) || /^(t s|d z|p f|[cksptz] h|n g)$/.test(keyOf(cluster)));

const LONGEST_ONSET = 3;

const isStressed = ({ isNucleus: isVowel, spelling: { accents } }: Phone): boolean =>
  isVowel && (accents.includes(ACUTE) || accents.includes(GRAVE));

/**
 * Divides a stretch that has no dot in it. Vowels side by side stay together, and σ is a syllable.
 * @param accents whether accents are stresses, of which a syllable has one.
 */
export function syllabified(stretch: string, isOnset: IsOnset, accents: boolean): string[] {
  const phones = phonesIn(stretch);
  const starts = syllableStarts(
    phones.flatMap((phone, i) => (phone.isNucleus ? i : [])),
    (from, to) => to - from <= LONGEST_ONSET && isOnset(phones.slice(from, to)),
  );
  const longest = new Set(starts.map(([start]) => start));
  const places: number[] = [];
  let stressed: Phone | undefined;
  phones.forEach((phone, i) => {
    const isSecondStress = accents && stressed && stressed.text !== phone.text && isStressed(phone);
    if (longest.has(i) && (!phone.isNucleus || phone.text[0] === 'σ' || isSecondStress)) {
      places.push(phone.from);
      stressed = undefined;
    }
    if (isStressed(phone)) stressed = phone;
  });
  return cutAt(stretch, places);
}

/** A word with its dots, if a cluster such as br then opens a syllable that it would not otherwise. */
export function withRisingOnsets(word: string, isOnset: IsOnset): string {
  const dotted = (test: IsOnset): string =>
    word.replace(/(?:(?![ˈˌ])[\p{L}\p{M}:])+/gu, (stretch) => syllabified(stretch, test, false).join('.'));
  return dotted(rises) === dotted(isOnset) ? word : dotted(rises);
}

/** A word with a dot between each two different vowels. A y ends a diphthong. */
export function withHiatus(word: string): string {
  const isApart = (before: Phone | undefined, { isNucleus: isVowel, from, text }: Phone): boolean =>
    isVowel && before?.to === from && before.isNucleus && ![before.text[0], 'y', 'σ'].includes(text[0]);
  const places = phonesIn(word).flatMap((phone, i, all) => (isApart(all[i - 1], phone) ? phone.from : []));
  return cutAt(word, places).join('.');
}

/** An acute or a grave accent on a vowel or a syllabic consonant. */
export const ACCENT = new RegExp(
  String.raw`(?<=(?:[${VOWELS}σ]|[\u0329\u030d])\p{M}{0,4})[${ACUTE}${GRAVE}]`,
  'giu',
);

/** A syllable with a stress mark in place of its accents. */
export function unaccented(syllable: string): string {
  const text = syllable.normalize('NFD');
  const accents = text.match(ACCENT);
  if (!accents) return syllable;
  return (accents.includes(ACUTE) ? 'ˈ' : 'ˌ') + text.replace(/^ˌ/, '').replace(ACCENT, '').normalize();
}
