/** Ties where structure is hidden. Another parse, under another ranking, may win alone, and then there is no fault. */
import { briefly } from '../../engine/effort';
import { Table } from '../../engine/eval/table';
import { fromOrder } from '../../engine/ot/hierarchy';
import { sameViolations, type Datum } from '../../engine/ot/model';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { solve } from '../../engine/search/solve';
import type { Finding } from '../../formats/finding';
import { EMPTY_FORM } from '../../formats/notation/forms';
import { startOf } from '../../formats/text';
import { MOST_EXPLAINED } from '../study/limits';
import { spelled, type Study } from '../study/study';
import { tiesUnder, type Tie } from '../study/ties';
import { tiesWith } from '../wording';

/** The ties that are left when each datum in turn has been tried with its other parses. Nothing if the effort runs out. */
function unavoidable(data: readonly Datum[], order: readonly number[], study: Study): Tie[] | undefined {
  const narrowed = new Map(data.map((datum) => [datum, datum]));
  const lasting = new Set<Datum>();
  const tiesBy = (ranking: readonly number[]): Tie[] =>
    tiesUnder(fromOrder(ranking), data, study).filter(({ rival }) => rival);
  for (let ties = tiesBy(order); ;) {
    const tie = ties.find(({ datum }) => !lasting.has(datum));
    if (!tie || lasting.size === MOST_EXPLAINED) return ties;
    const { datum, winner } = tie;
    const others = narrowed
      .get(datum)!
      .acceptable.contenders()
      .filter(({ violations }) => !sameViolations(violations, winner.violations));
    const untied = {
      tableau: datum.tableau,
      overt: datum.overt,
      frequency: datum.frequency,
      acceptable: new Table(others),
    };
    const solution =
      others.length > 0
        ? solve([...new Map(narrowed).set(datum, untied).values()], study.problem)
        : undefined;
    if (solution?.kind === 'undecided') return undefined;
    if (solution?.kind === 'ranking') {
      narrowed.set(datum, untied);
      ties = tiesBy(solution.order);
    } else lasting.add(datum);
  }
}

/** @param order a ranking under which all the data win. */
export function lastingTies(data: readonly Datum[], order: readonly number[], study: Study): Finding[] {
  const all = briefly(() => unavoidable(data, order, study));
  if (!all) {
    const message =
      'Some winners tie under the ranking that was found. The search for one without ties stopped at its limit.';
    return [{ code: 'undecided', span: startOf(0), message }];
  }
  const isList = study.document.kind === 'words';
  // A row of a tableau that stands for just itself has been checked with its rivals.
  const ties = all.filter(({ datum }) => isList || hasHiddenStructure(datum));
  return ties.slice(0, MOST_EXPLAINED).map(({ datum, winner, rival }) => {
    const [ours, theirs] = [winner, rival!].map(({ parse }) => spelled(parse, datum, study) || EMPTY_FORM);
    const span = study.spanOf(datum)!;
    return {
      code: 'tie',
      span,
      message: `${theirs} ${tiesWith(ours)}`,
      related: isList ? undefined : [{ span, message: 'The winner' }],
    };
  });
}
