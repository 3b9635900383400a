import { atMost, isSpent, stepsLeft, upTo } from '../../../engine/effort';
import { Random } from '../../../engine/random';
import { heldOut, type HeldOut } from '../../../engine/paradigms/held-out';
import { searched, type Analysis } from '../../../engine/paradigms/search';
import type { Cell, WordForm, Grammar } from '../../../engine/paradigms/model';
import { Marks } from './marks';
import { isAnswerable, type Checked, type Method } from './methods';
import { Metric } from '../../../engine/paradigms/metric';
import { definitionInWords } from '../../../formats/segments/in-words';
import type { ProblemSet } from '../../study/paradigms/problem-set';
import { wordsOf } from '../../study/paradigms/word-list';

export interface Prediction extends Cell {
  /** Several tie, and none is given where nothing tells of the stem or the affixes. */
  readonly forms: readonly string[];
  /** Whether some form with its stem or its affixes has marks that are not explained. */
  readonly hasUnsureMarks: boolean;
}

export interface Solution extends Checked, Pick<Analysis, 'lexicon' | 'grammar'> {
  readonly set: ProblemSet;
  readonly metric: Metric;
  readonly marks: Marks;
  /** Those whose sounds are not explained, and those whose marks are not. */
  readonly unexplained: readonly WordForm[];
  readonly predictions: readonly Prediction[];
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
  const method = newMethod();
  const { analysis, isCut, result, test } = upTo(2 * limit, () => {
    const found = atMost(limit, () => ({
      analysis: searched(paradigms, metric, method.grammarian, () =>
        progress(0.5 * (1 - stepsLeft() / limit)),
      ),
      isCut: isSpent(),
    }));
    return {
      ...found,
      result: upTo(limit / 4, () => method.check(found.analysis)),
      // The test must not know the constraints that were invented for the forms that it hides.
      test: atMost(limit / 2, () =>
        heldOut(
          paradigms,
          metric,
          () => newMethod().grammarian,
          new Random(seed),
          () => progress(1 - stepsLeft() / limit),
        ),
      ),
    };
  });

  const { ranking } = result;
  const { lexicon, grammar } = analysis;
  const marks = new Marks(result.checked, ranking, lexicon, set, metric);
  const { checked } = marks;
  const explained = new Set(checked.forms.filter((form) => !marks.failOn(form)));
  const predictions = wordsOf(set.questions, lexicon, set).map((word): Prediction => {
    const winners = isAnswerable(word.cell, set) ? checked.outputs(word.input, ranking) : [];
    const forms = winners.flatMap((winner) => marks.formsFor(word, checked.phonesIn(winner)));
    return { ...word.cell, forms, hasUnsureMarks: forms.length > 0 && marks.areUnsureIn(word.cell) };
  });
  return {
    ...result,
    set,
    metric,
    lexicon,
    grammar,
    checked,
    marks,
    predictions,
    test,
    unexplained: paradigms.forms.filter((form) => !explained.has(form)),
    isCut,
  };
}

export const typedAs = ({ set }: Solution, form: WordForm): string => set.typed.get(form)!.text;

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
