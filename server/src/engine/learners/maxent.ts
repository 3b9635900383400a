import { range, sum } from '../lists';
import type { Restriction } from '../ot/model';
import type { Random } from '../random';
import { Likelihood } from '../weighted/likelihood';
import { eigen, minimize, type Minimum, type Objective } from '../weighted/newton';
import { hidesStructure } from '../weighted/trials';

/** A penalty of precision × (w − mean)² / 2. A precision of 0 is no prior. */
export interface Prior {
  readonly mean: number;
  readonly precision: number;
}

export interface MaxEntSettings {
  readonly priors: readonly Prior[];
  readonly negative: boolean;
  readonly restrictions: readonly Restriction[];
  /** Constraints whose weight is held at 0. */
  readonly omitted?: readonly number[];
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
  const hidden = hidesStructure(likelihood.trials);
  let best = climb(
    likelihood,
    settings,
    priors.map(({ mean }) => (hidden ? Math.max(mean, 1) : mean)),
  );
  let starts = 1;
  for (
    ;
    hidden && starts < settings.restarts && best.value * likelihood.tokens > 1e-6 - likelihood.ceiling;
    starts++
  ) {
    progress?.(starts / settings.restarts);
    const next = climb(
      likelihood,
      settings,
      priors.map(({ mean }) => mean + 10 * random.uniform()),
    );
    if (next.value < best.value - 1e-9) best = next;
  }
  return {
    weights: best.point,
    logLikelihood: likelihood.at(best.point),
    iterations: best.iterations,
    converged: best.converged,
    unbounded: best.runaway,
    starts,
  };
}

function climb(
  likelihood: Likelihood,
  { priors, negative, restrictions, omitted = [] }: MaxEntSettings,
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
        const [higher, lower] = restrictions[r];
        for (const [c, other, sign] of pull > 0
          ? [
              [higher, lower, -1],
              [lower, higher, 1],
            ]
          : []) {
          gradient[c] += sign * pull;
          hessian[c][c] += STIFFNESS;
          hessian[c][other] -= STIFFNESS;
        }
      });
      for (const c of omitted) {
        gradient[c] = 0;
        hessian.forEach((row, d) => (row[c] = hessian[c][d] = 0));
      }
      return { value: penalty(weights) - own.value / tokens, gradient, hessian };
    },
  };
  let point = start.map((weight, c) => (omitted.includes(c) ? 0 : weight));
  for (let round = 0; ; round++) {
    const found = minimize(
      objective,
      point,
      negative ? -Infinity : 0,
      priors.map(({ precision }) => precision === 0),
    );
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

/** The constraints whose weights can be traded against each other, from this fit, with no change in any probability. */
export function interchangeable(
  likelihood: Likelihood,
  weights: readonly number[],
  { priors, negative }: MaxEntSettings,
): number[] {
  // At zero every candidate has some probability, so a flat direction there is flat everywhere.
  const { hessian } = new Likelihood(
    likelihood.trials.map(({ candidates }) => ({ candidates, observed: [{ parses: [0], frequency: 1 }] })),
    weights.length,
  ).derivatives(weights.map(() => 0));
  const isPinned = (c: number): boolean => !negative && weights[c] < 1e-7;
  const unpenalized = range(weights.length).filter((c) => priors[c].precision === 0);
  const found = [unpenalized, unpenalized.filter((c) => !isPinned(c))].flatMap((some) => {
    const directions = eigen(some.map((c) => some.map((d) => -hessian[c][d])));
    const largest = Math.max(1, ...directions.map(({ value }) => value));
    const flat = directions.filter(({ value }) => value < 1e-11 * largest).map(({ vector }) => vector);
    return some.flatMap((_, i) => {
      const move = some.map((__, j) => sum(flat.map((vector) => vector[i] * vector[j])));
      const isOpen = [1, -1].some((sign) => some.every((c, j) => !isPinned(c) || sign * move[j] > -1e-9));
      return isOpen ? some.filter((__, j) => Math.abs(move[j]) > 1e-6) : [];
    });
  });
  return [...new Set(found)].sort((a, b) => a - b);
}
