import { range } from '../../../engine/lists';
import { inputOf, morphemesOf, NOTHING, STEM, type Cell, type Phones } from '../../../engine/paradigms/model';
import { writeName } from '../../../formats/notation/names';
import { definitionInWords } from '../../../formats/segments/in-words';
import { plural } from '../../../formats/text';
import type { Action, Block, ParadigmCell, ParadigmView, TableRow } from '../../../protocol';
import type { Destination } from '../../contract/analysis';
import { writeList } from '../../study/paradigms/word-list';
import { actions, heading, ranking as rankingView, table, text } from '../../views/blocks';
import { namedStrata, some } from '../../wording';
import { openIn, provingTableaux, whyNotOthers } from './reasoning';
import { placed, type Solution } from './solution';

const typedAs = ({ set }: Solution, form: Solution['unexplained'][number]): string =>
  set.typed.get(form)!.token.text;

function constraintsIn({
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
    open: [...openIn(solution)].flatMap(([row, others]) =>
      row < rows ? [{ row: row + 1, stems: others.map(set.spell) }] : [],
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

/** A form cut into its morphemes. */
function cutUp(
  { set: { paradigms }, lexicon, metric }: Solution,
  cell: Cell,
  phones: Phones,
  letters: readonly string[],
): ParadigmCell['pieces'] {
  const input = inputOf(cell, lexicon, paradigms);
  const edges = [input[0].length, input[0].length + input[STEM].length].filter(
    (at) => at > 0 && at < input.join('').length,
  );
  return placed(metric.links(input.join(''), phones)).flatMap(({ from, to, read, written }) => [
    from === to
      ? { text: letters[written] }
      : {
          text: to === NOTHING ? '∅' : letters[written],
          from: from === NOTHING ? '∅' : paradigms.inventory[from].name,
        },
    ...(from !== NOTHING && edges.includes(read + 1) ? [{ text: '-' }] : []),
  ]);
}

function paradigmView(solution: Solution): ParadigmView {
  const {
    set: { file, paradigms, typed },
    letters,
    unexplained,
    predictions,
  } = solution;
  const spelled = letters.map((own) => own.join(''));
  const cells = file.rows.map(({ cells: own }) => own.map((): ParadigmCell => ({ pieces: [] })));
  for (const [form, { token, letters: own }] of typed)
    cells[form.row][form.column] = unexplained.includes(form)
      ? { pieces: [{ text: token.text }], state: 'unexplained' }
      : { pieces: cutUp(solution, form, form.phones, own) };
  for (const { row, column, forms } of predictions)
    cells[row][column] = {
      pieces: [{ text: forms.join(' or ') || '?' }],
      state: forms.length > 0 ? 'predicted' : undefined,
    };
  return {
    kind: 'paradigm',
    columns: file.columns.map(({ name }, column) => {
      const [prefix, , suffix] = morphemesOf({ row: 0, column }, paradigms).map(
        (morpheme) => spelled[morpheme],
      );
      return {
        name,
        affixes:
          !prefix && !suffix && !paradigms.forms.some((form) => form.column === column)
            ? ''
            : `/${prefix && suffix ? `${prefix}-…-${suffix}` : prefix ? `${prefix}-` : `-${suffix || '∅'}`}/`,
      };
    }),
    rows: file.rows.map(({ gloss, line }, row) => ({
      gloss,
      line,
      stem: spelled[row] && `/${spelled[row]}/`,
      cells: cells[row],
    })),
  };
}

const FEW_HIDDEN = 5;

/** Any change takes two constraints. One alone is there only to make a word list. */
const isIdle = ({ set, ranking }: Solution): boolean =>
  !set.constraints && ranking.strata.flat().length === 1;

/** The typed boundaries that the analysis does not have. */
function overruledIn(solution: Solution): string[] {
  return [...solution.set.typed].flatMap(([form, { token, letters }]) => {
    if (form.cuts.length === 0 || solution.unexplained.includes(form)) return [];
    const pieces = cutUp(solution, form, form.phones, letters);
    const heard = (own: typeof pieces): number => own.filter(({ text }) => !'-∅'.includes(text)).length;
    // What is inserted at a boundary may stand on either side of it.
    const isCut = (at: number): boolean =>
      pieces.some(
        ({ text }, p) =>
          text === '-' &&
          [
            heard(pieces.slice(0, p)),
            heard(pieces.slice(0, p + 1 + Number(pieces[p + 1]?.from === '∅'))),
          ].includes(at),
      );
    return form.cuts.every((at) => at === 0 || at === form.phones.length || isCut(at))
      ? []
      : [
          `${token.text} is cut as ${pieces.map(({ text }) => text).join('')}: its boundary does not fit the morphemes of the other forms, or those that you have fixed.`,
        ];
  });
}

function verdictOn(solution: Solution): Block[] {
  const { set, ranking, unexplained, invented, reasons, test, isCut } = solution;
  const total = set.paradigms.forms.length;
  const size = plural(ranking.strata.flat().length, 'constraint');
  const means = set.constraints ? `your ${size}` : `${size} (${invented.length || 'none'} invented)`;
  const left = some(unexplained.map((form) => typedAs(solution, form)));
  return [
    unexplained.length === 0
      ? text(
          `This proposal explains ${total === 1 ? 'the form' : `all ${plural(total, 'form')}`}, with ${means}.`,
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
  const { set, lexicon, checked, ranking, predictions } = solution;
  const { file, paradigms, spell } = set;
  const rows = [...openIn(solution)]
    .sort(([a], [b]) => a - b)
    .map(([morpheme, others]): TableRow => {
      const [row, [other]] = [file.rows[morpheme], others];
      const affix = morpheme - paradigms.rows;
      const slashed = (phones: Phones): string =>
        `/${row ? spell(phones) : affix % 2 === 0 ? `${spell(phones)}-` : `-${spell(phones)}`}/`;
      const changed = predictions
        .filter((cell) => morphemesOf(cell, paradigms).includes(morpheme))
        .flatMap((cell) => {
          const [ours, ...theirs] = [lexicon[morpheme], ...others].map(
            (each) =>
              checked.outputs(inputOf(cell, lexicon.with(morpheme, each), paradigms), ranking)[0]?.overt,
          );
          return theirs.filter((each) => each && each !== ours);
        });
      const fix: Action | undefined = row?.label && {
        kind: 'edits',
        title: `Fix as ${slashed(other)}`,
        edits: [{ span: { ...row.label.span, end: row.label.span.start }, text: `${slashed(other)} ` }],
      };
      return {
        line: row?.line,
        cells: [
          slashed(lexicon[morpheme]),
          some(others.map(slashed), 'or'),
          some([...new Set(changed)], 'or') || 'the same',
        ],
        action: file.isPiped ? fix : undefined,
      };
    });
  return rows.length > 0
    ? [heading('What the data leave open'), table(['Proposed', 'Gives the same forms', 'Predicts'], rows)]
    : [];
}

export function solutionBlocks(solution: Solution, stem: string): Block[] {
  const { set, checked, ranking, invented } = solution;
  const { forbid } = set.file.settings;
  const forbidding = (name: string): Action => ({
    kind: 'setting',
    title: 'Forbid',
    key: 'forbid',
    value: [forbid?.value.text.replace(/,$/, ''), writeName(name)].filter(Boolean).join(', '),
  });
  const reasons = whyNotOthers(solution);
  const tableaux = provingTableaux(solution);
  return [
    ...verdictOn(solution),
    actions({
      kind: 'files',
      title: 'Write as a word list',
      files: [{ name: `${stem}.otdata`, text: solutionList(solution) }],
    }),
    paradigmView(solution),
    heading('The grammar'),
    rankingView(ranking, checked.phonology.names),
    table(
      [],
      constraintsIn(solution).map(({ name, meaning }) => ({
        cells: [invented.includes(name) ? { text: `${name} (invented)`, tone: 'warning' } : name, meaning],
        action: set.constraints ? undefined : forbidding(name),
      })),
    ),
    ...(reasons.length > 0 ? [heading('Why these stems'), ...reasons.map((reason) => text(reason))] : []),
    ...openBlocks(solution),
    ...(tableaux.length > 0 ? [heading('Why this ranking'), ...tableaux] : []),
  ];
}
