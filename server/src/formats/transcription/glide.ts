/** Whether a file writes y for the IPA's vowel, or for the glide j. */
import type { TypedForm, TypedSegment } from '../segments/form';
import { readSegment } from './segment';
import { VOWELS } from './signs';

export const isY = (text: string): boolean => /^y[^\p{Ll}]*$/u.test(text.normalize('NFD'));

const isOtherVowel = (piece?: TypedSegment): boolean =>
  piece !== undefined && !isY(piece.text) && VOWELS.includes(readSegment(piece.text).letters[0]);

/** Whether y is the glide: it opens a syllable somewhere, as in aya or ya, and is never a syllable's only vowel, as in tyt. */
export function isYGlideIn(forms: readonly TypedForm[]): boolean {
  const places = forms.flatMap(({ pieces }) =>
    pieces.flatMap((y, i) => (isY(y.text) ? { y, before: pieces[i - 1], after: pieces[i + 1] } : [])),
  );
  return (
    places.some(
      ({ y, before, after }) => isOtherVowel(after) && (!before || y.opens || isOtherVowel(before)),
    ) && places.every(({ before, after }) => isOtherVowel(before) || isOtherVowel(after))
  );
}
