import { keyOf } from '../text';

/** Characters that print alike, so that a typist cannot see which one a keyboard or a copied text gave. */
const ALIKE = [
  'gɡ',
  'əǝә',
  'ɛε',
  'ɑα',
  'βꞵ',
  'ɣγ',
  'ɸφ',
  'χꭓ',
  'μµ',
  'ʔɁɂ',
  '∅Ø⌀',
  ':ː꞉∶',
  "'’‘ʼ′ʹ´ˈ",
  '"“”„',
  '*∗✱⁎﹡',
  '-‐‑‒–—−',
  '!ǃ',
  // Latin letters with their Cyrillic and Greek twins.
  ...'aа cс eе iі jј oоο pр sѕ xх yу AАΑ BВΒ CС EЕΕ HНΗ IІΙ KКΚ MМΜ NΝ OОΟ PРΡ TТΤ XХΧ'.split(' '),
];

const TWINS = new Map(ALIKE.flatMap(([first, ...rest]) => rest.map((twin) => [twin, first] as const)));
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const FULL_WIDTH = /[！-～]/g;

export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

/** A key that is the same for any two texts that look the same. */
export function looksOf(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return keyOf(
    withoutInvisibles(text)
      .normalize('NFD')
      .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
      .replace(/[^ -~]/gu, (character) => TWINS.get(character) ?? character),
  );
}

/** Respells a form for a grammar: a character that `symbols` lack is replaced by their look-alike of it. */
export function speltIn(symbols: Iterable<string>, form: string): string {
  const known = new Set([...symbols].join(''));
  const twinOf = (character: string): string | undefined =>
    [...known].find((own) => own !== ' ' && looksOf(own) === looksOf(character));
  return [...form]
    .map((character) =>
      known.has(character) ? character : (twinOf(character) ?? withoutInvisibles(character)),
    )
    .join('');
}

/** Where two spellings that look the same first differ, in words: “ɡ (U+0261) for g (U+0067)”. */
export function hiddenDifference(spelling: string, other: string): string {
  const [ours, theirs] = [spelling, other].map((text) => [...keyOf(text)]);
  const at = [...ours, ''].findIndex((character, i) => character !== theirs[i]);
  const named = (character = ''): string =>
    character
      ? `${withoutInvisibles(character) || 'an invisible character'} (${codePointOf(character)})`
      : 'nothing';
  return `${named(ours[at])} for ${named(theirs[at])}`;
}

/** Such as “U+0261”. */
export const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
