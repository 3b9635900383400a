/** Cuts the forms into morphemes, so that little has to be stored and each form stays close to its stored parts. */
import { isSpent, spend } from '../effort';
import { cached, groupBy, minBy, range, sum, uniqueBy } from '../lists';
import type { Metric } from './metric';
import { lengthOf, type WordForm, type Paradigms } from './model';
import { type Phones } from '../induction/space/phones';

/** By form: where its stem starts and ends. */
export type Segmentation = ReadonlyMap<WordForm, Cut>;
export type Cut = readonly [start: number, end: number];

/** Each column's prefix and suffix. */
type Affixes = readonly Phones[];

interface Fit {
  readonly cost: number;
  readonly cuts: readonly Cut[];
}

/** What a stored segment costs, beside the metric's changes. It is less than any of them, so no difference is explained away to save one. */
const STORED = 0.7;
/** How much worse than the best an affix may fit a form, and still be tried. */
const SLACK = 1.9;
/** Extra segments in a form more likely belong to the stem than to an affix, though both are tried. */
const SURPLUS = 0.3;
const MOST_TRIED = 10;
const MOST_ROUNDS = 3;
const LONGEST = 12;
/** How many rows, at the least, are sampled to choose a column's affixes. */
const SAMPLE = 24;
/** About how many pairs of segments are compared to fit one row. Only long forms with little in common need more. */
const ROW_WORK = 1_000_000;

/**
 * A few segmentations of the table, the best first.
 * @param weigh a finer cost, too slow to use on every segmentation. Without it, only the best by the coarse cost is given.
 */
export function segmentations(
  paradigms: Paradigms,
  metric: Metric,
  weigh?: (segmentation: Segmentation) => number,
): Segmentation[] {
  const { rows, columns, forms, fixed } = paradigms;
  const all = [...groupBy(forms, ({ row }) => row).values()];
  const byColumn = range(columns).map((c) => forms.filter(({ column }) => column === c));
  const sampled = new Set(
    byColumn.flatMap((own) =>
      own.filter((_, i) => i % Math.ceil(own.length / SAMPLE) === 0).map(({ row }) => row),
    ),
  );
  const sample = all.filter(([{ row }]) => sampled.has(row));
  const fits = new Map<string, Fit>();
  const fitOf = (own: readonly WordForm[], affixes: Affixes, surplus = SURPLUS): Fit =>
    cached(
      fits,
      [own[0].row, surplus, ...own.flatMap(({ column }) => affixes.slice(2 * column, 2 * column + 2))].join(
        '\uffff',
      ),
      () => {
        const before = metric.work;
        const found = fit(own, affixes, fixed.get(own[0].row), surplus, metric);
        spend(Math.max(40 * own.length ** 2, (metric.work - before) / 8));
        return found;
      },
    );
  const costOf = (affixes: Affixes): number =>
    STORED * lengthOf(affixes) + sum(sample.map((own) => fitOf(own, affixes).cost));

  const isFree = (a: number): boolean => !fixed.has(rows + a) && byColumn[a >> 1].length > 0;
  const edges = range(2 * columns).map((a) =>
    commonEdges(
      byColumn[a >> 1].map(({ phones }) => phones),
      a % 2 === 0,
    ),
  );
  const alone = (affixes: Affixes, a: number): Affixes[] =>
    isFree(a) && !isSpent()
      ? [...new Set([...edges[a], ...withOneLess(affixes[a])])].map((affix) => affixes.with(a, affix))
      : [];
  // A segment moves between the stems and all the prefixes, or all the suffixes, at once.
  const together = (affixes: Affixes): Affixes[] =>
    (isSpent() ? [] : [0, 1]).flatMap((side) => {
      const moved = (change: (affix: Phones) => Phones): Affixes =>
        affixes.map((affix, a) => (a % 2 === side && isFree(a) ? change(affix) : affix));
      const stems = sample.map((own) => own[0].phones.slice(...fitOf(own, affixes).cuts[0]));
      const shared = commonEdges(stems, side === 0)
        .filter(({ length }) => length > 0)
        .slice(0, 3);
      return [
        ...shared.map((edge) => moved((affix) => (side === 0 ? affix + edge : edge + affix))),
        moved((affix) => (side === 0 ? affix.slice(0, -1) : affix.slice(1))),
      ];
    });
  const descend = (start: Affixes): Affixes => {
    let best = start;
    for (let before: Affixes | undefined; before !== best && !isSpent();) {
      before = best;
      for (const a of range(2 * columns)) best = minBy([best, ...alone(best, a)], costOf)!;
      best = minBy([best, ...together(best)], costOf)!;
    }
    return best;
  };

  const residues = residuesOf(all, columns);
  const starts = [residues, edges.map(([, commonest = '']) => commonest)].map((start) =>
    start.map((affix, a) => fixed.get(rows + a) ?? affix),
  );
  const found = starts.map(descend);
  const divide = (affixes: Affixes, surplus: number): Segmentation =>
    new Map(all.flatMap((own) => fitOf(own, affixes, surplus).cuts.map((cut, f) => [own[f], cut] as const)));
  let best = minBy(found, costOf)!;
  if (!weigh) return [divide(best, SURPLUS)];

  const weighed = new Map<string, { affixes: Affixes; cuts: Segmentation; cost: number }>();
  for (let before: Affixes | undefined, round = 0; before !== best && round < MOST_ROUNDS; round++) {
    before = best;
    const near = [best, ...found, ...together(best), ...range(2 * columns).flatMap((a) => alone(best, a))]
      .filter((each) => costOf(each) < 1.25 * costOf(best))
      .sort((a, b) => costOf(a) - costOf(b));
    const divided = uniqueBy([best, ...near], String)
      .slice(0, MOST_TRIED)
      .map((affixes) => ({ affixes, cuts: divide(affixes, SURPLUS) }));
    for (const each of [...divided, { affixes: best, cuts: divide(best, -SURPLUS) }])
      if (weighed.size === 0 || !isSpent())
        cached(weighed, [...each.cuts.values()].join(), () => ({ ...each, cost: weigh(each.cuts) }));
    best = minBy(weighed.values(), ({ cost }) => cost)!.affixes;
  }
  return [...weighed.values()].sort((a, b) => a.cost - b.cost).map(({ cuts }) => cuts);
}

