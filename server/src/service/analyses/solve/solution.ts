import { Effort } from '../../../engine/effort';
import { Random } from '../../../engine/random';
import { heldOut, type HeldOut } from '../../../engine/paradigms/held-out';
import { searched, type Analysis } from '../../../engine/paradigms/search';
import {
  inputOf,
  morphemesOf,
  NOTHING,
  type Cell,
  type Form,
  type Grammar,
  type Lexicon,
  type Link,
  type Phones,
} from '../../../engine/paradigms/model';
import { isAnswerable, type Checked, type Method } from './methods';
import { Metric } from '../../../engine/paradigms/metric';
import { definitionInWords } from '../../../formats/segments/in-words';
import type { ProblemSet } from '../../study/paradigms/problem-set';

export interface Solution extends Checked, Pick<Analysis, 'lexicon' | 'grammar'> {
  readonly set: ProblemSet;
  readonly metric: Metric;
  readonly unexplained: readonly Form[];
  /** Each morpheme's letters, with marks of stress and tone: a stem's as they first appear, and an affix's if they never vary. */
  readonly letters: readonly (readonly string[])[];
  /** Several forms tie, and none is given where nothing tells of the stem or the affixes. */
  readonly predictions: readonly (Cell & { readonly forms: readonly string[] })[];
  readonly test?: HeldOut;
  /** Whether the search stopped at its limit. */
  readonly isCut: boolean;
}

export function solutionOf<G extends Grammar>(
  set: ProblemSet,
  newMethod: () => Method<G>,
  { effort: millions, seed }: { effort: number; seed: number },
  progress: (fraction: number) => void,
): Solution {
  const { paradigms } = set;
  const metric = new Metric(paradigms.inventory);
  const limit = millions * 1e6;
  const whole = new Effort(2 * limit);
  const reporting =
    ({ grammarian }: Method<G>): Method<G>['grammarian'] =>
    (...given) => {
      progress(whole.fraction);
      return grammarian(...given);
    };
  const method = newMethod();
  const effort = new Effort(limit, whole);
  const analysis = searched(paradigms, metric, reporting(method), effort);
  const result = method.check(analysis, new Effort(limit / 4));
  // The test must not know the constraints that were invented for the forms that it hides.
  const test = heldOut(
    paradigms,
    metric,
    () => reporting(newMethod()),
    new Random(seed),
    new Effort(limit / 2, whole),
  );

  const { checked, ranking } = result;
  const { lexicon, grammar } = analysis;
  const explained = new Set(checked.listing.words.map(({ form }) => form));
  const spellings = spellingsOf(set, lexicon, metric);
  const steady = spellings.map((slots) =>
    slots.map(({ plain, heard }) => (heard.length === 1 ? heard[0] : plain)),
  );
  // Two stems may differ in nothing but their marks.
  const letters = spellings.map((slots, m) =>
    m < paradigms.rows ? slots.map(({ plain, heard }) => heard[0] ?? plain) : steady[m],
  );
  const predictions = set.questions.map((cell) => {
    const input = inputOf(cell, lexicon, paradigms);
    const underlying = morphemesOf(cell, paradigms).flatMap((morpheme) => steady[morpheme]);
    const spelled = (phones: Phones): string =>
      placed(metric.links(input.join(''), phones))
        .map(({ from, to, read }) =>
          to === NOTHING ? '' : from === to ? underlying[read] : paradigms.inventory[to].name,
        )
        .join('');
    const winners = isAnswerable(cell, set) ? checked.outputs(input, ranking) : [];
    return { ...cell, forms: winners.map((winner) => spelled(checked.phonesIn(winner))) };
  });
  return {
    ...result,
    set,
    metric,
    lexicon,
    grammar,
    letters,
    predictions,
    test,
    unexplained: paradigms.forms.filter((form) => !explained.has(form)),
    isCut: effort.exhausted,
  };
}

/** Links with how many segments have been read and written before each. */
export function placed(
  links: readonly Link[],
): { from: number; to: number; read: number; written: number }[] {
  let [read, written] = [0, 0];
  return links.map(([from, to]) => ({
    from,
    to,
    read: from === NOTHING ? read : read++,
    written: to === NOTHING ? written : written++,
  }));
}

/** For each segment of each morpheme, its bare letter and the ways in which it is typed. */
function spellingsOf(
  { paradigms, typed }: ProblemSet,
  lexicon: Lexicon,
  metric: Metric,
): { plain: string; heard: string[] }[][] {
  const heard = lexicon.map((phones) => Array.from(phones, () => new Set<string>()));
  for (const [form, { letters }] of typed) {
    const slots = morphemesOf(form, paradigms).flatMap((morpheme) => heard[morpheme]);
    for (const { from, to, read, written } of placed(
      metric.links(inputOf(form, lexicon, paradigms).join(''), form.phones),
    ))
      if (from === to) slots[read].add(letters[written]);
  }
  return heard.map((slots, m) =>
    slots.map((own, s) => ({ plain: paradigms.inventory[lexicon[m].charCodeAt(s)].name, heard: [...own] })),
  );
}

export const typedAs = ({ set }: Solution, form: Solution['unexplained'][number]): string =>
  set.typed.get(form)!.token.text;

export function constraintsIn({
  checked,
  ranking,
}: Solution): { name: string; definition: string; meaning: string }[] {
  return ranking.strata.flat().map((c) => {
    const { name, definition, meaning } = checked.list.constraints[c];
    return {
      name,
      definition: meaning?.isBuiltIn ? name : (meaning?.equation?.body.text ?? name),
      meaning: definitionInWords(definition),
    };
  });
}
