import { EPSILON, explore, MAX_ARCS, TooLarge, type Arc, type Fst } from './machine';

/** The subsets may hold this many states in all, which bounds memory where few subsets are each very large. */
const MAX_MEMBERS = 10 * MAX_ARCS;

/** One key for an arc's two symbols. */
export function labelOf({ input, output }: Arc): string {
  return input === output ? input : `${input}\n${output}`;
}

/** The subset construction over pairs of symbols. It removes silent arcs and ignores weights. */
export function determinize(fst: Fst): Fst {
  const labels = fst.arcs.map((from) => from.map(labelOf));
  const visited = new Int32Array(fst.arcs.length);
  let visit = 0;
  let members = 0;
  const closure = (seeds: number[]): Int32Array => {
    visit++;
    const states: number[] = [];
    while (seeds.length > 0) {
      const state = seeds.pop()!;
      if (visited[state] === visit) continue;
      visited[state] = visit;
      let matters = fst.final[state];
      labels[state].forEach((label, i) => {
        if (label === EPSILON) seeds.push(fst.arcs[state][i].to);
        else matters = true;
      });
      if (matters) states.push(state);
    }
    if ((members += states.length) > MAX_MEMBERS) throw new TooLarge();
    return Int32Array.from(states).sort();
  };
  return explore({
    start: closure([0]),
    key: (states) => (states.length === 1 ? states[0] : states.join()),
    isFinal: (states) => states.some((state) => fst.final[state]),
    expand(states, add) {
      const moves = new Map<string, { arc: Arc; targets: number[] }>();
      for (const state of states) {
        labels[state].forEach((label, i) => {
          if (label === EPSILON) return;
          const arc = fst.arcs[state][i];
          const move = moves.get(label);
          if (move) move.targets.push(arc.to);
          else moves.set(label, { arc, targets: [arc.to] });
        });
      }
      for (const { arc, targets } of moves.values()) add(arc.input, arc.output, closure(targets));
    },
  });
}
