/** A ranking for data that may vary or conflict, for a file that states none. */
import { briefly } from '../effort';
import { bestInOrder, isExplained } from '../eval/evaluate';
import { rcdFromErrors, strataFor } from './from-errors';
import { restrictionRows } from '../ot/erc';
import { fromStrata, type Hierarchy } from '../ot/hierarchy';
import type { Candidate, Datum, Problem, Tableau } from '../ot/model';
import { rankingOf } from '../ot/rcd';
import { hasHiddenStructure, pairsOf } from '../ot/rows';
import { withoutVariation, byTableau } from '../ot/variation';
import { solve } from '../search/solve';

export interface PartialRanking {
  readonly hierarchy?: Hierarchy;
  /** The inputs that it does not account for: their winners vary, are not marked, or conflict. */
  readonly unranked: ReadonlySet<Tableau>;
}

/** Where structure is hidden: the parse to prefer for each datum, if some ranking gives them all. */
export type PreferredParses = (problem: Problem) => readonly Candidate[] | undefined;

/** A ranking, or else data that conflict. It has neither if the search is undecided. */
type Attempt = { readonly hierarchy?: Hierarchy; readonly conflict?: readonly Datum[] };

/** The most conflicts that are set aside. */
const MOST_CONFLICTS = 20;

/** A ranking for all the data that do not vary, if there is one. It lists no contenders, which a Gen has too many of. */
export function rankingForAll(whole: Problem, preferred: PreferredParses): Hierarchy | undefined {
  const problem = withoutVariation(whole);
  if (problem.data.length === 0) return undefined;
  if (problem.data.some(hasHiddenStructure)) return bySearch(problem, preferred).hierarchy;
  const strata = strataFor(problem);
  return strata && fromStrata(strata, problem.constraints.length);
}

/** A ranking for the data that are left once the inputs of each conflict are set aside. */
export function rankingForMost(problem: Problem, preferred: PreferredParses): PartialRanking {
  const single = withoutVariation(problem).data.filter(({ acceptable }) => !acceptable.isEmpty);
  let data = single;
  const attempt = data.some(hasHiddenStructure) ? bySearch : byDemotion;
  for (let round = 0; data.length > 0 && round <= MOST_CONFLICTS; round++) {
    const { hierarchy, conflict } = attempt({ ...problem, data }, preferred);
    if (hierarchy) {
      // Of a conflict, the ranking may well give one side.
      const kept = new Set(data);
      const isRanked = (own: readonly Datum[]): boolean =>
        own.every((datum) => kept.has(datum) || isExplained(datum, hierarchy));
      const ranked = new Set(
        [...byTableau(single)].flatMap(([tableau, own]) => (isRanked(own) ? tableau : [])),
      );
      return { hierarchy, unranked: new Set(problem.tableaux.filter((tableau) => !ranked.has(tableau))) };
    }
    if (!conflict) break;
    data = data.filter(({ tableau }) => !conflict.some((other) => other.tableau === tableau));
  }
  return { unranked: new Set(problem.tableaux) };
}

function bySearch(problem: Problem, preferred: PreferredParses): Attempt {
  const solution = briefly(() => solve(problem.data, problem));
  if (solution.kind !== 'ranking') return solution.kind === 'conflict' ? { conflict: solution.data } : {};
  // The order that was found is arbitrary. Strata for the preferred parses claim less.
  const parses = preferred(problem);
  const pairs = problem.data.flatMap((datum, d) =>
    pairsOf(datum, parses?.[d] ?? bestInOrder(datum.acceptable, solution.order).example()),
  );
  return {
    hierarchy: rankingOf([...pairs, ...restrictionRows(problem.restrictions)], problem.constraints.length),
  };
}

function byDemotion(problem: Problem): Attempt {
  const { hierarchy, failure } = rcdFromErrors(problem);
  return failure?.kind === 'conflict'
    ? { conflict: failure.rows.flatMap(({ datum }) => datum ?? []) }
    : { hierarchy };
}
