/** The table cut into morphemes. */
import { morphemesOf, placed, type WordForm } from '../../../engine/paradigms/model';
import { NO_SEGMENT, STEM, type Parts } from '../../../engine/induction/space/phones';
import { hasFeet } from '../../../engine/paradigms/prosody';
import type { ParadigmCell, ParadigmView } from '../../../protocol';
import { marked, type MarkedSegment } from '../../../formats/transcription/accents';
import { typedAs, type SolvedParadigms } from './solution';

/** A form cut into its morphemes. */
function cutUp(
  { set: { paradigms }, metric }: SolvedParadigms,
  input: Parts,
  { phones }: WordForm,
  letters: readonly MarkedSegment[],
): ParadigmCell['pieces'] {
  const edges = [input[0].length, input[0].length + input[STEM].length].filter(
    (at) => at > 0 && at < input.join('').length,
  );
  return placed(metric.links(input.join(''), phones))
    .flatMap(({ from, to, read, written }) => {
      const { before = '', text = '∅', after = '' } = to === NO_SEGMENT ? {} : letters[written];
      return [
        { text: before },
        from === to ? { text } : { text, from: from === NO_SEGMENT ? '∅' : paradigms.inventory[from].name },
        { text: after },
        { text: from !== NO_SEGMENT && edges.includes(read + 1) ? '-' : '' },
      ];
    })
    .filter(({ text }) => text);
}

export function paradigmView(solution: SolvedParadigms): ParadigmView {
  const {
    set: { file, paradigms, typed },
    marks,
    checked,
    predictions,
  } = solution;
  const spelled = marks.morphemes;
  const cells = file.rows.map(({ cells: own }) => own.map((): ParadigmCell => ({ pieces: [] })));
  for (const [{ row, column }, { text }] of typed)
    cells[row][column] = { pieces: [{ text }], state: 'unexplained' };
  for (const word of checked.words) {
    const { form, input } = word;
    if (!form) continue;
    cells[form.row][form.column] = {
      // Brackets may stand anywhere, as in stɛp(ə)n, so a form that has them is shown as it is typed.
      pieces: hasFeet(form)
        ? [{ text: typedAs(solution, form) }]
        : cutUp(solution, input, form, marks.lettersOf(word, form)),
      state: marks.failOn(form) ? 'marks unexplained' : undefined,
    };
  }
  for (const { row, column, forms, hasUnsureMarks } of predictions)
    cells[row][column] = {
      pieces: [{ text: forms.join(' or ') || '?' }],
      state: hasUnsureMarks ? 'predicted, marks unsure' : forms.length > 0 ? 'predicted' : undefined,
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
export function overruledIn(solution: SolvedParadigms): string[] {
  return solution.checked.words.flatMap(({ input, form }) => {
    if (!form?.cuts.length) return [];
    const pieces = cutUp(solution, input, form, marked(solution.set.namesOf(form.phones), { starts: [] }));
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
          `${typedAs(solution, form)} is cut as ${pieces.map(({ text }) => text).join('')}: its boundary does not fit the morphemes of the other forms, or those that you have fixed.`,
        ];
  });
}
