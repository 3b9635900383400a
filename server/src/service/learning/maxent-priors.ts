import { Refusal } from '../../engine/refusal';
import type { Prior } from '../../engine/weighted/identifiability';
import { readPriors } from '../../formats/peers/companions';
import { Question } from '../contract/analysis';
import { readCompanion } from '../study/companions';
import { some } from '../wording';
import type { LearnerInput } from './learner';

/** The precision that each convention makes of a prior file's third column. */
const CONVENTIONS = {
  'maxent.ot': (s: number) => 1 / s ** 2,
  'grammar-tool': (s: number) => 2 / s,
  variance: (s: number) => 1 / s,
};

export function priorsOf({
  study,
  sources,
  options: { sigma, mu, prior, priorConvention },
}: LearnerInput<'sigma' | 'mu' | 'prior' | 'priorConvention'>): Prior[] {
  if (mu !== undefined && sigma === undefined)
    throw new Refusal('--mu is the mean of a prior, which needs --sigma too.');
  const overall = { mean: mu ?? 0, precision: sigma ? 1 / sigma ** 2 : 0 };
  if (!prior) return study.problem.constraints.map(() => overall);
  if (!priorConvention) {
    const message = `${prior}: Its third column could be σ or σ². Say which with --prior-convention: maxent.ot for (w−μ)²/(2σ²), grammar-tool for (w−μ)²/σ² from σ², or variance for (w−μ)²/(2σ²) from σ².`;
    throw new Question(message);
  }
  const own = readCompanion(sources.given[prior], (lines, findings) =>
    readPriors(lines, study.index, findings),
  );
  const missing = study.problem.constraints.filter((_, c) => !own.has(c));
  if (missing.length > 0 && !sigma)
    throw new Refusal(
      `${prior}: It has no prior for ${some(missing)}. Add rows, or set --sigma for the rest.`,
    );
  return study.problem.constraints.map((_, c) =>
    own.has(c)
      ? { mean: own.get(c)!.mean, precision: CONVENTIONS[priorConvention](own.get(c)!.spread) }
      : overall,
  );
}
