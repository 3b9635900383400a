/** The ranking that fits some data and keeps most of a ranking that does not. */
import { bestInOrder, winners } from '../eval/evaluate';
import { groupBy } from '../lists';
import { compare, restrictionRows, type Erc } from '../ot/erc';
import { type Hierarchy } from '../ot/hierarchy';
import { sameViolations, type Datum } from '../ot/model';
import { pairsIn, sufficientOrder } from '../ot/partial-order';
import { isCompatible, rankingOf } from '../ot/rcd';
import type { Space } from './rankings';
import { Rivals } from './rivals';
import { solve } from './solve';

/** With more exceptions than this, no ranking is near enough to be worth offering. */
const MOST_EXCEPTIONS = 5;

/** Where no ranking fits all the data, it is the ranking for all but a few. Nothing if the effort runs out. */
export function nearestRanking(claim: Hierarchy, all: readonly Datum[], space: Space): Hierarchy | undefined {
  const regular = withoutExceptions(claim, all, space);
  if (!regular) return undefined;
  const conditions: Erc[] = restrictionRows(space.restrictions);
  for (;;) {
    const ranking = keepingMost(claim, conditions);
    const { length } = conditions;
    // One word's errors are enough for a round, since a new ranking usually mends those of many others.
    for (const datum of regular.data)
      if (conditions.push(...errorsOn(datum, ranking, regular.order)) > length) break;
    if (conditions.length === length) return ranking;
  }
}

/** The data that one order explains. Of a conflict, a datum that the claim gets wrong is the exception. */
function withoutExceptions(
  claim: Hierarchy,
  all: readonly Datum[],
  space: Space,
): { data: readonly Datum[]; order: readonly number[] } | undefined {
  const rivals = new Rivals();
  for (let data = all; all.length - data.length <= MOST_EXCEPTIONS;) {
    const solution = solve(data, space, rivals);
    if (solution.kind !== 'conflict')
      return solution.kind === 'ranking' ? { data, order: solution.order } : undefined;
    const exception =
      solution.data.findLast((datum) => !rivals.explains(datum, claim.strata.flat())) ?? solution.data.at(-1);
    if (!exception) return undefined;
    data = data.filter((datum) => datum !== exception);
  }
  return undefined;
}

/** A condition for each wrong winner of a ranking: that it lose to the datum's best parse under `order`, which fits the data. */
function errorsOn({ tableau, acceptable }: Datum, ranking: Hierarchy, order: readonly number[]): Erc[] {
  return winners(tableau.candidates, ranking)
    .map((group) => group.example().violations)
    .filter((picked) => !acceptable.contenders().some(({ violations }) => sameViolations(violations, picked)))
    .map((picked) => compare(bestInOrder(acceptable, order).example().violations, picked));
}

/** A ranking that meets the conditions, and those pairs of the claim that they allow, taken from the top down. */
function keepingMost(claim: Hierarchy, conditions: readonly Erc[]): Hierarchy {
  const size = claim.values.length;
  const rows = [...conditions];
  const keep = (more: readonly Erc[]): boolean =>
    isCompatible([...rows, ...more], size) && rows.push(...more) > 0;
  const above = groupBy(pairsIn(claim), ([, lower]) => lower);
  for (const lower of claim.strata.flat()) {
    const own = restrictionRows(above.get(lower) ?? []);
    if (!keep(own)) for (const row of own) keep([row]);
  }
  return claim.above ? sufficientOrder(rows, size) : rankingOf(rows, size);
}
