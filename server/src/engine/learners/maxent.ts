import { range, sum, minimalSubset } from '../lists';
import type { Random } from '../math/random';
import { Refusal } from '../refusal';
import {
  curvedDirections,
  interchangeable,
  limitOf,
  runaways,
  type WeightDomain,
} from '../weighted/identifiability';
import { Likelihood } from '../weighted/likelihood';
import { minimumOf, type Minimum, type Objective } from '../weighted/newton';
import { hidesStructure, type AnyTrial } from '../weighted/trials';

export interface MaxEntSettings extends WeightDomain {
  /** How many starts to try where structure is hidden, and the fit has local optima. */
  readonly restarts: number;
  readonly random: Random;
}

export interface Fit {
  readonly weights: number[];
  /** Without the penalty. */
  readonly logLikelihood: number;
  readonly iterations: number;
  readonly converged: boolean;
  /** Constraints whose weights would grow without end. */
  readonly unbounded: number[];
  /** The other constraints whose weights could be moved, and fit just as well. */
  notUnique(): number[];
  readonly starts: number;
}

/** How hard a broken restriction pulls in the augmented Lagrangian. */
const STIFFNESS = 10;

/** The weights of greatest penalized likelihood (Goldwater and Johnson 2003). */
export function fitMaxEnt(
  likelihood: Likelihood,
  settings: MaxEntSettings,
  progress?: (fraction: number) => void,
): Fit {
  const { priors, random } = settings;
  const hidden = hidesStructure([...likelihood.trials, ...likelihood.summed]);
  const mayRun = priors.map(({ precision }) => precision === 0);
  const climbFrom = (start: (mean: number) => number): Minimum =>
    climb(
      likelihood,
      settings,
      mayRun,
      priors.map(({ mean }) => start(mean)),
    );
  let best = climbFrom((mean) => (hidden ? Math.max(mean, 1) : mean));
  const mayImprove = (): boolean => best.value * likelihood.tokens > 1e-6 - likelihood.ceiling;
  let starts = 1;
  for (; hidden && starts < settings.restarts && mayImprove(); starts++) {
    progress?.(starts / settings.restarts);
    const next = climbFrom((mean) => mean + 10 * random.uniform());
    if (next.value < best.value - 1e-9) best = next;
  }
  const limit =
    hidden || likelihood.summed.length > 0 ? undefined : limitOf(likelihood.trials, settings, best.point);
  // Very uneven counts can make a far optimum look like none.
  if (limit?.vanishing.length === 0 && best.runaway.length > 0)
    best = climb(likelihood, settings, [], best.point);
  const unbounded = limit ? runaways(limit, best.point, settings) : withFollowers(likelihood, best, mayRun);
  return {
    weights: best.point,
    logLikelihood: likelihood.at(best.point),
    iterations: best.iterations,
    converged: best.converged,
    unbounded,
    notUnique: () =>
      interchangeable(limit?.odds ?? curvedDirections(likelihood, best.point), best.point, settings).filter(
        (c) => !unbounded.includes(c),
      ),
    starts,
  };
}

/**
 * Cross-validation: for each random fold of the trials, its log-likelihood under the weights that the other folds give.
 * It is undefined where those weights are not finite and unique.
 */
export function heldOutScores(
  trials: readonly AnyTrial[],
  folds: number,
  settings: MaxEntSettings,
): (number | undefined)[] {
  const shuffled = settings.random.shuffle([...trials]);
  return range(folds).map((held) => {
    const [training, test] = [false, true].map((isHeld) => {
      const own = shuffled.filter((_, i) => (i % folds === held) === isHeld);
      return new Likelihood(own, settings.priors.length);
    });
    const fit = fitMaxEnt(training, settings);
    const isUnique = fit.converged && fit.unbounded.length === 0 && fit.notUnique().length === 0;
    return isUnique ? test.at(fit.weights) : undefined;
  });
}

