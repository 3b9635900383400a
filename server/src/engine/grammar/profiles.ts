/** The violation profiles of the paths of a lattice, found state by state without listing any candidate. */
import { charge } from '../effort';
import type { Marks } from '../fst/machine';
import { cached } from '../lists';
import { price } from '../ot/hierarchy';
import { sameViolations, type Cost, type Violations } from '../ot/model';
import { Refusal } from '../refusal';
import { type Edge, type Paths } from './paths';

/** A path from the start, with its marks. */
export interface Prefix {
  readonly violations: Violations;
  readonly last?: { readonly edge: Edge; readonly before: Prefix };
}

export function edgesOf(prefix: Prefix): Edge[] {
  const path: Edge[] = [];
  for (let { last } = prefix; last; { last } = last.before) path.push(last.edge);
  return path.reverse();
}

const extended = (before: Prefix, edge: Edge): Prefix => ({
  violations: before.violations.map((marks, c) => marks + edge.weight[c]),
  last: { edge, before },
});

/** One path for each violation profile. */
export function allProfiles({ edges, end, cyclic }: Paths, zero: Marks): Prefix[] {
  const prefixes = new Map([[0, new Map<string, Prefix>([[zero.join(), { violations: zero }]])]]);
  for (let grown = true, sweeps = 0; grown; sweeps++) {
    if (sweeps > end + 1) throw new Refusal('These candidates have infinitely many violation profiles.');
    grown = false;
    for (const edge of edges) {
      const reached = cached(prefixes, edge.to, () => new Map<string, Prefix>());
      for (const before of [...(prefixes.get(edge.from)?.values() ?? [])]) {
        charge(10 * zero.length);
        const prefix = extended(before, edge);
        if (reached.has(prefix.violations.join())) continue;
        reached.set(prefix.violations.join(), prefix);
        grown = cyclic;
      }
    }
  }
  return [...(prefixes.get(end)?.values() ?? [])];
}

/** One path for each of the `count` cheapest profiles, under a cost that is never negative. */
export function cheapestProfiles(
  { edges, end, cyclic }: Paths,
  zero: Marks,
  cost: Cost,
  count: number,
): Prefix[] {
  const prefixes = new Map<number, (Prefix & { readonly paid: number })[]>([
    [0, [{ violations: zero, paid: 0 }]],
  ]);
  const prices = new Map<Marks, number>();
  for (let changed = true; changed;) {
    changed = false;
    for (const edge of edges) {
      const own = cached(prices, edge.weight, () => price(cost, edge.weight));
      const kept = cached(prefixes, edge.to, () => []);
      for (const before of prefixes.get(edge.from) ?? []) {
        const paid = before.paid + own;
        if (paid >= (kept[count - 1]?.paid ?? Infinity)) break;
        charge(zero.length + kept.length);
        const prefix = { ...extended(before, edge), paid };
        if (kept.some(({ violations }) => sameViolations(violations, prefix.violations))) continue;
        kept.splice(kept.findLastIndex((other) => other.paid <= paid) + 1, 0, prefix);
        kept.splice(count);
        changed = cyclic;
      }
    }
  }
  return prefixes.get(end) ?? [];
}