const withOneLess = (affix: Phones): Phones[] => [affix, affix.slice(1), affix.slice(0, -1)];

/** The affixes to try: the empty one, and then the shared starts or ends of some strings that would save the most. */
function commonEdges(strings: readonly Phones[], isStart: boolean): Phones[] {
  const edges = strings.flatMap((each) =>
    range(Math.min(LONGEST, each.length - 1)).map((n) =>
      isStart ? each.slice(0, n + 1) : each.slice(-n - 1),
    ),
  );
  const ranked = [...groupBy(edges, (edge) => edge)]
    .filter(([, { length }]) => length > 1 || strings.length < 3)
    .sort(([a, ours], [b, theirs]) => (theirs.length - 1) * b.length - (ours.length - 1) * a.length);
  return ['', ...ranked.slice(0, MOST_TRIED).map(([edge]) => edge)];
}

/** A first guess at the affixes: what most often stands around the longest stretch that a row's forms share. */
function residuesOf(rows: readonly (readonly WordForm[])[], columns: number): Affixes {
  const found = range(2 * columns).map((): Phones[] => []);
  for (const own of rows.filter(({ length }) => length > 1)) {
    const { phones } = own[0];
    const stretches = range(phones.length).flatMap((i) =>
      range(phones.length - i).map((n) => phones.slice(i, i + n + 1)),
    );
    const stem = minBy(
      stretches.filter((each) => own.every((form) => form.phones.includes(each))),
      ({ length }) => -length,
    );
    for (const form of stem ? own : []) {
      const at = form.phones.indexOf(stem!);
      found[2 * form.column].push(form.phones.slice(0, at));
      found[2 * form.column + 1].push(form.phones.slice(at + stem!.length));
    }
  }
  return found.map(
    (own) =>
      minBy(
        groupBy(own, (affix) => affix),
        ([, { length }]) => -length,
      )?.[0] ?? '',
  );
}

const cheapest =
  (most: number) =>
  ({ cost }: { cost: number }, at: number, all: readonly { cost: number }[]): boolean =>
    all.length <= most ||
    all.filter((other, i) => other.cost < cost || (other.cost === cost && i < at)).length < most;

/** The best stem for a row, given the affixes. */
function fit(
  forms: readonly WordForm[],
  affixes: Affixes,
  fixed: Phones | undefined,
  surplus: number,
  metric: Metric,
): Fit {
  const ways = forms.map(({ phones, column, cuts }) => {
    const places = range(phones.length + 1);
    const [starts, ends] = [0, 1].map((side) => {
      const affix = affixes[2 * column + side];
      const costs = places.map((at) => {
        const heard = side === 0 ? phones.slice(0, at) : phones.slice(at);
        return Math.abs(heard.length - affix.length) > 3 && !cuts.includes(at)
          ? 2 * LONGEST
          : metric.distance(affix, heard) + surplus * Math.max(0, heard.length - affix.length);
      });
      const most = Math.min(...costs) + SLACK;
      const isNear = (at: number): boolean =>
        costs[at] <= most || cuts.includes(at) || at === side * phones.length;
      return places.filter(isNear).map((at) => ({ at, cost: costs[at] }));
    });
    const isTyped = (cut: Cut): boolean =>
      cuts.length > 2
        ? cut.every((at) => cuts.includes(at) || at % phones.length === 0)
        : cuts.every((at) => cut.includes(at));
    const all = starts
      .flatMap((start) =>
        ends.map((end) => ({ cut: [start.at, end.at] as const, cost: start.cost + end.cost })),
      )
      .filter(({ cut }) => cut[0] < cut[1] && isTyped(cut));
    const least = Math.min(...all.map(({ cost }) => cost));
    return all
      .filter(({ cost }) => cost <= least + SLACK)
      .filter(cheapest(Math.ceil(ROW_WORK / 500 / phones.length ** 2)))
      .map((way) => ({ ...way, stem: phones.slice(...way.cut) }));
  });
  const work = sum(ways.flat().map(({ stem }) => stem.length ** 2));
  const stems = uniqueBy(ways.flat(), ({ stem }) => stem).filter(cheapest(Math.ceil(ROW_WORK / work)));
  return minBy(
    (fixed === undefined ? stems.map(({ stem }) => stem) : [fixed]).map((stem) => {
      const costOf = (way: (typeof ways)[number][number]): number =>
        way.cost + metric.distance(stem, way.stem);
      const chosen = ways.map((own) => minBy(own, costOf)!);
      return { cost: STORED * stem.length + sum(chosen.map(costOf)), cuts: chosen.map(({ cut }) => cut) };
    }),
    ({ cost }) => cost,
  )!;
}
