import { learnWeights } from '../../engine/learners/hg';
import type { Solver } from '../../engine/linear';
import { type Pair } from '../../engine/ot/erc';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { unlessRefused } from '../../engine/refusal';
import type { Finding } from '../../formats/finding';
import { withParsesChosen, type Study } from '../study/study';
import { varyingData } from '../study/variation';
import { gangEffect, lineOfRow } from '../views/rows';

/** Weights that pick the winner of every tableau that does not vary, if there are any to be found. */
export function weightsThatFit(
  whole: Study,
  solve: Solver,
): { weights: readonly number[]; pairs: readonly Pair[] } | undefined {
  const study = whole.rows ?? withParsesChosen(whole);
  const varying = varyingData(study);
  const problem = { ...study.problem, data: study.problem.data.filter((datum) => !varying.has(datum)) };
  // A row of W's and L's does not say by how many marks its candidates differ.
  if (problem.data.some((datum) => datum.tableau.comparative === true || hasHiddenStructure(datum)))
    return undefined;
  return unlessRefused(
    () => {
      const { converged, hierarchy, margins } = learnWeights(problem, solve);
      return converged ? { weights: hierarchy.values, pairs: margins } : undefined;
    },
    () => undefined,
  );
}

/** Adds to each conflict that weights would resolve it, where they fit the whole file, and how. */
export function withWeightAdvice(
  findings: readonly Finding[],
  study: Study,
  solve: Solver,
): readonly Finding[] {
  const { weights, pairs = [] } = weightsThatFit(study, solve) ?? {};
  if (!weights) return findings;
  const fix =
    varyingData(study).size > 0
      ? {
          title: 'Fit weights to the frequencies (MaxEnt)',
          analysis: 'learn',
          options: { learner: 'maxent' },
        }
      : { title: 'Find weights (Harmonic Grammar)', analysis: 'learn', options: { learner: 'hg' } };
  const byLine = new Map(pairs.map((pair) => [lineOfRow(pair, study), pair]));
  return findings.map((finding) => {
    if (finding.code !== 'incompatible') return finding;
    const involved = [finding, ...(finding.related ?? [])].flatMap(({ span }) => byLine.get(span.line) ?? []);
    const gang = involved.map((pair) => gangEffect(pair, weights, study)).find(Boolean);
    return {
      ...finding,
      message: `${finding.message} Weights would work${gang ? `: ${gang}` : ''}.`,
      fixes: [...(finding.fixes ?? []), fix],
    };
  });
}
