import { cached, groupBy } from '../lists';
import { EPSILON, explore, plus, type Arc, type Fst } from './machine';
import { trim } from './trim';

const indices = new WeakMap<Fst, (Map<string, Arc[]> | undefined)[]>();

/** Looks up a state's arcs by the symbol that they read. The index is built state by state, and kept. */
export function arcsByInput(fst: Fst): (state: number) => ReadonlyMap<string, readonly Arc[]> {
  const index = cached(indices, fst, () => new Array<Map<string, Arc[]> | undefined>(fst.arcs.length));
  return (state) => (index[state] ??= groupBy(fst.arcs[state], ({ input }) => input));
}

/**
 * Feeds the output of `first` to `second`, adding their weights. Between two shared symbols, `first` makes all
 * its silent moves before `second` makes any (the sequencing filter of Allauzen, Riley and Schalkwyk 2010),
 * so that no pair of paths is counted twice.
 */
export function compose(first: Fst, second: Fst): Fst {
  const reading = arcsByInput(second);
  const width = second.arcs.length;
  const hasSilentMove = first.arcs.map((from) => from.some(({ output }) => output === EPSILON));
  const state = (a: number, b: number, waiting: boolean): number => (a * width + b) * 2 + Number(waiting);
  const firstOf = (both: number): number => Math.floor(both / 2 / width);
  const secondOf = (both: number): number => Math.floor(both / 2) % width;
  return trim(
    explore({
      start: 0,
      isFinal: (both) => first.final[firstOf(both)] && second.final[secondOf(both)],
      expand(both, add) {
        const a = firstOf(both);
        const b = secondOf(both);
        const next = reading(b);
        for (const x of first.arcs[a]) {
          if (x.output !== EPSILON) {
            for (const y of next.get(x.output) ?? []) {
              add(x.input, y.output, state(x.to, y.to, false), plus(x.weight, y.weight));
            }
          } else if (both % 2 === 0) add(x.input, EPSILON, state(x.to, b, false), x.weight);
        }
        for (const y of next.get(EPSILON) ?? [])
          add(EPSILON, y.output, state(a, y.to, hasSilentMove[a]), y.weight);
      },
    }),
  );
}
