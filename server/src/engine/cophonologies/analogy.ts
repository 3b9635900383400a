import { groupBy } from '../lists';

/** Labelled items, and features that describe them ever more loosely. The first feature identifies an item, and all share the last. */
export interface Examples<T> {
  readonly items: readonly (T & { readonly label: number })[];
  readonly features: readonly ((item: T) => string)[];
}

type Tally = number[];

function tallyOf(items: readonly { readonly label: number }[]): Tally {
  const tally: Tally = [];
  for (const { label } of items) tally[label] = (tally[label] ?? 0) + 1;
  return tally;
}

/** The commonest label, the lowest on a tie, once some items are taken out. */
function commonest(tally: Tally, heldOut: Tally = []): number | undefined {
  let best: number | undefined;
  let most = 0;
  tally.forEach((all, label) => {
    const count = all - (heldOut[label] ?? 0);
    if (count > most) [best, most] = [label, count];
  });
  return best;
}

/** The commonest label among the items that share the closest feature with a new one, and those of them that have it. */
export function predict<T, E extends Examples<T>>(
  { items, features }: E,
  item: T,
): { label: number; like: E['items'] } {
  const alike = features
    .map((feature) => items.filter((other) => feature(other) === feature(item)))
    .find((some) => some.length > 0)!;
  const label = commonest(tallyOf(alike))!;
  return { label, like: alike.filter((other) => other.label === label) };
}

/** The share of items predicted rightly when each is left out with all its copies, and that of the commonest label. */
export function heldOutAccuracy<T>({ items, features: [identity, ...features] }: Examples<T>): {
  accuracy: number;
  baseline: number;
} {
  let open = [...groupBy(items, identity).values()];
  let right = 0;
  for (const feature of features) {
    const tallies = new Map([...groupBy(items, feature)].map(([value, alike]) => [value, tallyOf(alike)]));
    open = open.filter((copies) => {
      const own = tallyOf(copies);
      const label = commonest(tallies.get(feature(copies[0]))!, own);
      right += label === undefined ? 0 : (own[label] ?? 0);
      return label === undefined;
    });
  }
  const all = tallyOf(items);
  return { accuracy: right / items.length, baseline: all[commonest(all)!] / items.length };
}
