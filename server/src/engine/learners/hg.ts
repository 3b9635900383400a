import { dot, type Solver } from '../math/linear';
import { type Pair } from '../ot/erc';
import { fromValues, weighted } from '../ot/hierarchy';
import type { Candidate, Datum, Problem } from '../ot/model';
import { differenceOf, WeightSolver, type Margin } from '../weighted/harmonic';
import { pairsOf, winnerOf } from '../ot/rows';
import { ending, type Outcome } from './learner';
import { Table } from '../eval/table';
import type { Lattice } from '../grammar/lattice';
import { Refusal } from '../refusal';

/** After this many rounds of new rivals, the weights are taken not to settle. */
const MOST_ROUNDS = 500;

function marginsAgainst(datum: Datum, rivals: readonly Candidate[]): (Pair & Margin)[] {
  const winner = winnerOf(datum);
  return pairsOf(datum, winner, rivals).map((pair) => ({
    ...pair,
    difference: differenceOf(winner.violations, pair.loser.violations),
  }));
}

/** Each winner against every other candidate that can be listed: under weights, even one that no ranking picks may win. */
export function marginsOf({ data }: Problem): (Pair & Margin)[] {
  return data.flatMap((datum) => {
    const { candidates } = datum.tableau;
    if (!candidates.isListable) return [];
    const own = new Set(candidates instanceof Table ? datum.acceptable.all() : []);
    const rivals = candidates.all().filter((rival) => !own.has(rival));
    return marginsAgainst(datum, rivals);
  });
}

/**
 * The weights of at least 1, with the least sum, that pick every winner by a margin of 1; or a minimal conflict. Where
 * candidates cannot be listed, each round adds the closest rivals under the last weights.
 */
export function learnWeights(
  problem: Problem,
  solve: Solver,
): Outcome & { readonly margins: readonly Pair[] } {
  const margins = marginsOf(problem);
  const endless = problem.data.filter(({ tableau }) => !tableau.candidates.isListable);
  const missedBy = (weights: readonly number[]): typeof margins =>
    endless
      .flatMap((datum) =>
        marginsAgainst(datum, (datum.tableau.candidates as Lattice).cheapest(weighted(weights), 2)),
      )
      .filter(({ difference }) => dot(difference, weights) < 1 - 1e-6);
  const weigher = new WeightSolver(problem.constraints.length, problem.restrictions, solve);
  let { weights, binding } = weigher.weigh(margins);
  for (let round = 0, missed; weights && (missed = missedBy(weights)).length > 0; round++) {
    if (round === MOST_ROUNDS)
      throw new Refusal('Ever new rivals come too close, so no weights could be settled on.');
    margins.push(...missed);
    ({ weights, binding } = weigher.weigh(margins, binding));
  }
  const conflict = weights ? undefined : new Set(weigher.minimal(binding));
  return {
    ...ending(conflict && { kind: 'conflict', rows: margins.filter((margin) => conflict.has(margin)) }),
    updates: 0,
    data: margins.length,
    hierarchy: fromValues(weights ?? problem.constraints.map(() => 1), 'weights'),
    margins,
  };
}
