/** From a printed word to its syllables. */
import { chartLetters } from '../../engine/phonology/features/chart';
import { isNucleus, soundsOf, VOWEL, VOWELS } from './phones';

/** Cuts a word at its dots and stress marks. A mark right at the vowel belongs before that vowel's onset. */
export function cut(word: string, doubts: string[]): string[] {
  const parts: string[] = [];
  for (const dotted of word.split('.')) {
    const pieces = dotted.split(/(?=[ˈˌ])/);
    pieces.forEach((piece, i) => {
      const before = i > 0 ? soundsOf(parts.at(-1)!) : [];
      if (before.length === 0 || !/^[ˈˌ]/.test(piece)) return void parts.push(piece);
      const previous = parts.at(-1)!;
      const isOnsetAlone = !before.some(isNucleus) && !/^[ˈˌ]/.test(previous);
      const lendsOnset =
        isNucleus(soundsOf(piece.slice(1))[0] ?? '') &&
        !VOWEL.test(before.at(-1)!) &&
        !isNucleus(before.at(-1)!);
      if (!isOnsetAlone && !lendsOnset) return void parts.push(piece);
      let from = 0;
      if (!isOnsetAlone) {
        from = previous.length;
        while (soundsOf(previous.slice(0, from - 1)).length >= before.length) from--;
        from--;
        doubts.push(
          'A stress mark right before a vowel takes one consonant with it, as the onset. To divide the word otherwise, put in the dots.',
        );
      }
      parts.splice(
        -1,
        1,
        ...(from > 0 ? [previous.slice(0, from)] : []),
        piece[0] + previous.slice(from) + piece.slice(1),
      );
    });
  }
  return parts;
}

const LETTER = new RegExp(
  String.raw`(?:t[ʃɕʂ]|d[ʒʑʐ]|ʈʂ|ɖʐ|[^\P{L}\p{Lm}]|[?7])(?:[\u0361\u035c][^\p{M}${VOWELS}]|[\p{M}\p{Lm}:꞉∶：](?<![ˈˌ]))*`,
  'giu',
);

interface Letter {
  readonly sound: string;
  readonly at: number;
  readonly isVowel: boolean;
}

/** @param text with its diacritics apart from their letters. */
function lettersIn(text: string): Letter[] {
  const found = [...text.matchAll(LETTER)].map(({ 0: sound, index }) => ({
    sound: sound.toLowerCase(),
    at: index,
  }));
  return found.map(({ sound, at }, i) => {
    const next = found[i + 1]?.sound ?? '';
    const isGlide = sound === 'y' && next[0] !== 'y' && VOWEL.test(next);
    return { sound, at, isVowel: isNucleus(sound) && !isGlide };
  });
}

const spelled = (letters: readonly Letter[]): string => letters.map(({ sound }) => sound).join(' ');

const isApproximant = ({ sound }: Letter): boolean =>
  chartLetters().get(sound[0])?.features.get('approximant') === '+';

/** Whether consonants end in a liquid or a glide, and start in neither. */
const rises = (cluster: readonly Letter[]): boolean =>
  cluster.length > 1 && isApproximant(cluster.at(-1)!) && !isApproximant(cluster[0]);

/** The clusters that may open a syllable inside a word: those of rising sonority that start a word, or follow a dot or a stress mark. */
export function onsetsIn(words: readonly string[]): Set<string> {
  const starts = new Set(words.flatMap((word) => word.normalize('NFD').split(/[.ˈˌ(]/)));
  const clusters = [...starts].map((start) => {
    const letters = lettersIn(start);
    return letters.slice(
      0,
      Math.max(
        0,
        letters.findIndex(({ isVowel }) => isVowel),
      ),
    );
  });
  return new Set(clusters.filter(rises).map(spelled));
}

/** Whether some consonants between vowels can all belong to the second. */
export type IsOnset = (cluster: readonly Letter[]) => boolean;

export const among =
  (onsets: () => ReadonlySet<string>): IsOnset =>
  (cluster) =>
    rises(cluster) && onsets().has(spelled(cluster));

/** For a second opinion: what some language takes as an onset, or spells one sound with. */
export const conceivably: IsOnset = (cluster) =>
  cluster.length === 2 && (rises(cluster) || /^(t s|d z|p f|[cksptz] h|n g)$/.test(spelled(cluster)));

const LONGEST_ONSET = 3;

const isAccented = ({ sound }: Letter): boolean => /\u0300|\u0301/.test(sound);

/**
 * Divides a stretch that has no dot in it. Vowels side by side stay together, and σ is a syllable.
 * @param accents whether accents are stresses, of which a syllable has one.
 */
export function divided(stretch: string, isOnset: IsOnset, accents: boolean): string[] {
  const text = stretch.normalize('NFD');
  const letters = lettersIn(text);
  const starts = [0];
  let last = -1;
  let accented: Letter | undefined;
  letters.forEach(({ sound, isVowel }, i) => {
    if (!isVowel) return;
    const isSecondStress = accents && accented && accented.sound !== sound && isAccented(letters[i]);
    if (last >= 0 && (i > last + 1 || sound[0] === 'σ' || isSecondStress)) {
      accented = undefined;
      const between = letters.slice(last + 1, i).slice(-LONGEST_ONSET);
      const onset = between.find((_, c) => c === between.length - 1 || isOnset(between.slice(c)));
      starts.push((onset ?? letters[i]).at);
    }
    last = i;
    if (isAccented(letters[i])) accented = letters[i];
  });
  return starts.length === 1
    ? [stretch]
    : starts.map((start, i) => text.slice(start, starts[i + 1]).normalize());
}

/** A word with its dots, if a cluster such as br then opens a syllable that it would not otherwise. */
export function withRisingOnsets(word: string, isOnset: IsOnset): string {
  const dotted = (test: IsOnset): string =>
    word.replace(/(?:(?![ˈˌ])[\p{L}\p{M}:])+/gu, (stretch) => divided(stretch, test, false).join('.'));
  return dotted(rises) === dotted(isOnset) ? word : dotted(rises);
}

/** A word with a dot between each two different vowels. One that is tied to the next, or is y, ends a diphthong. */
export function withHiatus(word: string): string {
  const text = word.normalize('NFD');
  const cuts = lettersIn(text).flatMap(({ sound, isVowel, at }, i, all) => {
    const before = all[i - 1];
    const isApart = isVowel && before?.isVowel && ![before.sound[0], 'y', 'σ'].includes(sound[0]);
    return isApart &&
      !/[\u0361\u035c]/.test(before.sound) &&
      /^[\p{L}\p{M}:]+$/u.test(text.slice(before.at, at)) &&
      !/[ˈˌ]/.test(text.slice(before.at, at))
      ? at
      : [];
  });
  return cuts.length === 0
    ? word
    : [0, ...cuts]
        .map((from, i) => text.slice(from, cuts[i]))
        .join('.')
        .normalize();
}

/** An acute or a grave accent on a vowel or a syllabic consonant. */
export const ACCENT = new RegExp(
  String.raw`(?<=(?:[${VOWELS}]|[\u0329\u030d])\p{M}{0,4})[\u0301\u0300]`,
  'giu',
);

/** A syllable with a stress mark in place of its accents. */
export function unaccented(syllable: string): string {
  const text = syllable.normalize('NFD');
  const accents = text.match(ACCENT);
  if (!accents) return syllable;
  return (accents.includes('\u0301') ? 'ˈ' : 'ˌ') + text.replace(/^ˌ/, '').replace(ACCENT, '').normalize();
}
