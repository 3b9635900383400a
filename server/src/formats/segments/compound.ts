/** Names that are made of other names: `A & B`, `A in L`. */
import { slice, type Token } from '../text';

/** The domain at the end of a local conjunction, as in “A & B in syllable”. */
export const SCOPE = /in\s+(?:(?:the|an?)\s+)?(segment|syllable|word)s?\s*$/i;

export const MOST_CONJUNCTS = 5;

export interface Conjunct {
  readonly head: Token;
  /** What follows its last `in`. */
  readonly place?: Token;
}

/** The parts between the ampersands. A name without any is its one part. */
export function conjunctsOf(name: Token): { parts: Conjunct[]; scope?: Token } {
  const cuts = [...name.text.matchAll(/&/g)].map(({ index }) => index);
  const match = cuts.length > 0 ? new RegExp(`\\s${SCOPE.source}`, 'i').exec(name.text) : null;
  const parts = [-1, ...cuts].map((cut, i): Conjunct => {
    const part = slice(name, cut + 1, cuts[i] ?? match?.index);
    const at = part.text.search(/\sin\s+(?:(?:the|an?)\s+)?(?:(?:first|initial)\s+)?\S+$/);
    return at < 0 ? { head: part } : { head: slice(part, 0, at), place: slice(part, at + 3) };
  });
  return { parts, scope: match ? slice(name, match.index) : undefined };
}
