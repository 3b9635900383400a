import { compileHierarchy, spellsInput, type Method } from '../../../engine/compile/compile';
import { winners, type Winners } from '../../../engine/eval/evaluate';
import type { Lattice } from '../../../engine/grammar/lattice';
import { sameStrings } from '../../../engine/fst/boolean';
import { apply } from '../../../engine/fst/strings';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import type { Tableau } from '../../../engine/ot/model';
import { Refusal } from '../../../engine/refusal';
import { forTransducer } from '../../study/of-grammar';
import type { Study } from '../../study/study';
import { some } from '../../wording';
import { filterOf } from '../../../engine/grammar/filter';

export interface Approximation {
  winnersOf(tableau: Tableau): Winners;
  /** Says that this is no exact evaluation, and where it differs from one on this file. */
  warning(): string;
}

/** Evaluation through one compiled transducer, as in Bíró (2002). */
export function approximate(study: Study, given: Hierarchy, method: Method): Approximation {
  const { phonology } = study;
  if (!phonology)
    throw new Refusal(
      `Evaluation by ${method.evaluator} needs a grammar. The rows of a tableau are always evaluated exactly.`,
    );
  const { hierarchy, note } = forTransducer(given);
  const { fst } = compileHierarchy(phonology.grammar, hierarchy.strata, {
    ...method,
    onPairs: !spellsInput(phonology.grammar),
  });
  const winnersOf = ({ input, candidates }: Tableau): [Lattice] => [
    (candidates as Lattice).within(filterOf(apply(fst, phonology.symbolsOf(phonology.inputOf(input))))),
  ];
  const isRight = (tableau: Tableau): boolean => {
    const [[ours], exact] = [winnersOf(tableau), winners(tableau.candidates, given) as Lattice[]];
    return exact.length === 1 && sameStrings(ours.strings(), exact[0].strings());
  };
  return {
    winnersOf,
    warning() {
      const wrong = study.problem.tableaux.filter((tableau) => !isRight(tableau)).map(({ input }) => input);
      const setting =
        method.evaluator === 'matching' ? `precision ${method.precision}` : `bound ${method.bound}`;
      return `This is an approximation, by ${method.evaluator} at ${setting}. ${note ? `${note} ` : ''}${wrong.length > 0 ? `Its winners are wrong for ${some(wrong)}.` : 'On these inputs it agrees with exact evaluation.'}`;
    },
  };
}
