import { charge } from '../effort';
import { price } from '../ot/hierarchy';
import type { Cost } from '../ot/model';
import { Refusal } from '../refusal';
import type { Edge, Paths } from './paths';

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
