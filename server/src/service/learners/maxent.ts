import { fitMaxEnt, interchangeable, type MaxEntSettings, type Prior } from '../../engine/learners/maxent';
import { range, sum } from '../../engine/lists';
import { fromValues } from '../../engine/ot/hierarchy';
import { Refusal } from '../../engine/refusal';
import { chiSquaredTail } from '../../engine/weighted/chi-squared';
import { forecastMaxEnt } from '../../engine/weighted/forecast';
import { Likelihood } from '../../engine/weighted/likelihood';
import { hidesStructure, trialsOf, type Trial } from '../../engine/weighted/trials';
import { readPriors } from '../../formats/peers/companions';
import { plural } from '../../formats/text';
import { Question } from '../analysis';
import { namedBy, readCompanion } from '../companions';
import { table, text } from '../views/blocks';
import { fitBlocks, forecastJson } from '../views/fit';
import { decimal, some } from '../wording';
import type { Learner, Lesson } from './learner';

/** The precision that each convention makes of a prior file's third column. */
const CONVENTIONS = {
  'maxent.ot': (s: number) => 1 / s ** 2,
  'grammar-tool': (s: number) => 2 / s,
  variance: (s: number) => 1 / s,
};

function priorsOf({ study, sources, options: { sigma, mu, prior, priorConvention } }: Lesson): Prior[] {
  if (mu !== undefined && sigma === undefined)
    throw new Refusal('--mu is the mean of a prior, which needs --sigma too.');
  const overall = { mean: mu ?? 0, precision: sigma ? 1 / sigma ** 2 : 0 };
  if (!prior) return study.problem.constraints.map(() => overall);
  if (!priorConvention) {
    const message = `${prior}: Its third column could be σ or σ². Give --prior-convention: maxent.ot for (w−μ)²/(2σ²), grammar-tool for (w−μ)²/σ² from σ², or variance for (w−μ)²/(2σ²) from σ².`;
    throw new Question(message, { controls: ['prior', 'priorConvention'] });
  }
  const own = readCompanion(sources.given[prior], (lines, findings) =>
    readPriors(lines, study.index, findings),
  );
  const missing = study.problem.constraints.filter((_, c) => !own.has(c));
  if (missing.length > 0 && !sigma)
    throw new Refusal(
      `${prior}: It has no prior for ${some(missing)}. Add rows, or give --sigma for the rest.`,
    );
  return study.problem.constraints.map((_, c) =>
    own.has(c)
      ? { mean: own.get(c)!.mean, precision: CONVENTIONS[priorConvention](own.get(c)!.spread) }
      : overall,
  );
}

/** Each fold is a random share of the tableaux, scored by the weights that the others give. */
function crossValidate(
  trials: readonly Trial[],
  folds: number,
  settings: MaxEntSettings,
): { folds: number[]; logLikelihood: number } {
  if (folds > trials.length)
    throw new Refusal(
      `--folds ${folds} needs that many tableaux with data, and there ${trials.length === 1 ? 'is 1' : `are ${trials.length}`}.`,
    );
  const shuffled = settings.random.shuffle([...trials]);
  const part = (keeps: (fold: number) => boolean): Likelihood =>
    new Likelihood(
      shuffled.filter((_, i) => keeps(i % folds)),
      settings.priors.length,
    );
  const scores = range(folds).map((held) =>
    part((fold) => fold === held).at(
      fitMaxEnt(
        part((fold) => fold !== held),
        settings,
      ).weights,
    ),
  );
  return { folds: scores, logLikelihood: sum(scores) };
}

