/** The sounds of a printed word, as far as stress needs them. */

/** The IPA's vowels, and then the letters that look like them and get typed in their place. */
export const VOWELS = 'aeiouyæøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏıᵻᵿǝәεαɩɷаеіоσ';
export const VOWEL = new RegExp(`^[${VOWELS}]`);
/** A letter with its diacritics. A tie bar draws the next consonant in, so that an affricate is one segment. */
const SEGMENT = new RegExp(
  String.raw`[^\P{L}\p{Lm}](?:[\u0361\u035c][^\p{M}${VOWELS}]|[\p{M}\p{Lm}])*`,
  'gu',
);
const TIE = '\u0361';

/** Spellings that all sources mean alike, each with the one that is counted. */
const RESPELLINGS: readonly [RegExp, string][] = [
  [/[:꞉∶：]/g, 'ː'],
  // Extrametrical consonants have no weight.
  [new RegExp(`[<⟨][^<>⟨⟩${VOWELS}]+[>⟩]$`), ''],
  [/(t(?=[ʃɕʂ])|d(?=[ʒʑʐ])|ʈ(?=ʂ)|ɖ(?=ʐ))/g, `$1${TIE}`],
  // A raised glide after a vowel is the second half of a diphthong.
  [new RegExp(String.raw`(?<=[${VOWELS}][\p{M}ː]*)[ⁱᶦᵘᶷᵊᵉᵒᵃʲʷʸᶤᶶ]`, 'gu'), 'i\u032f'],
];

/** A spelling that sources use in two ways. It is worth a word only where the other way gives other weights. */
export interface Convention {
  readonly pattern: RegExp;
  readonly taken: string;
  readonly other: string;
  readonly message: string;
}

export const CONVENTIONS: readonly Convention[] = [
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

const TONE = new RegExp(
  String.raw`[˥-˩]|[${VOWELS}]\p{M}*[\u0300-\u0302\u030b\u030c\u030f\u1dc4-\u1dc9]`,
  'iu',
);

/** Of a syllable's letters, which no longer have the accents that were read as stress. */
export const hasTone = (letters: string): boolean => TONE.test(letters.normalize('NFD'));

export const isNucleus = (segment: string): boolean =>
  /[\u0329\u030d]/.test(segment) || (VOWEL.test(segment) && !/[\u032f\u0311]/.test(segment));
const segmentsOf = (sounds: string): string[] => sounds.match(SEGMENT) ?? [];

/** A syllable's sounds in one spelling, with one convention turned the other way if it is given. */
export function soundsOf(letters: string, flipped?: Convention): string[] {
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
