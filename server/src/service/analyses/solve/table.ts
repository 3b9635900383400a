/** The table cut into morphemes. */
import { inputOf, morphemesOf, NOTHING, STEM, type Cell, type Phones } from '../../../engine/paradigms/model';
import type { ParadigmCell, ParadigmView } from '../../../protocol';
import { placed, type Solution } from './solution';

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

export function paradigmView(solution: Solution): ParadigmView {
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

/** The typed boundaries that the analysis does not have. */
export function overruledIn(solution: Solution): string[] {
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
