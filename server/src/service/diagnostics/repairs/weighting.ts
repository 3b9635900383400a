/** Weights in place of a ranking, which let low constraints gang up on a high one. */
import { learnWeights } from '../../../engine/learners/hg';
import type { Solver } from '../../../engine/math/linear';
import type { Pair } from '../../../engine/ot/erc';
import type { Problem } from '../../../engine/ot/model';
import { hasHiddenStructure } from '../../../engine/ot/rows';
import { varies } from '../../../engine/ot/variation';
import { unlessRefused } from '../../../engine/refusal';
import { byInput } from '../../study/outputs';
import { withParsesChosen, type Study } from '../../study/study';
import { gangEffect, lineOfRow } from '../../views/rows';
import { conflictLines } from '../judgment/faults';
import type { Repair } from './repair';

/** The data that do not vary. Nothing where a winner's marks are open, or are given only as W's and L's. */
function weightable(study: Study): Problem | undefined {
  const { problem } = study;
  if (problem.data.some((datum) => datum.tableau.comparative === true || hasHiddenStructure(datum)))
    return undefined;
  return { ...problem, data: byInput(problem.data, study).flatMap((data) => (varies({ data }) ? [] : data)) };
}

export const canBeWeighted = (study: Study): boolean =>
  unlessRefused(
    () => weightable(withParsesChosen(study)) !== undefined,
    () => false,
  );

/** Weights that pick every winner that does not vary, if there are any to be found. */
export function weightsThatFit(
  study: Study,
  solve: Solver,
): { weights: readonly number[]; pairs: readonly Pair[] } | undefined {
  const problem = weightable(study);
  const learnt =
    problem &&
    unlessRefused(
      () => learnWeights(problem, solve),
      () => undefined,
    );
  return learnt?.converged ? { weights: learnt.hierarchy.values, pairs: learnt.margins } : undefined;
}

export const weighting: Repair = {
  mends: ['conflict'],
  offersFor({ study: whole, judgment, findings, solver }) {
    const study = withParsesChosen(whole);
    // Weights that fit all the data fit those of the conflict, which are few and quickly tried.
    const lines = (judgment && conflictLines(judgment, whole)) ?? [];
    const data = study.problem.data.filter((datum) => lines.includes(study.spanOf(datum)!.line));
    const few = { ...study, problem: { ...study.problem, data } };
    const mayFit = solver && (data.length === 0 || weightsThatFit(few, solver));
    const { weights, pairs = [] } = (mayFit && weightsThatFit(study, solver)) ?? {};
    if (!weights) return [];
    const fix =
      weightable(study)!.data.length < study.problem.data.length
        ? {
            title: 'Fit weights to the frequencies (MaxEnt)',
            analysis: 'learn',
            options: { learner: 'maxent' },
          }
        : { title: 'Find weights (Harmonic Grammar)', analysis: 'learn', options: { learner: 'hg' } };
    const byLine = new Map(pairs.map((pair) => [lineOfRow(pair, study), pair]));
    return findings.map((only) => {
      const involved = [only, ...(only.related ?? [])].flatMap(({ span }) => byLine.get(span.line) ?? []);
      const gang = involved.map((pair) => gangEffect(pair, weights, study)).find(Boolean);
      return { only, advice: `Weights would work${gang ? `: ${gang}` : ''}.`, fixes: [fix] };
    });
  },
};
