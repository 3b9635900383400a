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
import { solveAllBut } from './solve';

/** With more exceptions than this, no ranking is near enough to be worth offering. */
const MOST_EXCEPTIONS = 5;

/** Where no ranking fits all the data, it is the ranking for all but a few. Nothing if the effort runs out. */
export function nearestRanking(claim: Hierarchy, all: readonly Datum[], space: Space): Hierarchy | undefined {
  const rivals = new Rivals();
  // Of a conflict, a datum that the claim gets wrong is the exception.
  const blamed = (conflict: readonly Datum[]): Datum | undefined =>
    conflict.findLast((datum) => !rivals.explains(datum, claim.strata.flat())) ?? conflict.at(-1);
  const { order, exceptions } = solveAllBut(MOST_EXCEPTIONS, all, space, rivals, blamed);
  if (!order) return undefined;
  const regular = all.filter((datum) => !exceptions.includes(datum));
  const conditions: Erc[] = restrictionRows(space.restrictions);
  for (;;) {
    const ranking = keepingMost(claim, conditions);
    const { length } = conditions;
    // One word's errors are enough for a round, since a new ranking usually mends those of many others.
    for (const datum of regular) if (conditions.push(...errorsOn(datum, ranking, order)) > length) break;
    if (conditions.length === length) return ranking;
  }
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
