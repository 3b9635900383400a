import { packed } from '../lists';
import { EPSILON, explore, MAX_ARCS, TooLarge, type Arc, type Fst } from './machine';

/** The subsets may hold this many states in all, which bounds the work where few subsets are each very large. */
const MAX_MEMBERS = 3 * MAX_ARCS;

/** One key for an arc's two symbols. */
export function labelOf({ input, output }: Arc): string {
  return input === output ? input : `${input}\n${output}`;
}

export interface Subset {
  readonly id: number;
  readonly states: readonly number[];
  readonly final: boolean;
}

/** The subset construction over pairs of symbols, step by step. It passes over silent arcs and ignores weights. */
export class Subsets {
  readonly start: Subset;
  private readonly labels: string[][];
  private readonly known = new Map<number | string, Subset>();
  private readonly visited: Int32Array;
  private visit = 0;
  private members = 0;

  constructor(private readonly fst: Fst) {
    this.labels = fst.arcs.map((from) => from.map(labelOf));
    this.visited = new Int32Array(fst.arcs.length);
    this.start = this.closure([0]);
  }

  /** By label: an arc that has it, and the states that such arcs lead to. */
  moves({ states }: Subset): Map<string, { arc: Arc; targets: number[] }> {
    const moves = new Map<string, { arc: Arc; targets: number[] }>();
    for (const state of states) {
      const [labels, arcs] = [this.labels[state], this.fst.arcs[state]];
      for (let i = 0; i < labels.length; i++) {
        const move = moves.get(labels[i]);
        if (move) move.targets.push(arcs[i].to);
        else if (labels[i] !== EPSILON) moves.set(labels[i], { arc: arcs[i], targets: [arcs[i].to] });
      }
    }
    return moves;
  }

  /** The subset that holds these states and all that they reach in silence. It uses the array up. */
  closure(seeds: number[]): Subset {
    const { fst, visited } = this;
    const visit = ++this.visit;
    let states: number[] = [];
    while (seeds.length > 0) {
      const state = seeds.pop()!;
      if (visited[state] === visit) continue;
      visited[state] = visit;
      const labels = this.labels[state];
      let matters = fst.final[state];
      for (let i = 0; i < labels.length; i++) {
        if (labels[i] === EPSILON) seeds.push(fst.arcs[state][i].to);
        else matters = true;
      }
      if (matters) states.push(state);
    }
    if ((this.members += states.length) > MAX_MEMBERS) throw new TooLarge();
    states = states.length > 16 ? Array.from(new Int32Array(states).sort()) : states.sort((a, b) => a - b);
    const key = states.length === 1 ? states[0] : packed(states);
    let subset = this.known.get(key);
    if (!subset)
      this.known.set(
        key,
        (subset = { id: this.known.size, states, final: states.some((state) => fst.final[state]) }),
      );
    return subset;
  }
}

export function determinize(fst: Fst): Fst {
  const subsets = new Subsets(fst);
  return explore({
    start: subsets.start,
    key: ({ id }) => id,
    isFinal: ({ final }) => final,
    expand(subset, add) {
      for (const { arc, targets } of subsets.moves(subset).values())
        add(arc.input, arc.output, subsets.closure(targets));
    },
  });
}
