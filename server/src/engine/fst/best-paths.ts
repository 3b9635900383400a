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

// Scratch space, shared between calls: a search makes thousands of them on ever fewer edges.
let distance = new Float64Array(0);
let leadsToEnd = new Uint8Array(0);
let arrival = new Float64Array(0);

/**
 * All the paths of least cost (Bellman–Ford, in one sweep where there is no cycle); `paths` itself if all tie.
 * Applied once per stratum, it finds the best paths under lexicographic weights.
 */
export function bestPaths(paths: Paths, cost: (weight: Weight) => number): Paths {
  const { edges, end, cyclic } = paths;
  const count = edges.length;
  if (distance.length <= end)
    [distance, leadsToEnd] = [new Float64Array(2 * end + 1), new Uint8Array(2 * end + 1)];
  if (arrival.length < count) arrival = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) distance[edges[i].to] = Infinity;
  distance[0] = 0;

  let allTie = true;
  for (let sweeps = 0, changed = true; changed; sweeps++) {
    if (sweeps > end + 1)
      throw new Refusal('No candidate is best: a negative weight rewards ever longer ones.');
    changed = false;
    allTie = true;
    for (let i = 0; i < count; i++) {
      const { from, to, weight } = edges[i];
      const through = (arrival[i] = distance[from] + cost(weight));
      if (through === distance[to]) continue;
      if (distance[to] < Infinity) allTie = false;
      if (through < distance[to]) {
        distance[to] = through;
        changed = cyclic;
      }
    }
  }
  if (allTie) return paths;

  for (let i = 0; i < count; i++) leadsToEnd[edges[i].from] = 0;
  leadsToEnd[end] = 1;
  for (;;) {
    const kept: Edge[] = [];
    let changed = false;
    for (let i = count - 1; i >= 0; i--) {
      const edge = edges[i];
      if (!leadsToEnd[edge.to] || arrival[i] !== distance[edge.to]) continue;
      if (!leadsToEnd[edge.from]) changed = cyclic;
      leadsToEnd[edge.from] = 1;
      kept.push(edge);
    }
    if (!changed) return { edges: kept.reverse(), end, cyclic };
  }
}

/** One of the paths with the fewest edges. */
export function somePath({ edges, end }: Paths): Edge[] {
  const via = new Map<number, Edge | undefined>([[0, undefined]]);
  for (let known = 0; !via.has(end) && known < via.size;) {
    known = via.size;
    for (const edge of edges) if (via.has(edge.from) && !via.has(edge.to)) via.set(edge.to, edge);
  }
  const path: Edge[] = [];
  for (let edge = via.get(end); edge; edge = via.get(edge.from)) path.push(edge);
  return path.reverse();
}
