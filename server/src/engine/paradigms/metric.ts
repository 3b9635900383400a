import { cached } from '../lists';
import { isConceivable } from '../phonology/gen/changes';
import { differences, isVowel, type Segment } from '../phonology/features/segment';
import { NOTHING, type Link, type Phones } from './model';

/** What a deletion or an insertion costs. A change costs less, the fewer features it touches. */
export const GAP = 1.6;

/** How unlike two segments or two forms are. */
export class Metric {
  /** How many pairs of segments it has compared for distances. */
  work = 0;
  private readonly changes: readonly (readonly number[])[];
  private readonly known = new Map<Phones, Map<Phones, number>>();

  constructor(inventory: readonly Segment[]) {
    const between = (a: Segment, b: Segment): number => {
      const { length } = differences(a, b);
      return a === b
        ? 0
        : length > 0 && isConceivable(a, b)
          ? Math.min(2.2, 0.65 + 0.15 * length + 0.5 * Number(isVowel(a) !== isVowel(b)))
          : Infinity;
    };
    this.changes = inventory.map((a) => inventory.map((b) => between(a, b)));
  }

  change(from: number, to: number): number {
    return this.changes[from][to];
  }

  distance(from: Phones, to: Phones): number {
    if (from === to) return 0;
    return cached(
      cached(this.known, from, () => new Map<Phones, number>()),
      to,
      () => this.table(from, to).at(-1)!,
    );
  }

  /** A cheapest way from one form to another. */
  links(from: Phones, to: Phones): Link[] {
    return cheapestPath(from.length, to.length, (i, j) =>
      this.change(from.charCodeAt(i), to.charCodeAt(j)),
    ).map(([i, j]) => [i === NOTHING ? i : from.charCodeAt(i), j === NOTHING ? j : to.charCodeAt(j)]);
  }

  private table(from: Phones, to: Phones): number[] {
    this.work += from.length * to.length;
    return tableOf(from.length, to.length, (i, j) => this.change(from.charCodeAt(i), to.charCodeAt(j)));
  }
}

type Match = (i: number, j: number) => number;

function tableOf(
  height: number,
  width: number,
  match: Match,
  skip: (i: number) => number = () => GAP,
): number[] {
  const costs: number[] = [];
  for (let i = 0; i <= height; i++)
    for (let j = 0, at = i * (width + 1); j <= width; j++, at++)
      costs[at] = Math.min(
        i + j === 0 ? 0 : Infinity,
        i > 0 ? costs[at - width - 1] + skip(i - 1) : Infinity,
        j > 0 ? costs[at - 1] + GAP : Infinity,
        i > 0 && j > 0 ? costs[at - width - 2] + match(i - 1, j - 1) : Infinity,
      );
  return costs;
}

/** Pairs the places of two sequences at the least cost. In a gap, what the first one skips comes first. */
export function cheapestPath(
  height: number,
  width: number,
  match: Match,
  skip: (i: number) => number = () => GAP,
): Link[] {
  const costs = tableOf(height, width, match, skip);
  const path: Link[] = [];
  for (let i = height, j = width; i + j > 0;) {
    const at = i * (width + 1) + j;
    const leads = (back: number, cost: number): boolean =>
      Math.abs(costs[at - back] + cost - costs[at]) < 1e-9;
    if (i > 0 && j > 0 && leads(width + 2, match(i - 1, j - 1))) path.push([--i, --j]);
    else path.push(j > 0 && leads(1, GAP) ? [NOTHING, --j] : [--i, NOTHING]);
  }
  return path.reverse();
}
