import type { Constraint } from '../grammar/constraint';
import { MARK } from '../grammar/marking';
import { compose } from '../fst/compose';
import { arc, EPSILON, explore, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { relabel } from '../fst/regular';

/** The transducer with a mark written for each violation of a stratum. Alignment counts up to `bound` only. */
export function withMarks(survivors: Fst, stratum: readonly Constraint[], bound: number): Fst {
  return stratum.reduce((marked, { machine, edge }) => {
    const weighted = compose(marked, passingMarks(machine));
    return minimize(writeMarks(edge ? boundedAlignment(weighted, edge, bound) : weighted));
  }, survivors);
}

export function withoutMarks(marked: Fst): Fst {
  return minimize(relabel(marked, ({ input, output }) => [input, output === MARK ? EPSILON : output]));
}

/** The inputs with their marks among them, and nothing else of the candidates. */
export function markedInputs(marked: Fst): Fst {
  return minimize(relabel(marked, ({ input, output }) => (output === MARK ? [MARK, MARK] : [input, input])));
}

function passingMarks({ arcs, final }: Fst): Fst {
  return { final, arcs: arcs.map((from, state) => [...from, arc(MARK, MARK, state)]) };
}

/** Turns each weight into that many marks, after the arc's own symbol. */
function writeMarks(fst: Fst): Fst {
  return explore<[state: number, owed: number]>({
    start: [0, 0],
    key: ([state, owed]) => owed * fst.arcs.length + state,
    isFinal: ([state, owed]) => owed === 0 && fst.final[state],
    expand([state, owed], add) {
      if (owed > 0) add(EPSILON, MARK, [state, owed - 1]);
      else
        for (const { input, output, to, weight } of fst.arcs[state])
          add(input, output, [to, weight?.[0] ?? 0]);
    },
  });
}

/**
 * Gradient alignment grows quadratically, which no transducer can count (Bíró 2002, §4.2). For the left edge, a
 * match earns a mark for each input symbol before it; for the right, an input symbol earns one for each match
 * before it. Either memory stops at the bound.
 */
function boundedAlignment(fst: Fst, edge: 'left' | 'right', bound: number): Fst {
  return explore<[state: number, seen: number]>({
    start: [0, 0],
    key: ([state, seen]) => seen * fst.arcs.length + state,
    isFinal: ([state]) => fst.final[state],
    expand([state, seen], add) {
      for (const { input, output, to, weight } of fst.arcs[state]) {
        const [reads, matches] = [Number(input !== EPSILON), weight?.[0] ?? 0];
        const next = Math.min(bound, seen + (edge === 'left' ? reads : matches));
        add(input, output, [to, next], [edge === 'left' ? matches * seen : reads * seen]);
      }
    },
  });
}
