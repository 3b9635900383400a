/** How much a solution explains, and why not the rest. */
import { inputOf, isAnswerable } from '../../../engine/paradigms/model';
import { formKey } from '../../../formats/notation/forms';
import { plural } from '../../../formats/text';
import type { Block } from '../../../protocol';
import { text } from '../../views/blocks';
import { some } from '../../wording';
import { typedAs, type SolvedParadigms } from './solution';
import { overruledIn } from './table';

const FEW_HIDDEN = 5;

/** Any change takes two constraints. One alone is there only to make a word list. */
export const isIdle = ({ set, ranking }: SolvedParadigms): boolean =>
  !set.constraints && ranking.strata.flat().length === 1;

/** The starred forms that the analysis would give. */
function starredWinners({ set, lexicon, checked, ranking, marks }: SolvedParadigms): string[] {
  return set.file.rows.flatMap(({ starred }, row) =>
    starred.flatMap(({ column, text: typed }) => {
      const cell = { row, column };
      const input = inputOf(cell, lexicon, set.paradigms);
      const forms = (isAnswerable(cell, set.paradigms) ? checked.outputs(input, ranking) : []).flatMap(
        (winner) => [winner.overt, ...marks.formsFor({ cell, input }, checked.phonesIn(winner))],
      );
      return forms.map(formKey).includes(formKey(typed.slice(1)).replaceAll('-', '')) ? [typed] : [];
    }),
  );
}

export const isSolved = (solution: SolvedParadigms): boolean =>
  solution.unexplained.length === 0 && starredWinners(solution).length === 0;

/** Nothing if the analysis gives no starred form. */
export function overgenerationIn(solution: SolvedParadigms): string[] {
  const starred = starredWinners(solution);
  return starred.length > 0 ? [`This proposal wrongly gives ${some(starred)}.`] : [];
}

export function reasonsIn(solution: SolvedParadigms): string[] {
  return [
    ...solution.reasons,
    ...solution.marks.reasons,
    ...overruledIn(solution),
    ...overgenerationIn(solution),
  ];
}

export function verdictOn(solution: SolvedParadigms): Block[] {
  const { set, ranking, unexplained, invented, marks, test, isCut } = solution;
  const total = set.paradigms.forms.length;
  const size = plural(ranking.strata.flat().length, 'constraint');
  const proposed = isIdle(solution)
    ? `no constraint${unexplained.length === 0 ? ', since nothing alternates' : ''}`
    : `${size} (${invented.length || 'none'} invented)`;
  const means = set.constraints ? `your ${size}` : proposed;
  const left = some(unexplained.map((form) => typedAs(solution, form)));
  const shortfall =
    unexplained.length > 0
      ? `This proposal explains ${total - unexplained.length} of ${plural(total, 'form')}, with ${means}. Unexplained: ${left}.`
      : `This proposal gives the ${plural(total, 'attested form')}, with ${means}, but it does not rule out every starred form.`;
  return [
    isSolved(solution)
      ? text(
          `This proposal explains ${['the form', 'both forms'][total - 1] ?? `all ${plural(total, 'form')}`}, with ${means}.`,
          'good',
        )
      : text(shortfall, 'warning'),
    ...reasonsIn(solution).map((reason) => text(reason, 'warning')),
    ...(unexplained.some((form) => !marks.failOn(form))
      ? [
          text(
            `${isCut ? 'The search stopped at its limit, which --effort raises.' : 'The search tries only the likelier underlying forms.'} A full analysis may exist.`,
            'quiet',
          ),
        ]
      : []),
    text(
      test
        ? `As a test, the table was solved again with forms hidden. The method predicted ${test.predicted} of ${test.hidden}, and plain concatenation ${test.concatenated}.${test.hidden < FEW_HIDDEN ? ' That is too few to judge by.' : ''}`
        : 'The table has no form to spare, so the method could not be tested on hidden forms.',
    ),
  ];
}
