import { arcsByInput, compose } from './compose';
import { determinize } from './determinize';
import { explore, type Fst } from './machine';
import { minimize } from './minimize';
import { project, union } from './regular';
import { trim } from './trim';

/** The strings of one acceptor that another does not accept. */
export function subtract(kept: Fst, dropped: Fst): Fst {
  const filter = determinize(dropped);
  const reading = arcsByInput(filter);
  const source = determinize(kept);
  // `outside` stands for the filter's state once it has rejected the string.
  const outside = filter.arcs.length;
  const width = outside + 1;
  return trim(
    explore({
      start: 0,
      isFinal: (both) => source.final[Math.floor(both / width)] && !filter.final[both % width],
      expand(both, add) {
        const next = both % width === outside ? undefined : reading(both % width);
        for (const { input, to } of source.arcs[Math.floor(both / width)]) {
          add(input, input, to * width + (next?.get(input)?.[0].to ?? outside));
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
