import { arc, BOUNDARY, EPSILON, type Arc, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { concat, oneOf, reverse, star } from '../fst/regular';

/** The same as `counter`, with the weight wherever a match starts. Each string still has just one path. */
export function startCounter(pattern: Fst, alphabet: readonly string[]): Fst {
  const backward = minimize(reverse(pattern));
  // A match of one symbol starts where it ends, and counting forward needs no guess at what follows.
  const isOneSymbol = backward.arcs.every((from, state) => from.every(({ to }) => state === 0 && to !== 0));
  return isOneSymbol ? counter(pattern, alphabet) : reverse(counter(backward, alphabet));
}

/**
 * An acceptor of every string over the alphabet, with the weight [1] wherever a match of the pattern ends.
 * It is deterministic but for one silent arc from each state to the end, which weighs matches at the last boundary.
 */
export function counter(pattern: Fst, alphabet: readonly string[]): Fst {
  const matcher = minimize(concat(star(oneOf([...alphabet, BOUNDARY])), pattern));
  const step = (state: number, symbol: string): number =>
    matcher.arcs[state].find((a) => a.input === symbol)?.to ?? 0;
  const weight = (state: number): number[] | undefined => (matcher.final[state] ? [1] : undefined);
  const end = matcher.arcs.length + 1;
  const afterBoundary = (state: number, to: number): Arc =>
    arc(EPSILON, EPSILON, to, weight(step(state, BOUNDARY)));
  const inside = matcher.arcs.map((_, state) => [
    ...alphabet.map((symbol) => arc(symbol, symbol, step(state, symbol) + 1, weight(step(state, symbol)))),
    afterBoundary(state, end),
  ]);
  const arcs = [[afterBoundary(0, step(0, BOUNDARY) + 1)], ...inside, []];
  return { arcs, final: arcs.map((_, state) => state === end) };
}
