/** Glosses that lack their quotes: `[hopu] catch`, `/hopuk/ catch`, `páta (dog)`. */
import { readAsAll, type Finding } from '../finding';
import { slice, type Token } from '../text';
import { ARROW } from './signs';

/** After a closing bracket or slash, any words are a gloss. */
const AFTER_FORM = String.raw`(?<=(?:^/[^/]*/|(?:^|${ARROW} *)\[[^\[\]]*\]) +)\d*\p{L}[^\t;/>→\[\]]{0,200}?`;
/** A foot may show itself by a mark of stress, a weight or a dot between syllables. */
const FOOT = String.raw`['’,]|[^()]*(?:[12][LHS]|[a-z]\.[a-z'’,])`;
/** Elsewhere it takes parentheses. What follows a foot, or looks like one, is a foot. */
const IN_PARENTHESES = String.raw`(?<=\S[^\s)] +)\((?=[^()]*[a-z]{2})(?!${FOOT})[\w ,.'’/=-]{1,200}\)`;
const BARE_GLOSS = new RegExp(
  String.raw`(?:${AFTER_FORM}|${IN_PARENTHESES})(?= *(?:$|${ARROW})|(?: +|[\t;,] *)[\d.,]+$)`,
  'gu',
);

/** The search takes time by the square of a line's length. */
const LONGEST_LINE = 500;

const mayHaveOne = (text: string): boolean => text.length <= LONGEST_LINE && text.includes(' ');

export function bareGlossesIn(token: Token): Token[] {
  return mayHaveOne(token.text)
    ? [...token.text.matchAll(BARE_GLOSS)].map(({ index, 0: { length } }) =>
        slice(token, index, index + length),
      )
    : [];
}

/** A text with spaces in their place, so that all else stays where it is. */
export function withoutBareGlosses(text: string): string {
  return mayHaveOne(text) ? text.replace(BARE_GLOSS, ({ length }) => ' '.repeat(length)) : text;
}

export function readAsGlosses(glosses: readonly Token[]): Finding[] {
  const edits = glosses.map(({ text, span }) => ({ span, text: `'${text.replace(/^\((.*)\)$/, '$1')}'` }));
  return readAsAll(
    glosses.map(({ span }) => span),
    `“${glosses[0]?.text}” is read as a gloss, as if it stood in quotes.`,
    { title: 'Put the glosses in quotes', edits },
  );
}
