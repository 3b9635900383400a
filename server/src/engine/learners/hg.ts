import type { Solver } from '../linear';
import { isTie, pairOf, type Pair } from '../ot/erc';
import { fromValues } from '../ot/hierarchy';
import type { Problem } from '../ot/model';
import { differenceOf, Weigher, type Margin } from '../weighted/harmonic';
import { winnerOf } from '../ot/rows';
import type { Outcome } from './learner';

/** Each winner against every other candidate: under weights, even one that no ranking picks may win. */
export function marginsOf({ data }: Problem): (Pair & Margin)[] {
  return data.flatMap((datum) => {
    const winner = winnerOf(datum);
    const pairs = datum.tableau.candidates.all().map((loser) => pairOf(datum, winner, loser));
    return pairs
      .filter((pair) => !isTie(pair))
      .map((pair) => ({ ...pair, difference: differenceOf(winner.violations, pair.loser.violations) }));
  });
}

/** The weights of at least 1, with the least sum, that pick every winner by a margin of 1; or a minimal conflict. */
export function learnWeights(problem: Problem, solve: Solver): Outcome {
  const margins = marginsOf(problem);
  const weigher = new Weigher(problem.constraints.length, problem.restrictions, solve);
  const { weights, binding } = weigher.weigh(margins);
  const conflict = weights ? undefined : new Set(weigher.minimal(binding));
  return {
    converged: weights !== undefined,
    updates: 0,
    data: margins.length,
    hierarchy: fromValues(weights ?? problem.constraints.map(() => 1), 'weights'),
    conflict: conflict && margins.filter((margin) => conflict.has(margin)),
  };
}
