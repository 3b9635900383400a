/** How well a method predicts forms that it has not seen, beside joining each morpheme's commonest shape. */
import type { Effort } from '../effort';
import { groupBy, minBy } from '../lists';
import type { Random } from '../random';
import type { Metric } from './metric';
import { inputOf, morphemesOf, type Form, type Grammar, type Lexicon, type Paradigms } from './model';
import { searched, type Grammarian } from './search';
import { segmentations } from './segmentation';

export interface HeldOut {
  readonly hidden: number;
  readonly predicted: number;
  readonly concatenated: number;
}

/** One form of every fourth row that has several. Its column keeps another. */
function hiddenIn({ forms }: Paradigms, random: Random): Form[] {
  const rows = [...groupBy(forms, ({ row }) => row).values()].filter(({ length }) => length > 1);
  const first = random.below(Math.max(1, Math.min(4, rows.length)));
  const hidden = rows.filter((_, r) => r % 4 === first).map((own) => random.pick(own));
  return hidden.filter(({ column }) =>
    forms.some((form) => form.column === column && !hidden.includes(form)),
  );
}

function commonestShapes(paradigms: Paradigms, metric: Metric, effort: Effort): Lexicon {
  const [cuts] = segmentations(paradigms, metric, effort);
  const shapes = [...cuts].flatMap(([form, [start, end]]) =>
    [form.phones.slice(0, start), form.phones.slice(start, end), form.phones.slice(end)].map(
      (phones, part) => ({
        phones,
        morpheme: morphemesOf(form, paradigms)[part],
      }),
    ),
  );
  const lexicon: string[] = [];
  for (const [morpheme, own] of groupBy(shapes, (shape) => shape.morpheme))
    lexicon[morpheme] = minBy(
      groupBy(own, ({ phones }) => phones),
      ([, { length }]) => -length,
    )![0];
  return lexicon;
}

/** Solves the problem anew without some forms. Nothing if it has none to spare. */
export function heldOut<G extends Grammar>(
  paradigms: Paradigms,
  metric: Metric,
  grammarian: Grammarian<G>,
  random: Random,
  effort: Effort,
): HeldOut | undefined {
  const hidden = hiddenIn(paradigms, random);
  if (hidden.length === 0) return undefined;
  const rest = { ...paradigms, forms: paradigms.forms.filter((form) => !hidden.includes(form)) };
  const shapes = commonestShapes(rest, metric, effort.share(0.2));
  const analysis = searched(rest, metric, grammarian, effort);
  const count = (outputOf: (form: Form) => string | undefined): number =>
    hidden.filter((form) => outputOf(form) === form.phones).length;
  return {
    hidden: hidden.length,
    predicted: count((form) => analysis.grammar.outputOf(inputOf(form, analysis.lexicon, rest))),
    concatenated: count((form) => inputOf(form, shapes, rest).join('')),
  };
}
