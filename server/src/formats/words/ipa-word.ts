import { quoted } from '../text';
import type { WeightRules, Reading, Syllable } from './syllable';

/** The IPA's vowels, and then the letters that look like them and get typed in their place. */
const VOWELS = 'aeiouyæøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏıᵻᵿǝәεαɩɷаеіо';
const VOWEL = new RegExp(`^[${VOWELS}]`);
/** A letter with its diacritics. A tie bar draws the next consonant in, so that an affricate is one segment. */
const SEGMENT = new RegExp(
  String.raw`[^\P{L}\p{Lm}](?:[\u0361\u035c][^\p{M}${VOWELS}]|[\p{M}\p{Lm}])*`,
  'gu',
);
const TIE = '\u0361';

/** Spellings that all sources mean alike, each with the one that is counted. */
const RESPELLINGS: readonly [RegExp, string][] = [
  [/[:꞉∶：]/g, 'ː'],
  [/(t(?=[ʃɕʂ])|d(?=[ʒʑʐ])|ʈ(?=ʂ)|ɖ(?=ʐ))/g, `$1${TIE}`],
  // A raised glide after a vowel is the second half of a diphthong.
  [new RegExp(String.raw`(?<=[${VOWELS}][\p{M}ː]*)[ⁱᶦᵘᶷᵊᵉᵒᵃʲʷʸᶤᶶ]`, 'gu'), 'i\u032f'],
];

/** A spelling that sources use in two ways. It is worth a word only where the other way gives other weights. */
interface Convention {
  readonly pattern: RegExp;
  readonly taken: string;
  readonly other: string;
  readonly message: string;
}

const CONVENTIONS: readonly Convention[] = [
  {
    pattern: new RegExp(String.raw`([${VOWELS}]\p{M}*?)\u0304(?!\p{M}*ː)`, 'gu'),
    taken: '$1ː',
    other: '$1',
    message: 'A macron is read as length, not as a mid tone. To be sure, write ː or leave it out.',
  },
  {
    pattern: new RegExp(`y(?=[${VOWELS.replace('y', '')}])`, 'g'),
    taken: 'j',
    other: 'y',
    message:
      'Before a vowel, y is read as the glide j. For a diphthong that starts in the vowel y, put a tie bar on it.',
  },
  {
    pattern: new RegExp(String.raw`(?<=[${VOWELS.replace('y', '')}][\p{M}ː]*)y(?![\p{M}ː])`, 'gu'),
    taken: 'y',
    other: 'j',
    message: 'After a vowel, y is read as a vowel. For the glide, write j.',
  },
  {
    pattern: /(t(?=[sɬ])|d(?=[zɮ])|p(?=f)|[cksptz](?=h)|n(?=g))/g,
    taken: '$1',
    other: `$1${TIE}`,
    message:
      'Two letters such as ts, sh or ng are read as two consonants. For one, join them with a tie bar: t͡s.',
  },
  { pattern: /ˑ/g, taken: '', other: 'ː', message: 'A half-long sound is read as short.' },
  { pattern: /[?7]/g, taken: 'ʔ', other: '', message: 'A ? or a 7 is read as the glottal stop ʔ.' },
];

