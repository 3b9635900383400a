import { learnWeights } from '../../engine/learners/hg';
import type { Solver } from '../../engine/linear';
import { highest, type Pair } from '../../engine/ot/erc';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { Refusal } from '../../engine/refusal';
import { differenceOf } from '../../engine/weighted/harmonic';
import type { Finding } from '../../formats/finding';
import type { SheetStudy } from '../sheet-study';
import type { Study } from '../study';
import { decimal, rowName, some } from '../wording';
import { varyingData } from './winners';

/** How weights let a winner win where its top constraint is outweighed; nothing if no one constraint is. */
export function gangEffect(pair: Pair, weights: readonly number[], study: Study): string | undefined {
  const { w, l, winner, loser } = pair;
  if (l.length === 0 || weights[highest(w, weights)] > weights[highest(l, weights)]) return undefined;
  const difference = differenceOf(winner.violations, loser.violations);
  const side = (constraints: readonly number[]): string =>
    some(
      constraints.map(
        (c) =>
          `${Math.abs(difference[c]) === 1 ? '' : `${decimal(Math.abs(difference[c]))} × `}${study.problem.constraints[c]} (${decimal(weights[c])})`,
      ),
    );
  return `for ${rowName(pair, study)}, ${side(w)} ${w.length > 1 ? 'gang' : 'gangs'} up on ${side(l)}`;
}

/** Weights that pick the winner of every tableau that does not vary, if there are any to be found. */
export function weightsThatFit(
  study: Study,
  solve: Solver,
): { weights: readonly number[]; pairs: readonly Pair[] } | undefined {
  const varying = varyingData(study);
  const problem = { ...study.problem, data: study.problem.data.filter((datum) => !varying.has(datum)) };
  // A row of W's and L's does not say by how many marks its candidates differ.
  if (problem.data.some((datum) => datum.tableau.comparative === true || hasHiddenStructure(datum)))
    return undefined;
  try {
    const { converged, hierarchy, margins } = learnWeights(problem, solve);
    return converged ? { weights: hierarchy.values, pairs: margins } : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Adds to each conflict that weights would resolve it, where they fit the whole file, and how. */
export function withWeightAdvice(
  findings: readonly Finding[],
  study: SheetStudy,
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
  const byLine = new Map(pairs.map((pair) => [study.spanOf(pair.loser)!.line, pair]));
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
