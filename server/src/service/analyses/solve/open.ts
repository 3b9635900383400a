/** Other underlying forms, one segment away, that give all the same forms. Only what alternates somewhere is tried. */
import { range, uniqueBy } from '../../../engine/lists';
import { inputOf, morphemesOf, type ParadigmCell, isAnswerable } from '../../../engine/paradigms/model';
import { NO_SEGMENT, type Phones } from '../../../engine/induction/space/phones';
import { alternationsIn, missUnder, replaced } from './reasoning';
import type { SolvedParadigms } from './solution';

export interface Alternative {
  readonly morpheme: number;
  readonly other: Phones;
  /** What it would put otherwise in cells that have no form. */
  readonly predicts: readonly (ParadigmCell & { readonly form: string })[];
  /** Whether there are more of those, and whether the morpheme has alternatives beyond this last one. */
  readonly predictsMore: boolean;
  readonly hasOthers: boolean;
}

export const MOST_OPEN = 60;
/** For one morpheme. */
const MOST_OTHERS = 3;
const MOST_PREDICTED = 4;

/** A morpheme's cells that have no form, those with a question first. */
function gapsOf(morpheme: number, { set }: SolvedParadigms): ParadigmCell[] {
  const { paradigms, file } = set;
  const { rows, columns } = paradigms;
  const cells =
    morpheme < rows
      ? range(columns).map((column) => ({ row: morpheme, column }))
      : range(rows).map((row) => ({ row, column: (morpheme - rows) >> 1 }));
  return ['?', undefined]
    .flatMap((kind) => cells.filter(({ row, column }) => file.rows[row].cells[column] === kind))
    .filter((cell) => isAnswerable(cell, set.paradigms));
}

export function openIn(solution: SolvedParadigms): Alternative[] {
  const { set, lexicon, grammar, checked, ranking } = solution;
  const { paradigms } = set;
  const forms = solution.checked.forms;
  const all = alternationsIn(solution);
  const kinds = uniqueBy(all, ({ from, to }) => `${from} ${to}`);
  const edges = new Set(
    all.flatMap(({ morpheme, at, to }) =>
      to === NO_SEGMENT ? [at === 0 ? 'start' : at === lexicon[morpheme].length - 1 ? 'end' : ''] : [],
    ),
  );
  const others = lexicon.flatMap((phones, morpheme) => {
    const own = forms.filter((form) => morphemesOf(form, paradigms).includes(morpheme));
    if (paradigms.fixed.has(morpheme) || own.length === 0 || phones === '') return [];
    const heard = all
      .filter((each) => each.morpheme === morpheme && each.from !== NO_SEGMENT)
      .map(({ at, from, to }) => replaced(phones, at, from, to));
    const hidden = kinds.flatMap(({ from, to }) =>
      range(phones.length + 1).flatMap((at) => {
        const isAtEdge = edges.has(at === 0 ? 'start' : at === phones.length ? 'end' : 'none');
        if (to === NO_SEGMENT) return isAtEdge ? [replaced(phones, at, NO_SEGMENT, from)] : [];
        return phones.charCodeAt(at) === to ? [replaced(phones, at, to, from)] : [];
      }),
    );
    const outputOf = (cell: ParadigmCell, under: Phones): Phones | undefined =>
      grammar.outputOf(inputOf(cell, lexicon.with(morpheme, under), paradigms));
    const fitting = [...new Set([...heard, ...hidden])].filter(
      (other) => other !== '' && own.every((form) => outputOf(form, other) === form.phones),
    );
    if (fitting.length === 0) return [];
    const cells = gapsOf(morpheme, solution);
    const proposed = cells.map((cell) => outputOf(cell, phones));
    return (
      fitting
        .map((other) => ({
          morpheme,
          other,
          gaps: cells.filter((cell, i) => outputOf(cell, other) !== proposed[i]),
        }))
        // Any number of segments could be added that no cell would ever show.
        .filter(({ other, gaps }) => other.length <= phones.length || gaps.length > 0)
        .map((each, i, { length }) => ({ ...each, hasOthers: i === MOST_OTHERS - 1 && length > MOST_OTHERS }))
        .slice(0, MOST_OTHERS)
    );
  });
  // Where a prediction hangs on it, it matters most.
  return others
    .sort((a, b) => Math.sign(b.gaps.length) - Math.sign(a.gaps.length))
    .slice(0, MOST_OPEN)
    .filter(({ morpheme, other }) => !missUnder(solution, morpheme, other))
    .map(({ morpheme, other, gaps, hasOthers }) => ({
      morpheme,
      other,
      hasOthers,
      predictsMore: gaps.length > MOST_PREDICTED,
      predicts: gaps.slice(0, MOST_PREDICTED).flatMap((cell) => {
        const [ours, theirs] = [lexicon[morpheme], other].map((each) =>
          checked
            .outputs(inputOf(cell, lexicon.with(morpheme, each), paradigms), ranking)
            .map(({ overt }) => overt)
            .join(' or '),
        );
        return theirs && theirs !== ours ? [{ ...cell, form: theirs }] : [];
      }),
    }))
    .sort((a, b) => a.morpheme - b.morpheme);
}