const PRIMARY = /['’‘′ʹ´]/g;
const isNucleus = (segment: string): boolean =>
  /[\u0329\u030d]/.test(segment) || (VOWEL.test(segment) && !/[\u032f\u0311]/.test(segment));
const segmentsOf = (sounds: string): string[] => sounds.match(SEGMENT) ?? [];

/** A syllable's sounds in one spelling, with one convention turned the other way if it is given. */
function soundsOf(letters: string, flipped?: Convention): string[] {
  const plain = RESPELLINGS.reduce(
    (text, [from, to]) => text.replace(from, to),
    letters.normalize('NFD').toLowerCase(),
  );
  return segmentsOf(
    CONVENTIONS.reduce(
      (text, each) => text.replace(each.pattern, each === flipped ? each.other : each.taken),
      plain,
    ),
  );
}

/** Cuts a word at its dots and stress marks. A mark right at the vowel belongs before that vowel's onset. */
function cut(word: string, doubts: string[]): string[] {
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
        while (soundsOf(previous.slice(0, from)).length < before.length) from++;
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

/** A long or doubled consonant between vowels closes one syllable and opens the next, on whichever side it is written. */
function withGeminatesShared(syllables: readonly (readonly string[])[]): string[][] {
  const shared = syllables.map((sounds) => [...sounds]);
  const isConsonant = (sound = ''): boolean => sound !== '' && !VOWEL.test(sound) && !isNucleus(sound);
  shared.slice(1).forEach((next, i) => {
    const own = shared[i];
    const [last, first] = [own.at(-1)!, next[0]];
    if (isConsonant(first) && (first.includes('ː') || first[0] === next[1]?.[0]) && last?.[0] !== first[0])
      own.push(first.replace('ː', ''));
    else if (isConsonant(last) && last.includes('ː')) own.splice(-1, 1, last.replace('ː', ''));
    else if (isConsonant(last) && last[0] === own.at(-2)?.[0] && !isConsonant(first)) own.pop();
  });
  return shared;
}

/** Each syllable's vowels and final consonants, as in VVC. Empty where it has no vowel. */
function rhymesOf(letters: readonly string[], flipped?: Convention): string[] {
  return withGeminatesShared(letters.map((each) => soundsOf(each, flipped))).map((sounds) =>
    sounds
      .slice(sounds.some(isNucleus) ? sounds.findIndex(isNucleus) : sounds.length)
      .map((sound) => (isNucleus(sound) || VOWEL.test(sound) ? 'V' : 'C').repeat(sound.includes('ː') ? 2 : 1))
      .join(''),
  );
}

/** Reads a word such as `ˌma.kaˈro.ni`. Where sources differ on a spelling, `doubts` gets how it was read. */
export function readIpaWord(written: string, rules: WeightRules, doubts: string[]): Reading {
  // Beside a true stress mark, an apostrophe is an ejective's.
  const word = written.replace(PRIMARY, written.includes('ˈ') ? 'ʼ' : 'ˈ').replace(/[,‚ˏ]/g, 'ˌ');
  if (written.includes(',')) doubts.push('A comma is read as secondary stress.');
  const parts = cut(word, doubts);
  const letters = parts.map((part) => part.replace(/^[ˈˌ]/, ''));
  const rhymes = rhymesOf(letters);
  const faulty = rhymes.findIndex((rhyme) => rhyme === '' || rhyme.includes('CV'));
  if (faulty >= 0)
    return rhymes[faulty] === ''
      ? `The syllable ${quoted(parts[faulty])} has no vowel. Mark a syllabic consonant, as in n̩.`
      : `${quoted(parts[faulty])} is more than one syllable. Put a dot or a stress mark before each.`;

  const weightsOf = (some: readonly string[]): string =>
    some.map((rhyme) => rules.get(rhyme) ?? 'L').join('');
  const plain = word.normalize('NFD').toLowerCase();
  for (const convention of CONVENTIONS)
    if (
      plain.search(convention.pattern) >= 0 &&
      weightsOf(rhymesOf(letters, convention)) !== weightsOf(rhymes)
    )
      doubts.push(convention.message);
  const stray = /[^\p{L}\p{M}.:꞉∶：?7=+‿˞˥-˩-]/u.exec(word);
  if (stray) doubts.push(`${quoted(stray[0])} is no sound, and is passed over.`);
  return parts.map((part, i): Syllable => ({
    letters: letters[i],
    stress: part.startsWith('ˈ') ? '1' : part.startsWith('ˌ') ? '2' : '',
    rhyme: rhymes[i],
    weight: rules.get(rhymes[i]) ?? 'L',
  }));
}
