/** The places in morphemes where the forms differ, and what may underlie each. */
import { groupBy, minBy, range, sum, uniqueBy } from '../lists';
import { tellingFeatures } from '../phonology/features/changes';
import { isVowel, PLACE } from '../phonology/features/segment';
import { cheapestPath, GAP, type Metric } from './metric';
import { morphemesOf, type WordForm, type Lexicon, type Paradigms } from './model';
import { codesOf, NO_SEGMENT, phonesOf, type Phones } from '../induction/space/phones';
import type { Segmentation } from './segmentation';

/** The segment that one form has in a slot, and its place in that form. */
interface Occurrence {
  readonly form: WordForm;
  readonly at: number;
  readonly value: number;
}

/** One place in a morpheme. */
export interface MorphemeSlot {
  readonly morpheme: number;
  readonly occurrences: readonly Occurrence[];
  /** The segments that stand here, the commonest first. */
  readonly values: readonly number[];
  /** A key that slots share if they alternate alike. */
  readonly type: string;
}

/** An underlying value for some types of slot. */
export type AlternationChoice = ReadonlyMap<string, number>;

/** By morpheme. */
export type Slots = readonly (readonly MorphemeSlot[])[];

/** Lines up each morpheme's shapes, the longest first. */
export function slotsOf(segmentation: Segmentation, paradigms: Paradigms, metric: Metric): Slots {
  const { rows, columns } = paradigms;
  const shapes = range(rows + 2 * columns).map((): { form: WordForm; start: number; phones: Phones }[] => []);
  for (const [form, cut] of segmentation) {
    const edges = [0, ...cut, form.phones.length];
    morphemesOf(form, paradigms).forEach((morpheme, part) =>
      shapes[morpheme].push({
        form,
        start: edges[part],
        phones: form.phones.slice(edges[part], edges[part + 1]),
      }),
    );
  }
  return shapes.map((own, morpheme) => {
    const distinct = [...new Set(own.map(({ phones }) => phones))].sort((a, b) => b.length - a.length);
    let profile: number[][] = [];
    distinct.forEach((phones, n) => {
      const codes = codesOf(phones);
      const match = (i: number, j: number): number =>
        Math.min(
          ...profile[i].map((value) => (value === NO_SEGMENT ? Infinity : metric.change(value, codes[j]))),
        );
      profile = cheapestPath(profile.length, codes.length, match, (i) =>
        profile[i].includes(NO_SEGMENT) ? GAP / 2 : GAP,
      ).map(([i, j]) => [...(profile[i] ?? new Array<number>(n).fill(NO_SEGMENT)), codes[j] ?? NO_SEGMENT]);
    });
    return profile.map((column, s): MorphemeSlot => {
      const occurrences = own.map(({ form, start, phones }) => {
        const n = distinct.indexOf(phones);
        return {
          form,
          value: column[n],
          at: start + profile.slice(0, s).filter((each) => each[n] !== NO_SEGMENT).length,
        };
      });
      const values = [...groupBy(occurrences, ({ value }) => value)]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([value]) => value);
      return {
        morpheme,
        occurrences,
        values,
        type:
          morpheme < rows
            ? occurrences.map(({ form, value }) => `${form.column}:${value}`).join()
            : `${morpheme} ${s}`,
      };
    });
  });
}

export function lexiconOf(slots: Slots, choice: AlternationChoice, { fixed }: Paradigms): Lexicon {
  return slots.map(
    (own, morpheme) =>
      fixed.get(morpheme) ?? phonesOf(own.map(({ type, values }) => choice.get(type) ?? values[0])),
  );
}

/** Alternations that go together, such as p ~ b and t ~ d, with the choices of underlying values for them all, the likeliest first. */
export interface AlternationFamily {
  readonly options: readonly { readonly choice: AlternationChoice; readonly doubt: number }[];
  /** Choices for just one of its alternations at a time. */
  readonly parts: readonly AlternationChoice[];
}

/** Each choice of each family is weighed against the whole table. Only forms with little in common have more than these. */
const MOST_FAMILIES = 50;
const MOST_CHOICES = 8;

