import { EPSILON, explore, type Fst } from './machine';

/** The machine with any number of `noise` strings put in anywhere. */
export function ignore(fst: Fst, noise: Fst): Fst {
  // The second member is the state within the noise, or −1 outside it.
  return explore<[number, number]>({
    start: [0, -1],
    key: ([state, inside]) => state * (noise.arcs.length + 1) + inside + 1,
    isFinal: ([state, inside]) => inside < 0 && fst.final[state],
    expand([state, inside], add) {
      if (inside < 0) {
        for (const { input, output, to } of fst.arcs[state]) add(input, output, [to, -1]);
        add(EPSILON, EPSILON, [state, 0]);
      } else {
        for (const { input, output, to } of noise.arcs[inside]) add(input, output, [state, to]);
        if (noise.final[inside]) add(EPSILON, EPSILON, [state, -1]);
      }
    },
  });
}
