/** Rankings that leave some pairs open. Strata are the special case in which the open pairs fall into tiers. */
import { groupBy, minBy, range, sum } from '../lists';
import { highest, type Erc } from './erc';
import { fromStrata, type Hierarchy } from './hierarchy';
import type { Restriction, Strata } from './model';
import { rankingOf } from './rcd';

export function outranks({ above, values }: Hierarchy, higher: number, lower: number): boolean {
  return above ? above[lower].includes(higher) : values[higher] > values[lower];
}

/** An L that no W outranks. Without one, every order that the hierarchy allows meets the condition. */
export function exposed({ w, l }: Erc, hierarchy: Hierarchy): number | undefined {
  if (l.length === 0) return undefined;
  const open = l.filter((lower) => !w.some((higher) => outranks(hierarchy, higher, lower)));
  return minBy(open, (c) => -hierarchy.values[c]);
}

export const holds = (erc: Erc, hierarchy: Hierarchy): boolean => exposed(erc, hierarchy) === undefined;

/** The W that decides a condition that holds: the first that suffices alone, or else the first that suffices with the W's before it. */
export function decisive({ w, l }: Erc, hierarchy: Hierarchy): number | undefined {
  const ws = hierarchy.strata.flat().filter((c) => w.includes(c));
  return (
    ws.find((c) => holds({ w: [c], l }, hierarchy)) ??
    ws.find((_, i) => holds({ w: ws.slice(0, i + 1), l }, hierarchy))
  );
}

/** The order that puts a constraint as high as the hierarchy allows. */
export function raising(c: number, hierarchy: Hierarchy): number[] {
  const place = (other: number): number => (outranks(hierarchy, other, c) ? 0 : other === c ? 1 : 2);
  return hierarchy.strata.flat().sort((a, b) => place(a) - place(b));
}

export function pairsIn(hierarchy: Hierarchy): Restriction[] {
  const order = hierarchy.strata.flat();
  return order.flatMap((higher) =>
    order.filter((lower) => outranks(hierarchy, higher, lower)).map((lower) => [higher, lower] as const),
  );
}

/**
 * The least order with these pairs, which must hold no cycle.
 * @param members the constraints that take part. They keep this order as far as the pairs allow.
 */
export function fromPairs(
  pairs: readonly Restriction[],
  members: readonly number[],
  size: number,
): Hierarchy {
  const direct = groupBy(pairs, ([, lower]) => lower);
  const above = range(size).map(() => new Set<number>());
  const placed = new Set<number>();
  const strata: number[][] = [];
  while (placed.size < members.length) {
    const parentsOf = (c: number): number[] => direct.get(c)?.map(([higher]) => higher) ?? [];
    const next = members.find((c) => !placed.has(c) && parentsOf(c).every((parent) => placed.has(parent)))!;
    for (const parent of parentsOf(next).reverse())
      if (!above[next].has(parent)) for (const c of [parent, ...above[parent]]) above[next].add(c);
    placed.add(next);
    if (strata.at(-1)?.every((c) => !above[next].has(c))) strata.at(-1)!.push(next);
    else strata.push([next]);
  }
  // Where each constraint is below all that have fewer above them, the order has tiers.
  const tiers = [...groupBy(members, (c) => above[c].size)].sort(([a], [b]) => a - b);
  const isTiered = tiers.every(
    ([count], t) => count === sum(tiers.slice(0, t).map(([, { length }]) => length)),
  );
  return isTiered
    ? fromStrata(
        tiers.map(([, tier]) => tier),
        size,
      )
    : { ...fromStrata(strata, size), above: above.map((own) => [...own]) };
}

/** The pairs of a transitive order that no third element lies between: the edges of its Hasse diagram. */
export function covers(pairs: readonly Restriction[], size: number): Restriction[] {
  const below = range(size).map(() => new Set<number>());
  for (const [higher, lower] of pairs) below[higher].add(lower);
  return pairs.filter(([higher, lower]) => ![...below[higher]].some((between) => below[between].has(lower)));
}

