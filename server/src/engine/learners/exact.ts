import { range } from '../lists';
import { fromOrder, fromStrata } from '../ot/hierarchy';
import type { Problem } from '../ot/model';
import { solve } from '../search/solve';
import type { Outcome, Run } from './learner';

/** A complete search over rankings and parses: it finds a total ranking, or proves that there is none. */
export function learnExactly(problem: Problem, { record }: Run): Outcome {
  const size = problem.constraints.length;
  const data = problem.data.length;
  const solution = solve(problem.data, problem);
  if (solution.kind !== 'ranking') {
    const hierarchy = fromStrata([range(size)], size, 'any-order');
    const failure =
      solution.kind === 'conflict' ? { ...solution, kind: 'hidden conflict' as const } : solution;
    return { converged: false, failure, updates: 0, data, hierarchy };
  }
  const valuesAt = (depth: number): readonly number[] =>
    fromOrder(solution.order.slice(0, depth), size).values;
  for (let depth = 1; record && depth < size; depth++) {
    record({
      kind: 'stratum',
      updates: depth,
      data,
      row: undefined,
      before: valuesAt(depth - 1),
      after: valuesAt(depth),
    });
  }
  return {
    converged: true,
    failure: undefined,
    updates: size - 1,
    data,
    hierarchy: fromOrder(solution.order),
  };
}
