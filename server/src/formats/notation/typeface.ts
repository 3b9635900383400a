/** Turns symbol fonts, superscripts and subscripts from a word processor or a spreadsheet into plain characters. */

export interface Typeface {
  readonly font?: string;
  readonly position?: 'raised' | 'lowered';
}

/** A stretch of text in one typeface. */
export interface TypesetRun extends Typeface {
  readonly text: string;
}

const pairsOf = (keys: string, values: string): [string, string][] =>
  [...keys].map((key, i) => [key, [...values][i]]);

/** The font Symbol draws Greek letters and signs in the places of other characters. */
const SYMBOL = new Map([
  ...pairsOf('abcdefghijklmnopqrstuvwxyz', 'αβχδεφγηιϕκλμνοπθρστυϖωξψζ'),
  ...pairsOf('ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ'),
  ...pairsOf('®¬«ÞÜÆÖ¢´¹£³»Î"$', '→←↔⇒⇐∅√′×≠≤≥≈∈∀∃'),
]);

/** Where Unicode keeps the characters of such fonts. Wingdings has the hand in the place of F. */
const PRIVATE_RANGE = 0xf000;

const MODIFIERS = 'ʰʱʲʳʴʵʶʷʸˠˡˢˣˤᵃᵄᵅᵇᶜᵈᶞᵉᵊᵋᶠᵍᶢⁱᶤᶦᵏᵐᵚᶬⁿᶮᵑᵒᵓᵖᶲᶴᵗᶿᵘᶶᶷᵛᶹᶺᶻᶾᵝᵡᶣ⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁽⁾';
const RAISED = new Map([
  ...[...MODIFIERS].map((raised) => [raised.normalize('NFKC'), raised] as const),
  ...pairsOf('ʔγ-', 'ˀˠ⁻'),
]);
const LOWERED = new Map(pairsOf('0123456789', '₀₁₂₃₄₅₆₇₈₉'));

const isSymbol = (font = ''): boolean => /^\W*symbol(\s?mt)?\W*(,|$)/i.test(font);
const isWingdings = (font = ''): boolean => /wingdings/i.test(font);

/** Whether text in this typeface shows other characters than the ones that are stored. */
export const isTypeset = ({ font, position }: Typeface): boolean =>
  position !== undefined || isSymbol(font) || isWingdings(font);

function inFont({ text, font }: TypesetRun): string {
  const shifted = (by: number) => (character: string) => String.fromCharCode(character.charCodeAt(0) + by);
  if (isWingdings(font)) return text.replace(/[!-~¡-ÿ]/g, shifted(PRIVATE_RANGE));
  if (!isSymbol(font)) return text;
  return text
    .replace(/[\uF020-\uF0FF]/g, shifted(-PRIVATE_RANGE))
    .replace(/\S/g, (stored) => SYMBOL.get(stored) ?? stored);
}

/** Raised or lowered text in Unicode's own superscripts or subscripts. If a letter has none, it is written as in Max_{IO}. */
function inPosition(text: string, position: Typeface['position']): string {
  if (!position) return text;
  const [forms, sign] = position === 'raised' ? [RAISED, '^'] : [LOWERED, '_'];
  return text.replace(/\S(.*\S)?/s, (letters) => {
    const own = [...letters].map(
      (letter) => forms.get(letter) ?? (/[\p{Lm}\p{M}*!]/u.test(letter) ? letter : undefined),
    );
    return own.includes(undefined) ? `${sign}{${letters}}` : own.join('');
  });
}

/** The text of a cell or a paragraph. */
export function plainTextOf(stretches: readonly TypesetRun[]): string {
  const parts: { text: string; position: Typeface['position'] }[] = [];
  for (const stretch of stretches) {
    const before = parts.length > 0 && parts.at(-1)!.position === stretch.position ? parts.pop()!.text : '';
    parts.push({ text: before + inFont(stretch), position: stretch.position });
  }
  const level = parts.map(({ text }) => text).join('');
  // Comparative tableaux print the number of marks small, beside the W or the L.
  const isCount =
    /^\s*[WL]?\s*\d+\s*[WL]?\s*$/.test(level) && parts.every(({ position }) => position !== 'raised');
  return isCount ? level : parts.map(({ text, position }) => inPosition(text, position)).join('');
}
