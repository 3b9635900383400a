import type { Phones } from '../../../engine/paradigms/model';
import { writeName } from '../../../formats/notation/names';
import { plural } from '../../../formats/text';
import type { Action, Block, TableRow } from '../../../protocol';
import { actions, heading, ranking as rankingView, table, text } from '../../views/blocks';
import { some } from '../../wording';
import { solutionList } from './output';
import { MOST_OPEN, openIn } from './open';
import { provingTableaux, whyNotOthers } from './reasoning';
import { constraintsIn, typedAs, type Solution } from './solution';
import { overruledIn, paradigmView } from './table';

const FEW_HIDDEN = 5;

/** Any change takes two constraints. One alone is there only to make a word list. */
const isIdle = ({ set, ranking }: Solution): boolean =>
  !set.constraints && ranking.strata.flat().length === 1;

function verdictOn(solution: Solution): Block[] {
  const { set, ranking, unexplained, invented, reasons, test, isCut } = solution;
  const total = set.paradigms.forms.length;
  const size = plural(ranking.strata.flat().length, 'constraint');
  const proposed = isIdle(solution)
    ? `no constraint${unexplained.length === 0 ? ', since nothing alternates' : ''}`
    : `${size} (${invented.length || 'none'} invented)`;
  const means = set.constraints ? `your ${size}` : proposed;
  const left = some(unexplained.map((form) => typedAs(solution, form)));
  return [
    unexplained.length === 0
      ? text(
          `This proposal explains ${['the form', 'both forms'][total - 1] ?? `all ${plural(total, 'form')}`}, with ${means}.`,
          'good',
        )
      : text(
          `This proposal explains ${total - unexplained.length} of ${plural(total, 'form')}, with ${means}. Unexplained: ${left}.`,
          'warning',
        ),
    ...[...reasons, ...overruledIn(solution)].map((reason) => text(reason, 'warning')),
    ...(unexplained.length > 0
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

function openBlocks(solution: Solution): Block[] {
  const { file, paradigms, spell } = solution.set;
  const rows = openIn(solution).map(({ morpheme, other, predicts, predictsMore, hasOthers }): TableRow => {
    const row = file.rows.at(morpheme);
    const isPrefix = (morpheme - paradigms.rows) % 2 === 0;
    const slashed = (phones: Phones): string =>
      `/${row ? spell(phones) : isPrefix ? `${spell(phones)}-` : `-${spell(phones)}`}/`;
    const fix: Action | undefined = row?.label && {
      kind: 'edits',
      title: `Fix as ${slashed(other)}`,
      edits: [{ span: { ...row.label.span, end: row.label.span.start }, text: `${slashed(other)} ` }],
    };
    const forms = predicts.map(({ form, ...cell }) => {
      const where = row ? file.columns[cell.column].name : file.rows[cell.row].gloss;
      return where ? `${form} (${where})` : form;
    });
    return {
      line: row?.line,
      cells: [
        slashed(solution.lexicon[morpheme]) + (row?.gloss ? ` ‘${row.gloss}’` : ''),
        slashed(other) + (hasOthers ? ', and others' : ''),
        [...forms, ...(predictsMore ? ['…'] : [])].join(', ') || 'nothing else in this table',
      ],
      action: file.isPiped ? fix : undefined,
    };
  });
  return rows.length > 0
    ? [
        heading('What the data leave open'),
        table(['Proposed', 'Gives the same forms', 'Predicts'], rows),
        ...(rows.length === MOST_OPEN ? [text(`Only the first ${MOST_OPEN} are shown.`, 'quiet')] : []),
      ]
    : [];
}

function grammarBlocks(solution: Solution): Block[] {
  const { set, checked, ranking, invented } = solution;
  const { forbid } = set.file.settings;
  const forbidding = (name: string): Action => ({
    kind: 'setting',
    title: 'Forbid',
    key: 'forbid',
    value: [forbid?.value.text.replace(/,$/, ''), writeName(name)].filter(Boolean).join(', '),
  });
  return [
    heading('The grammar'),
    rankingView(ranking, checked.phonology.names),
    table(
      [],
      constraintsIn(solution).map(({ name, meaning }) => ({
        cells: [invented.includes(name) ? { text: `${name} (invented)`, tone: 'warning' } : name, meaning],
        action: set.constraints ? undefined : forbidding(name),
      })),
    ),
  ];
}

export function solutionBlocks(solution: Solution, stem: string): Block[] {
  const reasons = whyNotOthers(solution);
  const tableaux = provingTableaux(solution);
  return [
    ...verdictOn(solution),
    actions({
      kind: 'files',
      title: 'Write as a word list',
      standsAlone: true,
      files: [{ name: `${stem}.otdata`, text: solutionList(solution) }],
    }),
    paradigmView(solution),
    ...(isIdle(solution) ? [] : grammarBlocks(solution)),
    ...(reasons.length > 0 ? [heading('Why these stems'), ...reasons.map((reason) => text(reason))] : []),
    ...openBlocks(solution),
    ...(tableaux.length > 0 ? [heading('Why this ranking'), ...tableaux] : []),
  ];
}
