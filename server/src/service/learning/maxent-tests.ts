import { fitMaxEnt, type Fit, type MaxEntSettings, heldOutScores } from '../../engine/learners/maxent';
import { sum } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import { chiSquaredTail } from '../../engine/weighted/chi-squared';
import { Likelihood } from '../../engine/weighted/likelihood';
import type { AnyTrial } from '../../engine/weighted/trials';
import { namedBy } from '../study/companions';
import type { Study } from '../study/study';
import { decimal, some, namesAt } from '../wording';

/** A check on a fit: its JSON, and its row in the table of statistics. */
export interface Statistic {
  readonly json: object;
  readonly cells: [name: string, result: string];
}

/** The fit against that of the same model with some weights held at 0. */
export function likelihoodRatio(
  without: string,
  { problem, index }: Study,
  likelihood: Likelihood,
  fit: Fit,
  settings: MaxEntSettings,
): Statistic {
  const names = problem.constraints;
  const omitted = namedBy('--without', without, index);
  const held = problem.restrictions.find(
    ([higher, lower]) => omitted.includes(higher) && !omitted.includes(lower),
  );
  if (held)
    throw new Refusal(
      `--without: restrict: keeps ${names[held[1]]} no heavier than ${names[held[0]]}, so a model without the one must leave out the other too.`,
    );
  const { logLikelihood } = fitMaxEnt(likelihood, { ...settings, omitted });
  // A prior, or a local optimum, can leave the larger model with the lower likelihood.
  const statistic = Math.max(0, 2 * (fit.logLikelihood - logLikelihood));
  const [df, left] = [omitted.length, namesAt(omitted, names)];
  const p = chiSquaredTail(statistic, df);
  return {
    json: { without: left, logLikelihood, statistic, df, p },
    cells: [
      `Without ${some(left)}`,
      `log-likelihood ${decimal(logLikelihood, 4)}; χ²(${df}) = ${decimal(statistic)}, p ${p < 1e-6 ? '< 0.000001' : `= ${decimal(p, 6)}`}`,
    ],
  };
}

/** The log-likelihood of held-out tableaux, summed over the folds. */
export function crossValidation(
  trials: readonly AnyTrial[],
  count: number,
  settings: MaxEntSettings,
): Statistic {
  if (count > trials.length)
    throw new Refusal(
      `--folds asks for ${count}, which needs that many tableaux with data, and there ${trials.length === 1 ? 'is 1' : `are ${trials.length}`}.`,
    );
  const scores = heldOutScores(trials, count, settings);
  const folds = scores.map((score) => (Number.isFinite(score) ? score! : null));
  const cause = scores.includes(undefined)
    ? 'the other tableaux fix no one set of finite weights. A prior (σ) mends that.'
    : 'the weights from the other tableaux make insertion so cheap that a sum is infinite.';
  const scored = folds.filter((score) => score !== null);
  const logLikelihood = scored.length === count ? sum(scored) : null;
  return {
    json: { folds, logLikelihood },
    cells: [
      `Held out, in ${count} folds`,
      logLikelihood === null
        ? `no figure: for ${count - scored.length} of them, ${cause}`
        : `log-likelihood ${decimal(logLikelihood, 4)}`,
    ],
  };
}
