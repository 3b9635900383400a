import TinyQueue from 'tinyqueue';
import { charge } from '../effort';
import { MAX_ARCS, TooLarge, type Marks } from '../fst/machine';
import { cached } from '../lists';
import { price } from '../ot/hierarchy';
import type { Cost } from '../ot/model';
import { Refusal } from '../refusal';
import { END, VISIT, type Graph, type Spellings } from './graph';
import { pathsOf, type Edge, type Paths } from './paths';
import { EdgeCosts } from './edge-costs';

// Scratch space, shared between calls: a search makes thousands of them on ever fewer edges.
let distance = new Float64Array(0);
let leadsToEnd = new Uint8Array(0);
let arrival = new Float64Array(0);

/**
 * All the paths of least cost (Bellman–Ford, in one sweep where there is no cycle); `paths` itself if all tie.
 * Applied once per stratum, it finds the best paths under lexicographic weights.
 */
export function bestPaths(paths: Paths, cost: Cost): Paths {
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
    charge(count);
    changed = false;
    allTie = true;
    for (let i = 0; i < count; i++) {
      const { from, to, weight } = edges[i];
      const through = (arrival[i] = distance[from] + price(cost, weight));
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

/** An edge into a state. */
interface Arrival {
  readonly from: Reached;
  readonly weight: Marks;
  readonly spellings: Spellings;
  /** An equally cheap edge into the same state, which was found earlier. */
  readonly earlier: Arrival | undefined;
}

/** A state, with the least costs of reaching it that are known so far, and the last edge found that does so. */
interface Reached {
  readonly state: number;
  /** Where its costs begin in `paid`. */
  readonly at: number;
  last: Arrival | undefined;
}

// Scratch space: the costs of all that one search has reached.
let paid = new Float64Array(1024);

/**
 * All the best paths under a series of costs, none of them negative, in a graph that is never written out (Dijkstra 1959).
 * It visits only the states that are cheaper to reach than the end.
 */
export function bestFirst(graph: Graph, costs: readonly Cost[]): Paths {
  return cheapest(graph, EdgeCosts.of(costs)) ?? cheapest(graph, new EdgeCosts(costs, false))!;
}

/** The search itself. It gives nothing if packed costs overflow. */
function cheapest(graph: Graph, edgeCosts: EdgeCosts): Paths | undefined {
  const { size, limit } = edgeCosts;
  const compare = (a: number, b: number): number => {
    for (let i = 0; i < size; i++) if (paid[a + i] !== paid[b + i]) return paid[a + i] < paid[b + i] ? -1 : 1;
    return 0;
  };
  paid.fill(0, 0, size);
  let from: Reached = { state: 0, at: 0, last: undefined };
  let end: Reached | undefined;
  const best = new Map([[0, from]]);
  const queue = new TinyQueue<Reached>([], (a, b) => compare(a.at, b.at));
  let free = size;
  let work = 0;
  let overflows = false;
  const visit = (state: number, weight: Marks, spellings: Spellings): void => {
    if (++work > MAX_ARCS) throw new TooLarge();
    if (paid.length < free + size) paid = grown(paid, 2 * (free + size));
    const own = edgeCosts.priceOf(weight);
    for (let i = 0; i < size; i++) paid[free + i] = paid[from.at + i] + own[i];
    if (paid[free + size - 1] >= limit) overflows = true;
    const known = best.get(state);
    const order = known ? compare(free, known.at) : -1;
    if (order === 0) known!.last = { from, weight, spellings, earlier: known!.last };
    if (order >= 0) return;
    const reached = { state, at: free, last: { from, weight, spellings, earlier: undefined } };
    free += size;
    best.set(state, reached);
    if (state === END) end = reached;
    else queue.push(reached);
  };
  for (let next: Reached | undefined = from; next; next = queue.pop()) {
    if (end && compare(end.at, next.at) < 0) break;
    if (best.get(next.state) === next) graph((from = next).state, visit);
    if (overflows) break;
  }
  charge(VISIT * work);
  if (overflows) return undefined;
  return pathsTo(end);
}

function grown(numbers: Float64Array, length: number): Float64Array<ArrayBuffer> {
  const larger = new Float64Array(length);
  larger.set(numbers);
  return larger;
}

function pathsTo(end: Reached | undefined): Paths {
  const leaving = new Map<number, [number, Arrival][]>();
  const onBestPath = new Set(end ? [end] : []);
  for (const { state, last } of onBestPath) {
    const arrivals: Arrival[] = [];
    for (let each = last; each; each = each.earlier) arrivals.push(each);
    for (const each of arrivals.reverse()) {
      cached(leaving, each.from.state, () => []).push([state, each]);
      onBestPath.add(each.from);
    }
  }
  return pathsOf((state, add) =>
    leaving.get(state)?.forEach(([to, { weight, spellings }]) => add(to, weight, spellings)),
  );
}
