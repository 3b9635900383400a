import { spend } from '../effort';
import { restrictionRows } from '../ot/erc';
import { fromOrder } from '../ot/hierarchy';
import type { Restriction } from '../ot/model';
import { pairsIn } from '../ot/partial-order';
import { isCompatible } from '../ot/rcd';
import { rankingFor, type Space } from '../search/rankings';
import type { WordClass } from './partition';

/**
 * Makes the classes' total rankings as alike as their data allow. It first adopts the pairs that all can share, and then
 * makes each agree with the largest class. It is greedy, and each ranking explains its class at every point.
 */
export function harmonize(classes: readonly WordClass[], space: Space): WordClass[] {
  const size = space.constraints.length;
  const orders = classes.map(({ hierarchy }) => hierarchy.strata.flat());
  const holds = (order: readonly number[], [higher, lower]: Restriction): boolean =>
    order.indexOf(higher) < order.indexOf(lower);

  /** Adds a pair to `kept` if all the members can respect it too, and re-ranks them so that they do. */
  const adopt = (members: readonly number[], kept: Restriction[], pair: Restriction): boolean => {
    const restrictions = [...kept, pair];
    const changed = new Map<number, number[]>();
    for (const k of members.filter((member) => !holds(orders[member], pair))) {
      if (!spend(10 * restrictions.length) || !isCompatible(restrictionRows(restrictions), size))
        return false;
      const order = rankingFor(classes[k].data, { ...space, restrictions });
      if (typeof order === 'string') return false;
      changed.set(k, order);
    }
    changed.forEach((order, k) => (orders[k] = order));
    kept.push(pair);
    return true;
  };

  const shared = [...space.restrictions];
  const all = [...classes.keys()];
  for (const [a, b] of pairsIn(fromOrder(orders[0] ?? [])))
    if (!adopt(all, shared, [a, b])) adopt(all, shared, [b, a]);
  for (const k of all.slice(1)) {
    const own = [...shared];
    for (const pair of pairsIn(fromOrder(orders[0]))) adopt([k], own, pair);
  }
  return classes.map(({ data }, k) => ({ data, hierarchy: fromOrder(orders[k]) }));
}
