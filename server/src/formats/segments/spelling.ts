/** Where one segment ends in a text, and which spellings are the same segment. */
import { cached } from '../../engine/lists';
import { looksOf } from '../notation/lookalikes';

/** A segment as it is written. */
export interface Spelling {
  /** The same for all the ways to write it. */
  readonly key: string;
  /** What is written, less any marks of tone. */
  readonly name: string;
  readonly letters: readonly string[];
  readonly marks: readonly string[];
  /** Its accents of stress or tone. */
  readonly accents: string;
}

export const TIE = '\u0361';

/** A macron is length, unless the segment has a length mark too. Then it is a tone. */
export const MACRON = /\u0304(?!.*[ː:꞉∶])/;
const TONES = /[\u0300-\u0302\u0304\u0306\u030b\u030c\u030f\u1dc4-\u1dc9]/g;
const LETTER = String.raw`[^\P{L}\p{Lm}]`;
export const MARKS = String.raw`(?:(?![\u0361\u035cˈˌⁿᵐᵑᶮ])[\p{M}\p{Lm}˞:꞉∶])*`;
const SEGMENT = new RegExp(
  String.raw`[ⁿᵐᵑᶮ]?${LETTER}${MARKS}(?:[\u0361\u035c‿]${MARKS}${LETTER}${MARKS})*`,
  'uy',
);
const TRAILING = new RegExp(MARKS, 'uy');

/** Ligatures and the letters of other traditions, decomposed, each with its spelling in the IPA. */
const RESPELLINGS = new Map(
  'ʦts ʣdz ʧtʃ ʤdʒ ʨtɕ ʥdʑ čtʃ ǰdʒ šʃ žʒ ñɲ üy öø äæ ïɨ ıɯ ɩɪ ɷʊ çç'
    .split(' ')
    .map((pair) => [pair[0].normalize('NFD'), pair.slice(1)]),
);
const RESPELT = new RegExp([...RESPELLINGS.keys()].join('|'), 'g');

/** The first of each string is the mark that the others stand for. */
const SAME_MARKS = new Map(
  ['\u0325\u030a', '\u0329\u030d', '\u032f\u0311', 'ː:꞉∶', 'ˤˁ', 'ⁿᵐᵑᶮ'].flatMap(([mark, ...others]) =>
    others.map((other) => [other, mark] as const),
  ),
);

const known = new Map<string, Spelling>();

/** Reads a text that is all one segment. */
export function spellingOf(text: string): Spelling {
  return cached(known, text, () => {
    const decomposed = text.normalize('NFD');
    const plain = decomposed.replace(RESPELT, (found) => RESPELLINGS.get(found)!).replace(MACRON, 'ː');
    const characters = [...plain.replace(TONES, '').replace(/[\u0361\u035c‿]/g, '')];
    const isMark = (character: string): boolean => /[\p{M}\p{Lm}˞:꞉∶]/u.test(character);
    const letters = characters.filter((each) => !isMark(each)).map(looksOf);
    const marks = [...new Set(characters.filter(isMark).map((mark) => SAME_MARKS.get(mark) ?? mark))].sort();
    const accents = plain.match(TONES)?.join('') ?? '';
    const name = accents
      ? decomposed.replace(TONES, (mark) => (accents.includes(mark) ? '' : mark)).normalize()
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
