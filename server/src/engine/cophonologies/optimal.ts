import { share, spend } from '../effort';
import { packed, uniqueBy } from '../lists';
import { fromOrder } from '../ot/hierarchy';
import type { Datum } from '../ot/model';
import { Prospect } from '../search/prospect';
import { largestClass, rankingForOne, searchRankings, type Space } from '../search/rankings';
import {
  greedily,
  largestFirst,
  totalFrequency,
  sumOfSquares,
  without,
  type Partition,
  type WordClass,
  classesWithin,
} from './partition';

/** The share of the remaining effort that the search for one class may use while the first partition is built. */
const SHARE_PER_CLASS = 0.15;
/** Past this many word shapes, the proof gets a share of the effort that shrinks in proportion. */
const PROVABLE_SIZE = 200;

/** The greatest Σ aᵢ² of classes that hold `total` between them, if none holds more than `cap`. */
function ceiling(total: number, cap: number): number {
  return cap > 0 ? Math.floor(total / cap) * cap ** 2 + (total % cap) ** 2 : 0;
}

/** All the classes within some data that are large enough; nothing if the effort ran out. */
type Options = (data: readonly Datum[], wants: (size: number) => boolean) => WordClass[] | undefined;

/**
 * Branch and bound. Moving a word to a class at least as large raises Σ aᵢ², so in a best partition each class,
 * from the largest down, takes all the remaining words that its hierarchy explains.
 */
function improve(
  data: readonly Datum[],
  first: readonly WordClass[],
  options: Options,
): { classes: readonly WordClass[]; proved: boolean } {
  let classes = first;
  let best = sumOfSquares(first);
  const beats = (score: number): boolean => score > best * (1 + 1e-12);
  const extend = (chosen: WordClass[], left: readonly Datum[], score: number, cap: number): boolean => {
    if (left.length === 0) {
      if (beats(score)) [classes, best] = [chosen, score];
      return true;
    }
    const total = totalFrequency(left);
    const wants = (size: number): boolean => beats(score + ceiling(total, Math.min(size, cap)));
    const found = wants(total) ? options(left, wants) : [];
    return (
      found !== undefined &&
      largestFirst(found).every((next) => {
        const size = totalFrequency(next.data);
        return (
          size > cap * (1 + 1e-12) ||
          !wants(size) ||
          extend([...chosen, next], without(left, next.data), score + size ** 2, size)
        );
      })
    );
  };
  const proved = extend([], data, 0, Infinity);
  return { classes: largestFirst(classes), proved };
}

/** The best partition over all total rankings. Each datum must be explainable alone. */
export function optimalPartition(
  data: readonly Datum[],
  space: Space,
  progress?: (fraction: number) => void,
): Partition {
  const first: WordClass[] = [];
  let cap = totalFrequency(data);
  for (let left = data; left.length > 0; left = without(left, first.at(-1)!.data)) {
    progress?.(1 - left.length / data.length);
    const found = share(left === data ? 0.5 : SHARE_PER_CLASS, () => largestClass(left, space));
    if (left === data && found.proved) cap = found.weight;
    // A search that was cut short may have explained nothing.
    const order = found.data.length > 0 ? found.order : rankingForOne(left[0], space)!;
    first.push({
      hierarchy: fromOrder(order),
      data: left.filter((datum) => Prospect.of(datum).winsUnder(order)),
    });
  }
  const options: Options = (left, wants) => {
    const found: WordClass[] = [];
    const finished =
      spend(10 * left.length) &&
      searchRankings(left, space, {
        weightOf: ({ frequency }) => frequency,
        wants,
        found: (order, explained) => found.push({ hierarchy: fromOrder(order), data: explained }),
      });
    const idsOf = (explained: readonly Datum[]): string =>
      packed(explained.map((datum) => Prospect.of(datum).id).sort((a, b) => a - b));
    return finished
      ? uniqueBy(found, (each) => idsOf(each.data)).filter((each) => each.data.length > 0)
      : undefined;
  };
  // A proof is within reach for a short list and hopeless for a long one, where largest first is hard to beat anyway.
  const { classes, proved } = share(Math.min(1, PROVABLE_SIZE / data.length), () =>
    improve(data, first, options),
  );
  return { classes, proved, bound: proved ? sumOfSquares(classes) : ceiling(totalFrequency(data), cap) };
}

/** The best partition among given hierarchies, each with all the data that it explains. */
export function optimalAmong(given: readonly WordClass[]): Partition {
  const data = [...new Set(given.flatMap((each) => each.data))];
  const { classes, proved } = improve(data, greedily(given), (left) => {
    if (!spend(given.length * data.length)) return undefined;
    const open = new Set(left);
    return classesWithin(given, (datum) => open.has(datum));
  });
  const cap = Math.max(0, ...given.map((each) => totalFrequency(each.data)));
  return { classes, proved, bound: proved ? sumOfSquares(classes) : ceiling(totalFrequency(data), cap) };
}
