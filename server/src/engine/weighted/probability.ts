import { dot } from '../math/linear';
import { sum } from '../lists';
import type { Candidate } from '../ot/model';

/** Minus the weighted sum of marks: the highest wins. */
export function harmony({ violations }: Candidate, weights: readonly number[]): number {
  return -dot(weights, violations);
}

/** MaxEnt's probabilities. Harmonies are taken from the best one, so no weight is large enough to give 0/0. */
export function probabilities(candidates: readonly Candidate[], weights: readonly number[]): number[] {
  const harmonies = candidates.map((candidate) => harmony(candidate, weights));
  const best = harmonies.reduce((a, b) => Math.max(a, b), -Infinity);
  const scores = harmonies.map((each) => Math.exp(each - best));
  const total = sum(scores);
  return scores.map((each) => each / total);
}
