import { isNucleus, phonesIn } from '../transcription/phones';

/** A foot, or what stands between feet. */
export interface WordPart {
  readonly text: string;
  readonly isFoot: boolean;
}

const holdsVowel = (text: string): boolean => phonesIn(text).some(isNucleus);

/** Parentheses are feet if some hold a stressed syllable. Others stand around optional sounds, as in ˈ(h)a.m(ə).li. */
function hasFeet(word: string): boolean {
  const stress = word.includes('ˈ') ? /[ˈˌ]/ : /['’,ˌ]|\u0300|\u0301/;
  return [...word.normalize('NFD').matchAll(/[ˈˌ]?\([^()]*[()]/g)].some(
    ([group]) => /[12][LHS]|[LHS][12]/.test(group) || (stress.test(group) && holdsVowel(group)),
  );
}

/** Cuts a word at its feet. */
export function splitAtFeet(word: string): WordPart[] | string {
  if (!word.includes('(') || !hasFeet(word)) return [{ text: word, isFoot: false }];
  // Consonants after the last foot are extrametrical, and belong to its last syllable.
  const [, body, tail] = /^(.*)\)[<⟨]?([^()<>⟨⟩LHS]+)[>⟩]?$/.exec(word) ?? [];
  const whole = tail && /\p{L}/u.test(tail) && !holdsVowel(tail) ? `${body}⟨${tail}⟩)` : word;
  const pieces = whole.replace(/([ˈˌ])\(/g, '($1').split(/\(([^()]*)\)/);
  if (pieces.some((piece) => /[()]/.test(piece)))
    return 'A foot stands between ( and ), and holds no other foot.';
  return pieces.flatMap((piece, i) =>
    // Angle brackets show that a syllable is extrametrical, and so outside the feet.
    (i % 2 === 1 ? [piece] : piece.split(/[<>⟨⟩]/))
      .map((text) => ({
        text: text
          .trim()
          .replace(/^\.|\.$/g, '')
          .trim(),
        isFoot: i % 2 === 1,
      }))
      .filter(({ text }) => text !== ''),
  );
}
