import { Lattice } from '../grammar/lattice';
import { fromOrder, unrankedOf } from '../ot/hierarchy';
import type { Datum, Problem } from '../ot/model';
import { Rivals } from '../search/rivals';
import { solve } from '../search/solve';
import { type Outcome, type Run, recordStrata } from './learner';
import { soleOutputOf } from './sole-output';

/** Whether a ranking gives just a word of which any parse will do. That spares a search of its parses. */
const winsAlone = (datum: Datum, order: readonly number[]): boolean =>
  !datum.among &&
  soleOutputOf(datum.tableau.candidates, order) === datum.overt &&
  datum.acceptable instanceof Lattice;

/** A complete search over rankings and parses: it finds a total ranking, or proves that there is none. */
export function learnExactly(problem: Problem, { record }: Run): Outcome {
  const size = problem.constraints.length;
  const data = problem.data.length;
  const solution = solve(problem.data, problem, new Rivals(winsAlone));
  if (solution.kind !== 'ranking') {
    const hierarchy = unrankedOf(size);
    const failure =
      solution.kind === 'conflict' ? { ...solution, kind: 'hidden conflict' as const } : solution;
    return { converged: false, failure, updates: 0, data, hierarchy };
  }
  const hierarchy = fromOrder(solution.order);
  recordStrata(hierarchy.strata, data, record);
  return { converged: true, failure: undefined, updates: size - 1, data, hierarchy };
}