/** The weights that were seen to run away, and those that must keep up with them if the fit is not to get worse. */
function withFollowers(
  likelihood: Likelihood,
  { point, runaway }: Minimum,
  mayRun: readonly boolean[],
): number[] {
  if (runaway.length === 0) return runaway;
  const least = likelihood.at(point) - 1e-6 * likelihood.tokens;
  const isEnough = (more: readonly number[]): boolean =>
    likelihood.at(
      point.map((weight, c) => (runaway.includes(c) || more.includes(c) ? 4 * weight : weight)),
    ) >= least;
  const others = range(point.length).filter((c) => mayRun[c] && !runaway.includes(c));
  if (isEnough([]) || !isEnough(others)) return runaway;
  return [...runaway, ...minimalSubset(others, isEnough)].sort((a, b) => a - b);
}

/** A start, made heavy enough that every sum over endless insertion is finite. The fit then never leaves such weights. */
function raised(likelihood: Likelihood, start: readonly number[], omitted: readonly number[]): number[] {
  for (const more of [0, 1, 2, 4, 8, 16, 64]) {
    const point = start.map((weight, c) =>
      omitted.includes(c) ? 0 : more > 0 ? Math.max(0, weight) + more : weight,
    );
    if (likelihood.summed.length === 0 || likelihood.at(point) > -Infinity) return point;
  }
  throw new Refusal(
    omitted.length > 0
      ? 'Without those constraints, Gen can insert without end at no cost, so that model gives no probabilities to test against.'
      : 'Gen can insert without end at no cost, so no weights give its candidates probabilities. Add a constraint against insertion.',
  );
}

function climb(
  likelihood: Likelihood,
  { priors, negative, restrictions, omitted = [] }: MaxEntSettings,
  mayRun: readonly boolean[],
  start: readonly number[],
): Minimum {
  const { tokens } = likelihood;
  const multipliers = restrictions.map(() => 0);
  const pulls = (weights: readonly number[]): number[] =>
    restrictions.map(([higher, lower], r) =>
      Math.max(0, multipliers[r] + STIFFNESS * (weights[lower] - weights[higher])),
    );
  const penalty = (weights: readonly number[]): number =>
    sum(
      priors.map(({ mean, precision }, c) =>
        omitted.includes(c) ? 0 : (precision * (weights[c] - mean) ** 2) / 2 / tokens,
      ),
    ) + sum(pulls(weights).map((pull) => pull ** 2 / 2 / STIFFNESS));
  const objective: Objective = {
    value: (weights) => penalty(weights) - likelihood.at(weights) / tokens,
    derivatives(weights) {
      const own = likelihood.derivatives(weights);
      const gradient = priors.map(
        ({ mean, precision }, c) => (precision * (weights[c] - mean) - own.gradient[c]) / tokens,
      );
      const hessian = own.hessian.map((row, c) =>
        row.map((entry, d) => ((c === d ? priors[c].precision : 0) - entry) / tokens),
      );
      pulls(weights).forEach((pull, r) => {
        if (pull === 0) return;
        const [higher, lower] = restrictions[r];
        gradient[higher] -= pull;
        gradient[lower] += pull;
        hessian[higher][higher] += STIFFNESS;
        hessian[lower][lower] += STIFFNESS;
        hessian[higher][lower] -= STIFFNESS;
        hessian[lower][higher] -= STIFFNESS;
      });
      for (const c of omitted) {
        gradient[c] = 0;
        hessian.forEach((row, d) => (row[c] = hessian[c][d] = 0));
      }
      return { value: penalty(weights) - own.value / tokens, gradient, hessian };
    },
  };
  let point = raised(likelihood, negative ? start : start.map((weight) => Math.max(0, weight)), omitted);
  for (let round = 0; ; round++) {
    const found = minimumOf(objective, point, negative ? -Infinity : 0, mayRun);
    point = found.point;
    const next = pulls(point);
    if (round < 200 && next.some((pull, r) => Math.abs(pull - multipliers[r]) > 1e-9))
      multipliers.splice(0, Infinity, ...next);
    else {
      for (const [higher, lower] of restrictions) point[lower] = Math.min(point[lower], point[higher]);
      return { ...found, point };
    }
  }
}
