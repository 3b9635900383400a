import { slice, type Token } from '../text';

/**
 * What stands beside a candidate. A `hand` marks the winner. A `frown` marks the attested form, which the analysis
 * fails to pick, and a `bomb` the form that it picks instead.
 */
export type Role = 'hand' | 'frown' | 'bomb';

export const ROLE_SIGNS: Record<Role, string> = { hand: '☞', frown: '☹', bomb: '💣' };

export interface CandidateSign extends Token {
  readonly role: Role;
}

/** The arrows that people type, and those that a word processor makes of them. */
export const ARROW = String.raw`(?:[-‐‑‒–—−=]{1,2}>|[→⇒⇨⟶⟹➔➙➜➝➞➡➢➤►▶\uF0E0\uF0E8])`;

// U+F0xx are the characters of Wingdings, as they arrive from a word processor.
const PICTURES: Record<Role, string> = {
  hand: '☞☛👉🖙🖛🖝✓✔✅🗸\uF046\uF0FC',
  frown: '☹🙁😞😟\uF04C',
  bomb: '💣☜☚👈\uF04D\uF045',
};

const STYLE = String.raw`[\uFE0E\uFE0F\p{Emoji_Modifier}]?`;
const PICTURE = `[${Object.values(PICTURES).join('')}]${STYLE}`;
const SIGN = `(?:${ARROW}${STYLE}|${PICTURE})`;
const ROMAN = '(?=[ivx]{2})x{0,3}(?:ix|iv|v?i{0,3})|(?=[IVX]{2})X{0,3}(?:IX|IV|V?I{0,3})';
const LABEL = String.raw`\(?(?:${ROMAN}|\d*[A-Za-z]|\d+)['′’]*(?:\)\.?|\.)`;
const SIGNED = String.raw`(?:${LABEL}\s*|[a-z]\s+)?(?<signs>(?:${SIGN}\s*)+)`;
/** A label needs a space after it, and (H), (L) and (S) are feet. */
const PREFIX = new RegExp(String.raw`^(?:${SIGNED})?(?:(?!\([HLS]\))${LABEL}\s+)?`, 'du');
const SUFFIX = new RegExp(`(?<=\\S\\s*)${PICTURE}$`, 'u');
const ALL_SIGNS = new RegExp(SIGN, 'gu');
const ANY_PICTURE = new RegExp(PICTURE, 'u');
const MARGIN = new RegExp(String.raw`^(?:${SIGNED})?(?:${LABEL})?$`, 'du');

/** A picture or an arrow at either end of a name. The arrows of downstep and intonation belong to the IPA. */
const STRAY =
  /^(?:[<>]+|[-–—=]+|:-?[()])(?=\s)|\s:-?[()]$|^\(?[^\P{So}◌↓↑↗↘]|^[\p{Co}←⇐]|(?:[^\P{So}◌↓↑↗↘]|[\p{Co}←⇐]|\s<[-–=]+)$/u;

const WINGDINGS: Record<string, string> = {
  '\uF046': '☞',
  '\uF0FC': '✓',
  '\uF04C': '☹',
  '\uF04D': '💣',
  '\uF045': '☜',
  '\uF0E0': '→',
  '\uF0E8': '→',
};

/** A text with the Wingdings signs that other fonts cannot show turned into their usual characters. */
export function inUnicode(text: string): string {
  return text.replace(/\p{Co}/gu, (sign) => WINGDINGS[sign] ?? sign);
}

function signOf(written: Token): CandidateSign {
  const has = (role: Role): boolean => [...written.text].some((picture) => PICTURES[role].includes(picture));
  return { ...written, role: has('frown') ? 'frown' : has('bomb') ? 'bomb' : 'hand' };
}

function signsMatched(cell: Token, match: RegExpExecArray | null): CandidateSign | undefined {
  const bounds = match?.indices?.groups?.signs;
  return bounds && signOf(slice(cell, ...bounds));
}

/** Of two signs in one row, a frown or a bomb is taken before a hand. */
export function strongerSign(
  first: CandidateSign | undefined,
  second: CandidateSign | undefined,
): CandidateSign | undefined {
  return first && (first.role !== 'hand' || !second) ? first : second;
}

/** The label in a margin, or in what stands before a candidate's name. */
export function numberingIn(margin: string): string | undefined {
  return margin.replace(ALL_SIGNS, '').trim() || undefined;
}

/** Splits a cell into its sign, its candidate, and a label such as “a.”, “(a)” or “ii.”. */
export function readCandidate(cell: Token): { sign?: CandidateSign; numbering?: string; name: Token } {
  if (/^\w+$/.test(cell.text)) return { name: cell };
  const end = SUFFIX.exec(cell.text)?.index;
  // In “a. ☞” the hand stands before a name that is still to come.
  const hasSuffix = end !== undefined && !isMargin(cell.text.slice(0, end).trim());
  const rest = hasSuffix ? slice(cell, 0, end) : cell;
  const prefix = PREFIX.exec(rest.text)!;
  return {
    sign: strongerSign(signsMatched(rest, prefix), hasSuffix ? signOf(slice(cell, end)) : undefined),
    numbering: numberingIn(prefix[0]),
    name: slice(rest, prefix[0].length),
  };
}

/** Whether a cell holds nothing but a label, a sign, or both. */
export function isMargin(text: string): boolean {
  return MARGIN.test(text);
}

/** The sign in a cell that holds only a label and signs. */
export function signIn(cell: Token): CandidateSign | undefined {
  return signsMatched(cell, MARGIN.exec(cell.text));
}

export function hasSign(text: string): boolean {
  const cell = { text, span: { line: 0, start: 0, end: text.length } };
  return readCandidate(cell).sign !== undefined;
}

/** A sign-like character inside a candidate's name: an unknown sign, or a known one in the wrong place. */
export function straySign(name: string): string | undefined {
  return (STRAY.exec(name) ?? ANY_PICTURE.exec(name))?.[0].trim();
}

/** Reads a cell of a column headed “winner” as yes or no. Undefined if it is neither. */
export function readVerdict(text: string): boolean | undefined {
  if (/^(1|x|w|y|yes|true|wins?|winner|opt|optimal|\*|\+)$/i.test(text)) return true;
  return /^(0|l|n|no|false|loses?|loser|[-–—]?)$/i.test(text) ? false : undefined;
}