export function familiesOf(slots: Slots, paradigms: Paradigms): AlternationFamily[] {
  const { inventory, rows, fixed } = paradigms;
  const featureOf = ({ values }: MorphemeSlot): string | undefined => {
    if (values.length > 2) return undefined;
    const [a, b] = values.map((value) => inventory[value]);
    if (!a || !b) return isVowel(a ?? b) ? 'V' : 'C';
    const [feature] = tellingFeatures(...(values[0] < values[1] ? ([a, b] as const) : ([b, a] as const)));
    return feature === PLACE ? undefined : feature;
  };
  const all = slots.flat();
  const varying = all.filter(({ values, morpheme }) => values.length > 1 && !fixed.has(morpheme));
  const keyOf = (slot: MorphemeSlot): string => {
    const feature = featureOf(slot);
    return slot.morpheme >= rows && !feature
      ? slot.type
      : `${slot.morpheme < rows} ${feature ?? slot.values.toSorted().join()}`;
  };
  const families = [...groupBy(varying, keyOf).values()];
  const largest = new Set(families.toSorted((a, b) => b.length - a.length).slice(0, MOST_FAMILIES));
  return families
    .filter((members) => largest.has(members))
    .map((members) => {
      const feature = featureOf(members[0]);
      const types = uniqueBy(members, ({ type }) => type);
      const isMarked = (value: number): boolean =>
        value !== NO_SEGMENT && inventory[value].features.get(feature!) !== '-';
      const choosing = (
        some: readonly MorphemeSlot[],
        pick: (slot: MorphemeSlot) => number | undefined,
      ): AlternationChoice => new Map(some.map((slot) => [slot.type, pick(slot) ?? slot.values[0]]));
      const byValue = (some: readonly MorphemeSlot[]): AlternationChoice[] =>
        some[0].values.map((value) => choosing(some, () => value));
      const byColumn = range(members[0].morpheme < rows ? paradigms.columns : 0).map((column) =>
        choosing(types, ({ occurrences }) => occurrences.find(({ form }) => form.column === column)?.value),
      );
      const bySign = [true, false].map((side) =>
        choosing(types, ({ values }) => values.find((value) => isMarked(value) === side)),
      );
      const choices = uniqueBy([...(feature ? bySign : byValue(types)), ...byColumn], (choice) =>
        [...choice.values()].join(),
      ).slice(0, MOST_CHOICES);
      const parts = [...groupBy(types, ({ values }) => values.toSorted().join()).values()];
      const stable = all.filter(
        ({ values, morpheme }) => values.length === 1 && morpheme < rows === members[0].morpheme < rows,
      );
      const options = choices.map((choice) => ({
        choice,
        doubt: doubtOf(choice, members, stable, paradigms),
      }));
      return {
        options: options.sort((a, b) => a.doubt - b.doubt),
        parts: parts.length > 1 ? parts.flatMap(byValue) : [],
      };
    });
}

/**
 * How badly the simplest context predicts what becomes of the underlying values. For p ~ b it is low with b, which is p
 * at the end of every word, and high with p, which before a vowel is now p and now b.
 */
function doubtOf(
  choice: AlternationChoice,
  members: readonly MorphemeSlot[],
  stable: readonly MorphemeSlot[],
  { forms, inventory }: Paradigms,
): number {
  const underlying = new Set(choice.values());
  const gaps = (underlying.has(NO_SEGMENT) ? forms : []).flatMap((form) =>
    range(form.phones.length + 1).map((at) => ({ form, at, value: NO_SEGMENT, from: NO_SEGMENT })),
  );
  const cases = [...members, ...stable.filter(({ values }) => underlying.has(values[0]))]
    .flatMap(({ type, values, occurrences }) =>
      occurrences.map((each) => ({ ...each, from: choice.get(type) ?? values[0] })),
    )
    .concat(gaps);
  const before = ({ form, at }: Occurrence): number => form.phones.charCodeAt(at - 1);
  const after = ({ form, at, value }: Occurrence): number =>
    form.phones.charCodeAt(at + Number(value !== NO_SEGMENT));
  const vowelFrom = ({ form: { phones } }: Occurrence, start: number, step: number): number => {
    let at = start;
    while (at >= 0 && at < phones.length && !isVowel(inventory[phones.charCodeAt(at)])) at += step;
    return phones.charCodeAt(at);
  };
  const contexts: [cost: number, of: (each: Occurrence) => unknown][] = [
    [0, after],
    [0, before],
    [0.2, (each) => vowelFrom(each, each.at - 1, -1)],
    [0.2, (each) => vowelFrom(each, each.at + Number(each.value !== NO_SEGMENT), 1)],
    [
      0.5,
      ({ form, at, value }) => `${form.column} ${form.phones.length - at - Number(value !== NO_SEGMENT)}`,
    ],
    [1, (each) => `${before(each)} ${after(each)}`],
  ];
  const doubts = contexts.map(([cost, contextOf]) => {
    const groups = [...groupBy(cases, (each) => `${each.from} ${String(contextOf(each))}`).values()];
    const misses = (own: typeof cases): number =>
      own.length - minBy(groupBy(own, ({ value }) => value).values(), ({ length }) => -length)!.length;
    return (
      cost +
      sum(groups.map((own) => misses(own) + 0.3 * Number(own.some(({ from, value }) => from !== value))))
    );
  });
  const changes = cases.filter(({ from, value }) => from !== value);
  // Each further outcome of one underlying value needs a constraint of its own.
  const forks =
    uniqueBy(changes, ({ from, value }) => `${from} ${value}`).length -
    uniqueBy(changes, ({ from }) => from).length;
  return Math.min(...doubts) + 2 * forks + 0.02 * changes.length;
}
