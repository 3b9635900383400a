/** What a teacher would say of an analysis. Each claim is tried on the grammar, over all of Gen. */
import { uniqueBy } from '../../../engine/lists';
import { compare } from '../../../engine/ot/erc';
import { inOrder } from '../../../engine/ot/hierarchy';
import { restricted } from '../../../engine/ot/partial-order';
import { spaceOf } from '../../../engine/paradigms/methods';
import { inputOf, morphemesOf, placed, type WordForm } from '../../../engine/paradigms/model';
import { NO_SEGMENT, phonesOf, STEM, type Phones } from '../../../engine/induction/space/phones';
import type { TableauView } from '../../../protocol';
import { tableauView } from '../../views/tableau';
import type { SolvedParadigms } from './solution';

/** One unfaithful segment of a morpheme, in one form. */
interface Alternation {
  readonly form: WordForm;
  readonly morpheme: number;
  /** Its place in the morpheme. */
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** An inserted segment counts with the stem. */
export function alternationsIn(solution: SolvedParadigms): Alternation[] {
  const {
    set: { paradigms },
    lexicon,
    metric,
  } = solution;
  return solution.checked.forms.flatMap((form) => {
    const input = inputOf(form, lexicon, paradigms);
    const starts = [0, input[0].length, input[0].length + input[STEM].length];
    return placed(metric.links(input.join(''), form.phones))
      .filter(({ from, to }) => from !== to)
      .map(({ from, to, read }) => {
        const part =
          from === NO_SEGMENT && read === starts[2] ? STEM : starts.findLastIndex((start) => start <= read);
        return { form, from, to, morpheme: morphemesOf(form, paradigms)[part], at: read - starts[part] };
      });
  });
}

export const replaced = (phones: Phones, at: number, from: number, to: number): Phones =>
  phones.slice(0, at) + phonesOf([to]) + phones.slice(at + Number(from !== NO_SEGMENT));

/** The first form that another underlying form would get wrong, with what would win. */
export function missUnder(
  solution: SolvedParadigms,
  morpheme: number,
  other: Phones,
): { form: WordForm; instead: string } | undefined {
  const { set, lexicon, checked, ranking } = solution;
  const changed = lexicon.with(morpheme, other);
  for (const form of solution.checked.forms.filter((each) =>
    morphemesOf(each, set.paradigms).includes(morpheme),
  )) {
    const winners = checked.outputs(inputOf(form, changed, set.paradigms), ranking);
    const wrong = winners.find((winner) => checked.phonesIn(winner) !== form.phones);
    if (wrong || winners.length === 0) return { form, instead: wrong?.overt ?? '' };
  }
  return undefined;
}

const MOST_REASONS = 8;

/** For each kind of alternation in stems, why the stem is not what its other shape suggests. */
export function whyNotOthers(solution: SolvedParadigms): string[] {
  const {
    set: { file, paradigms, spell },
    lexicon,
    metric,
  } = solution;
  const nameOf = (row: number): string =>
    file.rows[row].gloss ? `‘${file.rows[row].gloss}’` : `row ${row + 1}`;
  const inStems = alternationsIn(solution).filter(
    ({ morpheme }) => morpheme < paradigms.rows && !paradigms.fixed.has(morpheme),
  );
  const forms = solution.checked.forms;
  return uniqueBy(inStems, ({ from, to }) => `${from} ${to}`)
    .slice(0, MOST_REASONS)
    .flatMap(({ form, morpheme: row, at, from, to }) => {
      const other = replaced(lexicon[row], at, from, to);
      const miss = missUnder(solution, row, other);
      if (!miss?.instead || form.phones === lexicon[row]) return [];
      const fromEnd = other.length - at;
      const witness = forms.find(
        (each) =>
          each.column === miss.form.column &&
          to !== NO_SEGMENT &&
          lexicon[each.row].at(-fromEnd) === phonesOf([to]) &&
          metric.distance(inputOf(each, lexicon, paradigms).join(''), each.phones) === 0,
      );
      const isTwin = witness && lexicon[witness.row] === other;
      const likewise = isTwin
        ? `, as it does in ${nameOf(witness.row)}`
        : witness && `, just as /${spell(lexicon[witness.row])}/ gives ${spell(witness.phones)}`;
      return `Despite ${spell(form.phones)}, the stem${isTwin ? ` of ${nameOf(row)}` : ''} is /${spell(lexicon[row])}/. /${spell(other)}/ would give *${miss.instead} for ${spell(miss.form.phones)}${likewise ?? ''}.`;
    });
}

const MOST_TABLEAUX = 8;
const MOST_REMOVALS = 120;

/** Tableaux whose rivals are the faithful candidate, and what would win if some constraint came first or were missing. Each proves something new. */
export function provingTableaux(solution: SolvedParadigms): TableauView[] {
  const { set, lexicon, checked, ranking } = solution;
  const order = ranking.strata.flat();
  const kinds = uniqueBy(
    alternationsIn(solution),
    ({ from, to, morpheme }) => `${from} ${to} ${morpheme < set.paradigms.rows}`,
  );
  const rows = new Set(kinds.map(({ form }) => form.row));
  // Where a cluster could be an onset, it takes a constraint to make a coda.
  const hasCluster = (form: WordForm): boolean =>
    checked.onsets.startsIn(inputOf(form, lexicon, set.paradigms).join('')).some(({ length }) => length > 1);
  const forms = [
    ...new Set([
      ...kinds.map(({ form }) => form),
      ...(checked.phonology.spec.divisions
        ? alternationsIn(solution)
            .map(({ form }) => form)
            .filter(hasCluster)
            .slice(0, 1)
        : []),
      ...solution.checked.forms.filter(({ row }) => rows.has(row)),
    ]),
  ];
  const proved = new Set<string>();
  const decisive = new Set<number | undefined>();
  const seen = new Set<number>();
  let removals = MOST_REMOVALS;
  const views: TableauView[] = [];
  for (const form of forms.slice(0, 5 * MOST_TABLEAUX)) {
    if (views.length === MOST_TABLEAUX) break;
    const input = inputOf(form, lexicon, set.paradigms);
    const lattice = checked.phonology.candidatesOf(checked.inputOf(input));
    const winner = lattice.best(inOrder(order)).example();
    const without = (c: number): number[] => order.filter((other) => other !== c);
    const orders = [
      ...order.filter((c) => winner.violations[c] > 0).map((c) => [c, ...without(c)]),
      ...order.filter((c) => !decisive.has(c) && removals-- > 0).map(without),
    ];
    const faithful = lattice.heardAs(set.spell(input.join('')));
    const met = [
      ...(faithful.isEmpty ? [] : [faithful.best(inOrder(order)).example()]),
      ...orders.flatMap((each) => {
        const others = lattice.best(inOrder(each)).heardOtherThan([winner.overt]);
        return others.isEmpty ? [] : [others.best(inOrder(order)).example()];
      }),
    ].filter(({ overt }) => overt !== winner.overt);
    const tempts = ({ violations }: (typeof met)[number]): boolean =>
      order.some((c) => violations[c] < winner.violations[c]);
    const rivals: typeof met = [];
    for (const rival of met.toSorted((a, b) => Number(tempts(b)) - Number(tempts(a)))) {
      const differing = order.filter((c) => rival.violations[c] !== winner.violations[c]);
      // One that is better on nothing is worth a row only to show a constraint that no other does.
      if (!tempts(rival) && differing.every((c) => seen.has(c))) continue;
      rivals.push(rival);
      decisive.add(differing[0]);
      for (const c of differing) seen.add(c);
    }
    const conditions = rivals.map(({ violations }) => JSON.stringify(compare(winner.violations, violations)));
    if (conditions.every((each) => proved.has(each))) continue;
    for (const each of conditions) proved.add(each);
    const all = uniqueBy(
      [winner, ...rivals].map((each) => {
        const divided = checked.dividedAs(each);
        return { parse: divided, overt: divided, violations: each.violations };
      }),
      ({ parse }) => parse,
    );
    const shown = restricted(ranking, (c) =>
      all.some(({ violations }) => violations[c] !== winner.violations[c]),
    );
    views.push(
      tableauView(`/${input.map(set.spell).filter(Boolean).join('-')}/`, all, () => false, shown, {
        problem: spaceOf(checked),
        spanOf: () => undefined,
      }),
    );
  }
  return views;
}
