import { briefly } from '../../engine/effort';
import { bestInOrder } from '../../engine/eval/evaluate';
import { strataFor } from '../../engine/learners/from-errors';
import { conflictUnder } from '../../engine/ot/conflict';
import { restrictionRows } from '../../engine/ot/erc';
import { fromStrata, type Hierarchy } from '../../engine/ot/hierarchy';
import type { Datum, Problem, Tableau } from '../../engine/ot/model';
import { rcd } from '../../engine/ot/rcd';
import { comparativeRows, hasHiddenStructure, pairsOf } from '../../engine/ot/rows';
import { solve } from '../../engine/search/solve';
import { quickParsings } from '../study/parsings';
import type { Entry, Study } from '../study/study';
import { varies, varyingData } from '../study/variation';

/** A ranking to typeset by, where the file states none. */
export interface Fitting {
  readonly hierarchy?: Hierarchy;
  /** The inputs that it does not speak for: their winners vary, are not marked, or conflict. */
  readonly unranked: ReadonlySet<Tableau>;
}

/** The most conflicts that are set aside in the search for such a ranking. */
const MOST_CONFLICTS = 20;

/** @param overGen the same tableaux with all their candidates, where they have a grammar. A ranking for those comes first. */
export function fittingRanking(study: Study, overGen?: Study): Fitting {
  const whole = overGen && fittingAll(overGen);
  if (whole) {
    const isRanked = ({ data }: Entry): boolean => data.length > 0 && !varies({ data });
    const unranked = study.entries.filter((_, e) => !isRanked(overGen.entries[e]));
    return { hierarchy: whole, unranked: new Set(unranked.map(({ tableau }) => tableau)) };
  }
  const { problem } = study;
  const size = problem.constraints.length;
  const varying = varyingData(study);
  let data = problem.data.filter((datum) => !varying.has(datum) && !datum.acceptable.isEmpty);
  const isHidden = data.some(hasHiddenStructure);
  for (let round = 0; data.length > 0 && round <= MOST_CONFLICTS; round++) {
    const outcome = isHidden ? searched(data, study) : demoted(data, problem, size);
    if (!outcome) break;
    if ('reading' in outcome) {
      const ranked = new Set(data.map(({ tableau }) => tableau));
      return {
        hierarchy: outcome,
        unranked: new Set(problem.tableaux.filter((tableau) => !ranked.has(tableau))),
      };
    }
    data = data.filter(({ tableau }) => !outcome.some((other) => other.tableau === tableau));
  }
  return { unranked: new Set(problem.tableaux) };
}

/** A ranking for all the data that do not vary, if there is one. It lists no contenders, which a Gen has too many of. */
function fittingAll(study: Study): Hierarchy | undefined {
  const { problem } = study;
  const varying = varyingData(study);
  const data = problem.data.filter((datum) => !varying.has(datum));
  if (data.length === 0) return undefined;
  if (data.some(hasHiddenStructure)) {
    const outcome = searched(data, study);
    return outcome && 'reading' in outcome ? outcome : undefined;
  }
  const strata = strataFor({ ...problem, data });
  return strata && fromStrata(strata, problem.constraints.length, 'any-order');
}

/** Each gives a ranking, or data that conflict. */
function searched(data: readonly Datum[], study: Study): Hierarchy | readonly Datum[] | undefined {
  const { problem } = study;
  const solution = briefly(() => solve(data, problem));
  if (solution.kind !== 'ranking') return solution.kind === 'conflict' ? solution.data : undefined;
  // The order that was found is arbitrary. Strata for the plainest parses draw fewer lines.
  const [plainest] = quickParsings({ ...problem, data }, study) ?? [];
  const pairs = data.flatMap((datum, d) =>
    pairsOf(datum, plainest?.winners[d] ?? bestInOrder(datum.acceptable, solution.order).example()),
  );
  const size = problem.constraints.length;
  return fromStrata(
    rcd([...pairs, ...restrictionRows(problem.restrictions)], size).strata,
    size,
    'any-order',
  );
}

function demoted(data: readonly Datum[], problem: Problem, size: number): Hierarchy | readonly Datum[] {
  const pairs = comparativeRows({ ...problem, data });
  const { strata, stuck } = rcd([...pairs, ...restrictionRows(problem.restrictions)], size);
  return stuck.length === 0
    ? fromStrata(strata, size, 'any-order')
    : conflictUnder(problem.restrictions, pairs, size)!.flatMap(({ datum }) => datum ?? []);
}
