import { groupBy } from '../lists';

/**
 * Labelled items, and features that describe them ever more loosely: items that share one share all the later ones.
 * The first feature identifies an item, and all share the last.
 */
export interface Examples<T> {
  readonly items: readonly (T & { readonly label: number })[];
  readonly features: readonly ((item: T) => string)[];
}

/** How often each label occurs. */
type Tally = ReadonlyMap<number, number>;

const labelsOf = (items: readonly { readonly label: number }[]): number[] => items.map(({ label }) => label);

function tallyOf(labels: readonly number[]): Tally {
  const tally = new Map<number, number>();
  for (const label of labels) tally.set(label, (tally.get(label) ?? 0) + 1);
  return tally;
}

function countOf(label: number, labels: readonly number[]): number {
  let count = 0;
  for (const other of labels) if (other === label) count++;
  return count;
}

/** The commonest label, the lowest on a tie, once some but not all are taken out. */
function commonest(tally: Tally, heldOut: readonly number[] = []): number {
  let best = 0;
  let most = 0;
  tally.forEach((all, label) => {
    const count = all - countOf(label, heldOut);
    if (count > most || (count === most && label < best)) [best, most] = [label, count];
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
  const label = commonest(tallyOf(labelsOf(alike)));
  return { label, like: alike.filter((other) => other.label === label) };
}

/** Items that share a feature. */
interface Alike<T> {
  readonly first: T;
  readonly labels: readonly number[];
  /** Whether they are just the copies of one item, which has yet to be predicted. */
  readonly isAlone: boolean;
}

/** The share of items predicted rightly when each is left out with all its copies, and that of the commonest label. */
export function heldOutAccuracy<T>({ items, features: [identity, ...features] }: Examples<T>): {
  accuracy: number;
  baseline: number;
} {
  let right = 0;
  /** An item is predicted where it first meets others. */
  const merged = (parts: readonly Alike<T>[]): Alike<T> => {
    const labels: number[] = [];
    for (const part of parts) for (const label of part.labels) labels.push(label);
    const tally = tallyOf(labels);
    for (const part of parts) if (part.isAlone) right += countOf(commonest(tally, part.labels), part.labels);
    return { first: parts[0].first, labels, isAlone: false };
  };
  let groups = Array.from(groupBy(items, identity).values(), (copies): Alike<T> => ({
    first: copies[0],
    labels: labelsOf(copies),
    isAlone: true,
  }));
  for (const feature of features) {
    const looser = groupBy(groups, ({ first }) => feature(first));
    groups = Array.from(looser.values(), (parts) => (parts.length > 1 ? merged(parts) : parts[0]));
  }
  const most = Math.max(...tallyOf(labelsOf(items)).values());
  return { accuracy: right / items.length, baseline: most / items.length };
}
