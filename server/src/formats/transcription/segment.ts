/** Where one segment ends in a text, and which spellings are the same segment. */
import { cached } from '../../engine/lists';
import { looksOf } from '../notation/lookalikes';
import { ACCENTS, LENGTH_MARKS, LETTER, MACRON, NASAL_MARKS, NONSYLLABIC, TIE, TIES, VOWELS } from './signs';

/** A segment as it is written. */
export interface SpelledSegment {
  /** A key that is the same for all the ways to write the segment. */
  readonly key: string;
  /** What is written, less any marks of tone. */
  readonly name: string;
  readonly letters: readonly string[];
  readonly marks: readonly string[];
  /** Its accents of stress or tone. */
  readonly accents: string;
}

const MARK = String.raw`[\p{M}\p{Lm}˞${LENGTH_MARKS}]`;
const IS_MARK = new RegExp(MARK, 'u');
/** A raised nasal belongs to the consonant after it, as in aⁿda. Otherwise it stays with the letter before, as in adⁿa. */
const PRENASAL = `[${NASAL_MARKS}](?![${VOWELS}à-åè-ïò-öù-üāēīōū])${LETTER}`;
export const MARKS = `(?:(?![${TIES}ˈˌ]|${PRENASAL})${MARK})*`;
const SEGMENT = new RegExp(`[${NASAL_MARKS}]?${LETTER}${MARKS}(?:[${TIES}]${MARKS}${LETTER}${MARKS})*`, 'uy');
const TRAILING = new RegExp(MARKS, 'uy');
/** A raised glide or vowel after a vowel is the second half of a diphthong. */
const OFFGLIDE = new RegExp(String.raw`(?<=[${VOWELS}][\p{M}${LENGTH_MARKS}]*)[ⁱᶦᵘᶷᵊᵉᵒᵃʲʷʸᶤᶶ]`, 'gu');

/** Ligatures and the letters of other traditions, decomposed, each with its spelling in the IPA. */
const RESPELLINGS = new Map(
  'ʦts ʣdz ʧtʃ ʤdʒ ʨtɕ ʥdʑ čtʃ ǰdʒ šʃ žʒ ñɲ üy öø äæ ïɨ ıɯ ɩɪ ɷʊ çç'
    .split(' ')
    .map((pair) => [pair[0].normalize('NFD'), pair.slice(1)]),
);
const RESPELT = new RegExp([...RESPELLINGS.keys()].join('|'), 'g');

/** The first of each string is the mark that the others stand for. */
const SAME_MARKS = new Map(
  ['\u0325\u030a', '\u0329\u030d', '\u032f\u0311', LENGTH_MARKS, 'ˤˁ', NASAL_MARKS].flatMap(
    ([mark, ...others]) => others.map((other) => [other, mark] as const),
  ),
);

const known = new Map<string, SpelledSegment>();

/** Reads a text that is all one segment. */
export function readSegment(text: string): SpelledSegment {
  return cached(known, text, () => {
    const decomposed = text.normalize('NFD');
    const plain = decomposed
      .replace(RESPELT, (found) => RESPELLINGS.get(found)!)
      .replace(MACRON, 'ː')
      .replace(OFFGLIDE, (raised) => raised.normalize('NFKC').replace('y', 'j'));
    const characters = [...plain.replace(ACCENTS, '')].filter((each) => !TIES.includes(each));
    const letters = characters.filter((each) => !IS_MARK.test(each)).map(looksOf);
    const marks = [
      ...new Set(characters.filter((each) => IS_MARK.test(each)).map((mark) => SAME_MARKS.get(mark) ?? mark)),
    ]
      // In a diphthong such as a͡i̯, this mark is about one half only.
      .filter((mark) => mark !== NONSYLLABIC || letters.length === 1)
      .sort();
    const accents = plain.match(ACCENTS)?.join('') ?? '';
    const name = accents
      ? decomposed.replace(ACCENTS, (mark) => (accents.includes(mark) ? '' : mark)).normalize()
      : text;
    return { key: letters.join(TIE) + marks.join(''), name, letters, marks, accents };
  });
}

function lengthOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex - at : 0;
}

/**
 * How long the segment at a place is; 0 if none starts there.
 * @param names those that a file declares, longest first. They may have several letters and no tie bar.
 */
export function segmentAt(text: string, at: number, names: readonly string[]): number {
  const { length = 0 } = names.find((name) => text.startsWith(name, at)) ?? {};
  return Math.max(lengthOf(SEGMENT, text, at), length && length + lengthOf(TRAILING, text, at + length));
}
