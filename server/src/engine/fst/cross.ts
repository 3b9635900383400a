import { determinize } from './determinize';
import { EPSILON, explore, type Fst } from './machine';

/** Marks a side whose string is complete. */
const ENDED = -1;

/** Maps each string of one acceptor to each of another, symbol against symbol for as long as both last. */
export function cross(inputs: Fst, outputs: Fst): Fst {
  const upper = determinize(inputs);
  const lower = determinize(outputs);
  const mayEnd = (fst: Fst, state: number): boolean => state === ENDED || fst.final[state];
  return explore<[number, number]>({
    start: [0, 0],
    key: (pair) => pair.join(),
    isFinal: ([a, b]) => mayEnd(upper, a) && mayEnd(lower, b),
    expand([a, b], add) {
      for (const x of upper.arcs[a] ?? []) {
        for (const y of lower.arcs[b] ?? []) add(x.input, y.output, [x.to, y.to]);
        if (mayEnd(lower, b)) add(x.input, EPSILON, [x.to, ENDED]);
      }
      if (mayEnd(upper, a)) for (const y of lower.arcs[b] ?? []) add(EPSILON, y.output, [ENDED, y.to]);
    },
  });
}
