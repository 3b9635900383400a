import { eastAsianWidth } from 'get-east-asian-width';

/** Diacritics, tie bars and invisible characters take no column of their own. */
const NO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\p{Cc}]/gu;

/** The columns that a text takes up in a font of fixed width. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.normalize().replace(NO_WIDTH, ''))
    width += eastAsianWidth(character.codePointAt(0)!);
  return width;
}
