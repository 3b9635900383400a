/** How well a method predicts forms that it has not seen, beside joining each morpheme's commonest shape. */
import { isSpent, share, stepsLeft } from '../effort';
import { groupBy, minBy, range } from '../lists';
import type { Random } from '../math/random';
import type { Metric } from './metric';
import {
  inputOf,
  morphemesOf,
  type WordForm,
  type LearntGrammar,
  type Lexicon,
  type Paradigms,
} from './model';
import { Onsets } from '../induction/space/onsets';
import { isDividedAt } from './model';
import { MarkedLexicon } from './prosody';
import { searched, type GrammarLearner } from './search';
import { segmentations } from './segmentation';

export interface HeldOut {
  readonly hidden: number;
  readonly predicted: number;
  readonly concatenated: number;
}

const FOLDS = 4;
/** Fewer hidden forms than this say little, so more are hidden in turn if that is quick. */
const ENOUGH = 10;

/** In each fold, one form of every fourth row that has several. Its column keeps another. */
function foldsOf({ forms }: Paradigms, random: Random): WordForm[][] {
  const rows = [...groupBy(forms, ({ row }) => row).values()].filter(({ length }) => length > 1);
  const first = random.below(FOLDS);
  return range(FOLDS)
    .map((fold) => rows.filter((_, r) => (r + first) % FOLDS === fold).map((own) => random.pick(own)))
    .map((hidden) =>
      hidden.filter(({ column }) => forms.some((form) => form.column === column && !hidden.includes(form))),
    )
    .filter(({ length }) => length > 0);
}

function commonestShapes(paradigms: Paradigms, metric: Metric): Lexicon {
  const [cuts] = segmentations(paradigms, metric);
  const shapes = [...cuts].flatMap(([form, [start, end]]) =>
    [form.phones.slice(0, start), form.phones.slice(start, end), form.phones.slice(end)].map(
      (phones, part) => ({
        phones,
        morpheme: morphemesOf(form, paradigms)[part],
      }),
    ),
  );
  const lexicon = range(paradigms.rows + 2 * paradigms.columns).map(() => '');
  for (const [morpheme, own] of groupBy(shapes, (shape) => shape.morpheme))
    lexicon[morpheme] = minBy(
      groupBy(own, ({ phones }) => phones),
      ([, { length }]) => -length,
    )![0];
  return lexicon;
}

/** Solves the problem anew without some forms. One is predicted only with its marks. Nothing if it has none to spare. */
export function heldOut<G extends LearntGrammar>(
  paradigms: Paradigms,
  metric: Metric,
  newLearner: () => GrammarLearner<G>,
  random: Random,
  onAttempt?: () => void,
): HeldOut | undefined {
  const steps = stepsLeft();
  const total = { hidden: 0, predicted: 0, concatenated: 0 };
  for (const hidden of foldsOf(paradigms, random)) {
    const rest = { ...paradigms, forms: paradigms.forms.filter((form) => !hidden.includes(form)) };
    const shapes = share(0.2, () => commonestShapes(rest, metric));
    const { grammar, lexicon } = searched(rest, metric, newLearner(), onAttempt);
    const onsets = Onsets.of(
      paradigms.inventory,
      rest.forms.map((form) => ({ form })),
    );
    const count = (own: Lexicon, by: Pick<LearntGrammar, 'outputOf' | 'startsOf'>): number => {
      const marked = new MarkedLexicon(own, rest, metric);
      return hidden.filter((form) => {
        const input = inputOf(form, own, rest);
        return (
          by.outputOf(input) === form.phones &&
          marked.givesMarksOf(form) &&
          isDividedAt(form, () => by.startsOf?.(input, form.phones) ?? onsets.startsIn(form.phones))
        );
      }).length;
    };
    total.hidden += hidden.length;
    total.predicted += count(lexicon, grammar);
    total.concatenated += count(shapes, { outputOf: (input) => input.join('') });
    if (total.hidden >= ENOUGH || stepsLeft() < steps * (1 - 1 / FOLDS) || isSpent()) break;
  }
  return total.hidden > 0 ? total : undefined;
}
