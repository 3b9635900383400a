import { advance, goesAgainstNone, Subspace, type Vector } from '../math/cone';
import { dot } from '../math/linear';
import { range } from '../lists';
import { strataOf } from '../ot/hierarchy';
import type { Restriction } from '../ot/model';
import { differenceOf } from './harmonic';
import type { Likelihood } from './likelihood';
import { eigen } from './newton';
import type { Trial } from './trials';

/*
 * Whether the data fix the weights of a MaxEnt grammar. Without hidden structure that depends only on which
 * candidates were heard, so it is decided from the marks, whatever the size of the counts (Albert and Anderson 1984).
 */

/** A penalty of precision × (w − mean)² / 2. A precision of 0 is no prior. */
export interface Prior {
  readonly mean: number;
  readonly precision: number;
}

/** The weights that a fit may choose among. */
export interface WeightDomain {
  readonly priors: readonly Prior[];
  readonly negative: boolean;
  readonly restrictions: readonly Restriction[];
  /** Constraints whose weight is held at 0. */
  readonly omitted?: readonly number[];
}

/** A weight this near to its floor, or to the one above it, is held there. */
export const TOUCHING = 1e-7;

const axis = (c: number, size: number): Vector => range(size).map((d) => Number(d === c));

/** A prior pulls its weight to one place, so only the others can run away or be traded. */
function unpenalized({ priors, omitted = [] }: WeightDomain): Subspace {
  const space = new Subspace(priors.length);
  priors.forEach(
    ({ precision }, c) => (precision > 0 || omitted.includes(c)) && space.exclude(axis(c, priors.length)),
  );
  return space;
}

/** The floors and restrictions, each as a vector whose product with the weights cannot fall below 0. */
function wallsOf({ priors: { length }, negative, restrictions }: WeightDomain): Vector[] {
  return [
    ...range(negative ? 0 : length).map((c) => axis(c, length)),
    ...restrictions.map(([higher, lower]) => differenceOf(axis(lower, length), axis(higher, length))),
  ];
}

/** Where a fit is heading, as differences in marks from a heard candidate. The optimum is finite if none vanishes. */
export interface Limit {
  /** The differences of the unheard candidates whose probability can go to 0 at no cost to any heard one. */
  readonly vanishing: readonly Vector[];
  /** The differences of all the other candidates, whose odds the data fix. */
  readonly odds: readonly Vector[];
  /** Moves of the weights that together take all the vanishing probabilities to 0. */
  readonly directions: readonly Vector[];
}

/** For trials without hidden structure. The weights of a fit only make it faster. */
export function limitOf(trials: readonly Trial[], domain: WeightDomain, weights: Vector): Limit {
  const space = unpenalized(domain);
  const odds: Vector[] = [];
  const unheard: Vector[] = [];
  for (const { candidates, observed } of space.isPoint ? [] : trials) {
    const heard = new Set(observed.map(({ parses }) => parses[0]));
    const { violations } = candidates[observed[0].parses[0]];
    candidates.forEach((rival, i) =>
      (heard.has(i) ? odds : unheard).push(differenceOf(violations, rival.violations)),
    );
  }
  for (const difference of odds) space.exclude(difference);
  const { advanced, directions } = advance(space, unheard, wallsOf(domain), weights);
  return {
    vanishing: unheard.filter((_, i) => advanced[i]),
    odds: [...odds, ...unheard.filter((_, i) => !advanced[i])],
    directions,
  };
}

/** Constraints whose weights run to infinity: enough of them to drive out all that vanishes, the heaviest by preference. */
export function runaways(
  { vanishing, odds, directions }: Limit,
  weights: Vector,
  domain: WeightDomain,
): number[] {
  if (vanishing.length === 0) return [];
  const size = weights.length;
  const walls = wallsOf(domain);
  const space = unpenalized(domain);
  for (const difference of odds) space.exclude(difference);
  let narrowest = directions;
  // Weights are held still from the lightest up. Those that do the same work are equal, and stay or go together.
  for (const alike of strataOf(weights.map((weight) => Number(Math.abs(weight).toPrecision(6)))).reverse()) {
    const way = space.projection(weights);
    if (way && goesAgainstNone(way, walls) && vanishing.every((each) => dot(each, way) > 1e-8))
      narrowest = [way];
    for (const c of alike) space.exclude(axis(c, size));
  }
  return range(size).filter((c) => narrowest.some((direction) => Math.abs(direction[c]) > 1e-8));
}

/** With hidden structure, only the shape of the likelihood at the fit tells which moves would change it. */
export function curvedDirections(likelihood: Likelihood, weights: Vector): Vector[] {
  const { gradient, hessian } = likelihood.derivatives(weights);
  const matters = (size: number): boolean => Math.abs(size) > 1e-9 * likelihood.tokens;
  return [
    ...eigen(hessian).flatMap(({ value, vector }) => (matters(value) ? [vector] : [])),
    gradient.map((slope) => (matters(slope) ? slope : 0)),
  ];
}

/** The constraints whose weights can move within the domain, while their product with each `fixed` vector stays. */
export function interchangeable(fixed: readonly Vector[], weights: Vector, domain: WeightDomain): number[] {
  const space = unpenalized(domain);
  for (const vector of fixed) space.exclude(vector);
  const touched = wallsOf(domain).filter((wall) => dot(wall, weights) < TOUCHING);
  const { advanced } = advance(space, touched);
  for (const wall of touched.filter((_, i) => !advanced[i])) space.exclude(wall);
  return range(weights.length).filter((c) => space.projection(axis(c, weights.length)));
}
