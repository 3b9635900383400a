import { subtract } from '../fst/boolean';
import { compose } from '../fst/compose';
import { arc, EPSILON, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { project, relabel } from '../fst/regular';
import { shortestStrings } from '../fst/strings';
import { shortestChange, shortestUnbalanced } from '../fst/witness';

/** The symbol that stands for one violation. */
export const MARK = '@';

/** Turns each mark that a machine writes into a weight. */
export function weighMarks({ arcs, final }: Fst, weight = 1): Fst {
  const one = [weight];
  return {
    final,
    arcs: arcs.map((from) =>
      from.map((a) =>
        a.output === MARK ? arc(a.input === MARK ? EPSILON : a.input, EPSILON, a.to, one) : a,
      ),
    ),
  };
}

/** How a transducer fails to be a constraint, with a shortest candidate that shows it. */
export type MarkingFault =
  | { readonly kind: 'drops' | 'ambiguous'; readonly candidate: string }
  | { readonly kind: 'changes'; readonly candidate: string; readonly into: string };

/** The weighted acceptor for a transducer that inserts marks into candidates, and does nothing else. */
export function constraintOf(marker: Fst, candidates: Fst): Fst | MarkingFault {
  const marking = compose(candidates, marker);
  const changed = shortestChange(
    relabel(marking, ({ input, output }) => [input, output === MARK ? EPSILON : output]),
  );
  if (changed) return { kind: 'changes', candidate: changed.input.join(''), into: changed.output.join('') };
  const [dropped] = shortestStrings(subtract(candidates, project(marking, 'input')), 1);
  if (dropped) return { kind: 'drops', candidate: dropped.join('') };
  const marked = minimize(project(marking, 'output'));
  const twice = markedTwoWays(marked);
  return twice ? { kind: 'ambiguous', candidate: twice.join('') } : weighMarks(marked);
}

/** A shortest string that an acceptor has with two different numbers of marks in it. */
export function markedTwoWays(marked: Fst): string[] | undefined {
  return shortestUnbalanced(compose(weighMarks(marked), weighMarks(marked, -1)))?.input;
}
