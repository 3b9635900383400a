/** A solution as JSON, and as a word list. */
import { groupBy, range } from '../../../engine/lists';
import type { Destination } from '../../contract/analysis';
import { writeList } from '../../study/paradigms/word-list';
import { namedStrata } from '../../wording';
import { openIn } from './open';
import { constraintsIn, typedAs, type Solution } from './solution';
import { overruledIn } from './table';

export function solutionJson(solution: Solution): object {
  const { set, letters, checked, ranking, predictions, unexplained, invented, reasons, test, isCut } =
    solution;
  const { rows, columns } = set.paradigms;
  const spelled = letters.map((own) => own.join(''));
  return {
    solved: unexplained.length === 0,
    stems: spelled.slice(0, rows),
    affixes: range(columns).map((c) => ({
      column: c + 1,
      name: set.file.columns[c].name,
      prefix: spelled[rows + 2 * c],
      suffix: spelled[rows + 2 * c + 1],
    })),
    constraints: constraintsIn(solution).map((each) => ({ ...each, invented: invented.includes(each.name) })),
    strata: namedStrata(ranking.strata, checked.phonology.names),
    predictions: predictions.map(({ row, column, forms: [form = null, ...ties] }) => ({
      row: row + 1,
      column: column + 1,
      form,
      ties: ties.length > 0 ? ties : undefined,
    })),
    unexplained: unexplained.map((form) => typedAs(solution, form)),
    reasons: [...reasons, ...overruledIn(solution)],
    open: [...groupBy(openIn(solution), ({ morpheme }) => morpheme)].flatMap(([row, own]) =>
      row < rows ? [{ row: row + 1, stems: own.map(({ other }) => set.spell(other)) }] : [],
    ),
    heldOut: test ?? null,
    stoppedEarly: isCut,
  };
}

export function solutionList(solution: Solution, destination?: Destination): string {
  const { set, checked, unexplained } = solution;
  const left = unexplained.map(
    (form) =>
      `# Unexplained: ${typedAs(solution, form)}, on line ${set.file.rows[form.row].line + 1} of the paradigms.`,
  );
  return [
    ...writeList(checked.listing, set, destination),
    ...(left.length > 0 ? ['', ...left] : []),
    '',
  ].join('\n');
}
