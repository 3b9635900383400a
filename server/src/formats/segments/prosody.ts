/** The marks of stress, tone and feet in a form. No constraint on segments sees them. */
import { isVowel } from '../../engine/segments/features';
import type { TypedForm } from './form';
import type { Sounds } from './sounds';
import { spellingOf } from './spelling';

/**
 * The marks that each segment bears. A stress mark or an opening bracket belongs to the next vowel, and a tone letter or
 * a closing bracket to the last one, so `paˈtak` and `patˈak` are alike. Nothing if the form has no marks.
 */
export function prosodyOf({ pieces, loneMarks }: TypedForm, sounds: Sounds): string[] | undefined {
  const marks = pieces.map(({ text }) => spellingOf(text).accents);
  if (loneMarks.length === 0 || pieces.length === 0) return marks.some(Boolean) ? marks : undefined;
  const vowels = pieces.flatMap(({ text }, i) =>
    sounds.find(text) && isVowel(sounds.find(text)!) ? [i] : [],
  );
  for (const { text, place } of loneMarks) {
    const [last, next] = [vowels.findLast((i) => i < place), vowels.find((i) => i >= place)];
    const bearer = ("ˈˌ'(".includes(text) ? (next ?? last) : (last ?? next)) ?? 0;
    marks[bearer] += text === "'" ? 'ˈ' : text;
  }
  return marks;
}
