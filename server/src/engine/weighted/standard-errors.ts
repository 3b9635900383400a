import { range, sum } from '../lists';
import { TOUCHING, type WeightDomain } from './identifiability';
import type { Likelihood } from './likelihood';
import { eigen } from './newton';

/** A direction is flat if it has less curvature than this, once the Hessian is scaled to a diagonal of 1. */
const FLAT = 1e-9;

/** The weights that rest on their floor, or on another that `restrict:` keeps them from passing. */
export function atBounds(weights: readonly number[], { negative, restrictions }: WeightDomain): number[] {
  const pressed = new Set(
    restrictions.filter(([high, low]) => weights[high] - weights[low] < TOUCHING).flat(),
  );
  return range(weights.length).filter((c) => pressed.has(c) || (!negative && weights[c] < TOUCHING));
}

/**
 * Standard errors, from the curvature of the penalized log-likelihood at its optimum. A weight on its floor counts as fixed,
 * and weights that rest on each other count as one. Those get no error, nor does one that can move along a flat direction.
 * @param bound the weights that a bound holds.
 */
export function standardErrors(
  likelihood: Likelihood,
  weights: readonly number[],
  bound: readonly number[],
  { priors, negative, restrictions }: WeightDomain,
): (number | undefined)[] {
  const { hessian } = likelihood.derivatives(weights);
  const curvature = (some: readonly number[], others: readonly number[]): number =>
    sum(some.flatMap((c) => others.map((d) => (c === d ? priors[c].precision : 0) - hessian[c][d])));
  let groups = range(weights.length).map((c) => [c]);
  for (const pair of restrictions) {
    if (!pair.every((c) => bound.includes(c)) || weights[pair[0]] - weights[pair[1]] >= TOUCHING) continue;
    const isJoined = (group: number[]): boolean => pair.some((c) => group.includes(c));
    groups = [...groups.filter((group) => !isJoined(group)), groups.filter(isJoined).flat()];
  }
  const isFixed = ([c]: number[]): boolean => !negative && bound.includes(c) && weights[c] < TOUCHING;
  const free = groups.filter((group) => !isFixed(group) && curvature(group, group) > 0);
  const scales = free.map((group) => Math.sqrt(curvature(group, group)));
  const axes = eigen(free.map((a, i) => free.map((b, j) => curvature(a, b) / scales[i] / scales[j])));
  return weights.map((_, c) => {
    const i = free.findIndex((group) => group.includes(c));
    if (
      i < 0 ||
      bound.includes(c) ||
      axes.some(({ value, vector }) => value < FLAT && Math.abs(vector[i]) > 1e-4)
    )
      return undefined;
    return (
      Math.sqrt(sum(axes.map(({ value, vector }) => (value < FLAT ? 0 : vector[i] ** 2 / value)))) / scales[i]
    );
  });
}
