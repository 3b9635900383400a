import { sum } from '../lists';
import { informative, proofOf } from './basis';
import { minimalConflict } from './conflict';
import type { Pair } from './erc';
import type { Candidate, Datum } from './model';
import { pairsOf } from './rows';

/**
 * A minimal set of rivals that prove a winner: any ranking under which it beats these lets it beat all the others.
 * Those with few marks are preferred. For a winner that never wins, they are the ones that bound it.
 */
export function provingRivals(datum: Datum, winner: Candidate): Candidate[] {
  const size = winner.violations.length;
  const rivals = datum.tableau.candidates.rivals().toSorted((a, b) => sum(a.violations) - sum(b.violations));
  const pairs = pairsOf(datum, winner, rivals);
  let kept: readonly Pair[] = informative(pairs);
  const bounds = minimalConflict(kept, size);
  for (const pair of bounds ? [] : kept.toReversed()) {
    const rest = kept.filter((other) => other !== pair);
    if (pair.l.every((lower) => proofOf({ w: pair.w, l: [lower] }, rest, size))) kept = rest;
  }
  return (bounds ?? kept).map(({ loser }) => loser);
}
