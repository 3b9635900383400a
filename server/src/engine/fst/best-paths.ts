import { Refusal } from '../refusal';
import { EPSILON, explore, type Fst, type Weight } from './machine';
import { topologicalOrder } from './order';

export interface Edge {
  readonly id: number;
  readonly from: number;
  readonly to: number;
  readonly symbol: string;
  readonly weight: Weight;
}

/**
 * The paths of a weighted acceptor as a flat list of edges, sorted so that they point forward where they can.
 * Every edge lies on a path from state 0 to the state `end`.
 */
export interface Paths {
  readonly edges: readonly Edge[];
  readonly end: number;
  readonly cyclic: boolean;
}

/** The output side of a trimmed machine, with every weight as long as `zero`. */
export function pathsOf(fst: Fst, zero: Weight): Paths {
  const { order, cyclic } = topologicalOrder(fst);
  const end = fst.arcs.length;
  const edges: Edge[] = [];
  for (const from of order) {
    for (const { to, output, weight } of fst.arcs[from]) {
      edges.push({ id: edges.length, from, to, symbol: output, weight: weight ?? zero });
    }
    if (fst.final[from]) edges.push({ id: edges.length, from, to: end, symbol: EPSILON, weight: zero });
  }
  return { edges, end, cyclic };
}

export function acceptorOf({ edges, end }: Paths): Fst {
  const leaving = Array.from({ length: end + 1 }, (): Edge[] => []);
  for (const edge of edges) leaving[edge.from].push(edge);
  return explore({
    start: 0,
    isFinal: (state) => state === end,
    expand: (state, add) =>
      leaving[state].forEach(({ symbol, to, weight }) => add(symbol, symbol, to, weight)),
  });
}

// Scratch space by state, shared between calls: a search makes thousands of them on ever fewer edges.
let distance = new Float64Array(0);
let leadsToEnd = new Uint8Array(0);

/**
 * All the paths of least cost (Bellman–Ford, in one sweep where there is no cycle); `paths` itself if all tie.
 * Applied once per stratum, it finds the best paths under lexicographic weights.
 */
export function bestPaths(paths: Paths, cost: (weight: Weight) => number): Paths {
  const { edges, end, cyclic } = paths;
  if (distance.length <= end)
    [distance, leadsToEnd] = [new Float64Array(2 * end + 1), new Uint8Array(2 * end + 1)];
  for (const { to } of edges) {
    distance[to] = Infinity;
    leadsToEnd[to] = 0;
  }
  distance[0] = leadsToEnd[0] = 0;
  leadsToEnd[end] = 1;

  for (let sweeps = 0, changed = true; changed; sweeps++) {
    if (sweeps > end + 1)
      throw new Refusal('No candidate is best: a negative weight rewards ever longer ones.');
    changed = false;
    for (const { from, to, weight } of edges) {
      const through = distance[from] + cost(weight);
      if (through < distance[to]) {
        distance[to] = through;
        changed = cyclic;
      }
    }
  }
  const tight = edges.filter(({ from, to, weight }) => distance[from] + cost(weight) === distance[to]);
  if (tight.length === edges.length) return paths;

  for (let changed = true; changed;) {
    changed = false;
    for (let i = tight.length - 1; i >= 0; i--) {
      const { from, to } = tight[i];
      if (leadsToEnd[to] && !leadsToEnd[from]) {
        leadsToEnd[from] = 1;
        changed = cyclic;
      }
    }
  }
  return { edges: tight.filter(({ to }) => leadsToEnd[to]), end, cyclic };
}

/** One of the paths with the fewest edges. */
export function somePath({ edges, end }: Paths): Edge[] {
  const arrival = new Map<number, Edge | undefined>([[0, undefined]]);
  for (let known = 0; !arrival.has(end) && known < arrival.size;) {
    known = arrival.size;
    for (const edge of edges) if (arrival.has(edge.from) && !arrival.has(edge.to)) arrival.set(edge.to, edge);
  }
  const path: Edge[] = [];
  for (let edge = arrival.get(end); edge; edge = arrival.get(edge.from)) path.push(edge);
  return path.reverse();
}
