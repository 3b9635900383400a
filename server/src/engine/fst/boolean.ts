import { cached } from '../lists';
import { compose } from './compose';
import { determinize, Subsets, type Subset } from './determinize';
import { explore, type Fst } from './machine';
import { minimize } from './minimize';
import { project, union } from './regular';
import { isEmpty, trim } from './trim';

/** The strings of one acceptor that another does not accept. The latter is determinized only along those strings. */
export function subtract(kept: Fst, dropped: Fst): Fst {
  const source = determinize(kept);
  const filter = new Subsets(dropped);
  const steps = new Map<Subset, { moves: ReturnType<Subsets['moves']>; next: Map<string, Subset> }>();
  return trim(
    explore<[number, Subset]>({
      start: [0, filter.start],
      key: ([state, { id }]) => id * source.arcs.length + state,
      isFinal: ([state, { final }]) => source.final[state] && !final,
      expand([state, subset], add) {
        const { moves, next } = cached(steps, subset, () => ({
          moves: filter.moves(subset),
          next: new Map<string, Subset>(),
        }));
        for (const { input, to } of source.arcs[state]) {
          add(input, input, [to, cached(next, input, () => filter.closure(moves.get(input)?.targets ?? []))]);
        }
      },
    }),
  );
}

/** `first` where it takes the input, and `second` elsewhere (Kaplan 1987). */
export function priorityUnion(first: Fst, second: Fst): Fst {
  const rest = minimize(subtract(project(second, 'input'), project(first, 'input')));
  return union(first, compose(rest, second));
}

/** Composition that lets an input's outputs through untouched if the filter would leave it none (Karttunen 1998). */
export function lenientCompose(source: Fst, filter: Fst): Fst {
  return priorityUnion(compose(source, filter), source);
}

export function sameStrings(a: Fst, b: Fst): boolean {
  return isEmpty(subtract(a, b)) && isEmpty(subtract(b, a));
}
