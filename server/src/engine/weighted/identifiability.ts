import { advance, Subspace, type Vector } from '../cone';
import { dot } from '../linear';
import { range } from '../lists';
import type { Restriction } from '../ot/model';
import { differenceOf } from './harmonic';
import type { Likelihood } from './likelihood';
import { eigen } from './newton';
import { hidesStructure, type Trial } from './trials';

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
export interface Domain {
  readonly priors: readonly Prior[];
  readonly negative: boolean;
  readonly restrictions: readonly Restriction[];
  /** Constraints whose weight is held at 0. */
  readonly omitted?: readonly number[];
}

/** A weight this near to its floor, or to the one above it, is held there. */
const TOUCHING = 1e-7;

const axis = (c: number, size: number): Vector => range(size).map((d) => Number(d === c));

/** A prior pulls its weight to one place, so only the others can run away or be traded. */
function unpenalized({ priors, omitted = [] }: Domain): Subspace {
  const space = new Subspace(priors.length);
  priors.forEach(
    ({ precision }, c) => (precision > 0 || omitted.includes(c)) && space.exclude(axis(c, priors.length)),
  );
  return space;
}

/** The floors and restrictions, each as a vector whose product with the weights cannot fall below 0. */
function wallsOf({ priors: { length }, negative, restrictions }: Domain): Vector[] {
  return [
    ...range(negative ? 0 : length).map((c) => axis(c, length)),
    ...restrictions.map(([higher, lower]) => differenceOf(axis(lower, length), axis(higher, length))),
  ];
}

/**
 * Moves of the weights that keep the odds among heard candidates and favour no unheard one. Where such moves can drive
 * out unheard candidates, the fit has no finite optimum. `odds` are the differences in marks that still matter then.
 */
function recession(trials: readonly Trial[], domain: Domain): { directions: Vector[]; odds: Vector[] } {
  const space = unpenalized(domain);
  const heard: Vector[] = [];
  const unheard: Vector[] = [];
  for (const { candidates, observed } of space.isPoint ? [] : trials) {
    const own = new Set(observed.map(({ parses }) => parses[0]));
    const { violations } = candidates[observed[0].parses[0]];
    candidates.forEach((rival, i) =>
      (own.has(i) ? heard : unheard).push(differenceOf(violations, rival.violations)),
    );
  }
  for (const difference of heard) space.exclude(difference);
  const goals = unheard.map((difference) => space.shadow(difference));
  const walls = wallsOf(domain).map((wall) => space.shadow(wall));
  const { advanced, directions } = advance(
    goals.filter((goal) => goal !== undefined),
    walls.filter((wall) => wall !== undefined),
  );
  return { directions, odds: [...heard, ...unheard.filter((_, i) => !advanced.has(goals[i]!))] };
}

/** The constraints whose weights run to infinity, for trials without hidden structure. */
export function runaways(trials: readonly Trial[], domain: Domain): number[] {
  const { directions } = recession(trials, domain);
  return range(domain.priors.length).filter((c) =>
    directions.some((direction) => Math.abs(direction[c]) > 1e-8),
  );
}

/** With hidden structure, only the shape of the likelihood at the fit tells which moves would change it. */
function curvedDirections(likelihood: Likelihood, weights: readonly number[]): Vector[] {
  const { gradient, hessian } = likelihood.derivatives(weights);
  const matters = (size: number): boolean => Math.abs(size) > 1e-7 * likelihood.tokens;
  return [
    ...eigen(hessian).flatMap(({ value, vector }) => (matters(value) ? [vector] : [])),
    gradient.map((slope) => (matters(slope) ? slope : 0)),
  ];
}

/** The constraints whose weights can be moved from this fit, within the domain, and fit just as well. */
export function interchangeable(
  likelihood: Likelihood,
  weights: readonly number[],
  domain: Domain,
): number[] {
  const { trials } = likelihood;
  const space = unpenalized(domain);
  const fixed = hidesStructure(trials)
    ? curvedDirections(likelihood, weights)
    : recession(trials, domain).odds;
  for (const vector of fixed) space.exclude(vector);
  const touched = wallsOf(domain)
    .filter((wall) => dot(wall, weights) < TOUCHING)
    .map((wall) => space.shadow(wall))
    .filter((wall) => wall !== undefined);
  const { advanced } = advance(touched);
  for (const wall of touched) if (!advanced.has(wall)) space.exclude(wall);
  return range(weights.length).filter((c) => space.shadow(axis(c, weights.length)));
}