export const maxent: Learner = {
  id: 'maxent',
  title: 'Maximum Entropy',
  summary: 'Fits weights to the frequencies, to the optimum.',
  needs: 'candidates',
  parses: true,
  options: ['sigma', 'mu', 'prior', 'priorConvention', 'negative', 'without', 'folds', 'restarts', 'seed'],
  learn(lesson, { random, progress }) {
    const { study, options } = lesson;
    const { problem } = study;
    const names = problem.constraints;
    const trials = trialsOf(problem);
    const likelihood = new Likelihood(trials, names.length);
    const settings = { ...options, priors: priorsOf(lesson), restrictions: problem.restrictions, random };
    const fit = fitMaxEnt(likelihood, settings, progress);
    const { logLikelihood, weights, converged, starts } = fit;
    const [aic, bic] = [2, Math.log(likelihood.tokens)].map(
      (cost) => cost * names.length - 2 * logLikelihood,
    );
    const [unbounded, notUnique] = [fit.unbounded, interchangeable(likelihood, weights, settings)].map(
      (constraints) => constraints.map((c) => names[c]),
    );
    const used = new Set(trials.map(({ observed }) => observed[0].datum.tableau));
    const unused = problem.tableaux.filter((tableau) => !used.has(tableau)).map(({ input }) => input);

    const omitted = options.without ? namedBy('--without', options.without, study.index) : [];
    const smaller =
      omitted.length > 0
        ? fitMaxEnt(likelihood, {
            ...settings,
            omitted,
            restrictions: problem.restrictions.filter((pair) => !pair.some((c) => omitted.includes(c))),
          })
        : undefined;
    const statistic = smaller && Math.max(0, 2 * (logLikelihood - smaller.logLikelihood));
    const test = smaller && {
      without: omitted.map((c) => names[c]),
      logLikelihood: smaller.logLikelihood,
      statistic: statistic!,
      df: omitted.length,
      p: chiSquaredTail(statistic!, omitted.length),
    };
    const crossValidation = options.folds ? crossValidate(trials, options.folds, settings) : undefined;

    const hidden = hidesStructure(trials);
    const reached = !converged
      ? 'The fit stopped short of an optimum'
      : hidden
        ? `The best of ${plural(starts, 'start')}; with hidden structure, a better optimum may exist`
        : unbounded.length > 0
          ? 'No finite weights are best'
          : 'Fitted to the optimum';
    return {
      converged,
      updates: fit.iterations,
      data: likelihood.tokens,
      hierarchy: fromValues(weights, 'weights'),
      verdict: text(
        `${reached}. The log-likelihood is ${decimal(logLikelihood, 4)}.`,
        converged && unbounded.length === 0 ? 'good' : 'warning',
      ),
      json: () => ({
        logLikelihood,
        aic,
        bic,
        unbounded,
        notUnique,
        starts,
        likelihoodRatio: test,
        crossValidation,
        withoutData: unused,
        predictions: forecastJson(forecastMaxEnt(problem, weights)),
      }),
      blocks: (visual) => [
        ...(unbounded.length > 0
          ? [
              text(
                `The weights of ${some(unbounded)} run to infinity: the fit only gets better as they grow, so their size here means nothing. A prior (σ) keeps them finite.`,
                'warning',
              ),
            ]
          : []),
        ...(notUnique.length > 0
          ? [
              text(
                `The weights of ${some(notUnique)} are not unique: others give just the same probabilities.`,
                'warning',
              ),
            ]
          : []),

        table(
          [],
          [
            ['AIC', decimal(aic, 4)],
            ['BIC', decimal(bic, 4)],
            ...(test
              ? [
                  [
                    `Without ${some(test.without)}`,
                    `log-likelihood ${decimal(test.logLikelihood, 4)}; χ²(${test.df}) = ${decimal(test.statistic)}, p ${test.p < 1e-6 ? '< 0.000001' : `= ${decimal(test.p, 6)}`}`,
                  ],
                ]
              : []),
            ...(crossValidation
              ? [
                  [
                    `Held out, in ${options.folds} folds`,
                    `log-likelihood ${decimal(crossValidation.logLikelihood, 4)}`,
                  ],
                ]
              : []),
          ].map((cells) => ({ cells })),
        ),
        ...fitBlocks(forecastMaxEnt(problem, weights), study, visual),
      ],
    };
  },
};