export function pairsOfChain(chain: Strata): Restriction[] {
  return chain
    .slice(1)
    .flatMap((tier, i) => chain[i].flatMap((high) => tier.map((low) => [high, low] as const)));
}

export function fromChains(chains: readonly Strata[], size: number): Hierarchy {
  return chains.length === 1
    ? fromStrata(chains[0], size)
    : fromPairs(chains.flatMap(pairsOfChain), [...new Set(chains.flat(2))], size);
}

/** Few chains that say just what the hierarchy does. Constraints with the same ones above and below them share a tier. */
export function chainsOf(hierarchy: Hierarchy): Strata[] {
  if (!hierarchy.above) return [hierarchy.strata];
  const order = hierarchy.strata.flat();
  const standing = (c: number): string =>
    order
      .map((other) => Number(outranks(hierarchy, c, other)) - Number(outranks(hierarchy, other, c)))
      .join();
  const tiers = [...groupBy(order, standing).values()];
  const over = ([a]: number[], [b]: number[]): boolean => outranks(hierarchy, a, b);
  const unwritten = tiers.map((tier) => {
    const lower = tiers.filter((other) => over(tier, other));
    return lower.filter((other) => !lower.some((between) => over(between, other)));
  });
  const chains: number[][][] = [];
  tiers.forEach((tier, t) => {
    while (unwritten[t].length > 0 || !chains.some((chain) => chain.includes(tier))) {
      const chain: number[][] = [];
      for (let next: number[] | undefined = tier; next; next = unwritten[tiers.indexOf(next)].shift())
        chain.push(next);
      chains.push(chain);
    }
  });
  return chains;
}

/** Chains without a constraint. What was ranked through it stays ranked: A >> B; B >> C leaves A >> C. */
export function chainsWithout(chains: readonly Strata[], c: number, size: number): Strata[] {
  const rest = chains
    .map((chain) =>
      chain.map((stratum) => stratum.filter((other) => other !== c)).filter(({ length }) => length > 0),
    )
    .filter(({ length }) => length > 0);
  if (rest.length < 2) return rest;
  const entailed = pairsIn(fromChains(chains, size)).filter((pair) => !pair.includes(c));
  const isWhole = pairsIn(fromChains(rest, size)).length === entailed.length;
  return isWhole ? rest : chainsOf(fromPairs(entailed, [...new Set(rest.flat(2))], size));
}

/** The finest strata that allow every order that the hierarchy does. */
export function coarsened(hierarchy: Hierarchy): Strata {
  if (!hierarchy.above) return hierarchy.strata;
  const order = hierarchy.strata.flat();
  const strata: number[][] = [];
  order.forEach((c, i) => {
    const isCut = strata
      .at(-1)
      ?.every((high) => order.slice(i).every((low) => outranks(hierarchy, high, low)));
    if (isCut ?? true) strata.push([]);
    strata.at(-1)!.push(c);
  });
  return strata;
}

/** The hierarchy of just some of its constraints, with the same order among them. */
export function restricted(hierarchy: Hierarchy, isKept: (c: number) => boolean): Hierarchy {
  return {
    ...hierarchy,
    strata: hierarchy.strata.map((stratum) => stratum.filter(isKept)).filter(({ length }) => length > 0),
    above: hierarchy.above?.map((own) => own.filter(isKept)),
  };
}

/** A partial order all of whose refinements meet some compatible conditions. Of several W's it takes one. */
export function sufficientOrder(conditions: readonly Erc[], size: number): Hierarchy {
  const { strata, values } = rankingOf(conditions, size);
  const orderOf = (rows: readonly Erc[]): Hierarchy =>
    fromPairs(
      rows.flatMap(({ w, l }) => pairsOfChain([[highest(w, values)], l])),
      strata.flat(),
      size,
    );
  const certain = conditions.filter(({ w }) => w.length === 1);
  const known = orderOf(certain);
  return orderOf([...certain, ...conditions.filter((row) => !holds(row, known))]);
}
