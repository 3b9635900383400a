import { charge } from '../effort';
import { arc, EPSILON, MAX_ARCS, TooLarge, type Arc, type Fst, type Marks } from '../fst/machine';
import { cached, groupBy, minBy } from '../lists';
import { END, VISIT, type Graph, type Spellings } from './graph';

export interface Edge {
  readonly from: number;
  readonly to: number;
  readonly weight: Marks;
  readonly spellings: Spellings;
}

/**
 * A graph written out, with every edge on a path from state 0 to the state `end`. The edges are sorted by their
 * sources, and point forward except within a cycle.
 */
export interface Paths {
  readonly edges: readonly Edge[];
  readonly end: number;
  readonly cyclic: boolean;
}

/** Nothing if the graph has more edges than the limit. */
export function pathsWithin(graph: Graph, limit: number): Paths | undefined {
  const numbers = new Map([[0, 0]]);
  const leaving: { from: number; to: number; weight: Marks; spellings: Spellings }[][] = [];
  let count = 0;
  for (const [state, from] of numbers) {
    const own: (typeof leaving)[number] = (leaving[from] = []);
    if (state === END) continue;
    graph(state, (next, weight, spellings) => {
      let to = numbers.get(next);
      if (to === undefined) numbers.set(next, (to = numbers.size));
      own.push({ from, to, weight, spellings });
    });
    charge(2 * VISIT * own.length);
    if ((count += own.length) > limit) return undefined;
  }
  const end = numbers.get(END);
  if (end === undefined) return { edges: [], end: 1, cyclic: false };

  // Components come last first, so whether one leads to the end is known from those before it.
  const isLive = new Uint8Array(leaving.length);
  const live = componentsOf(leaving).filter((states) => {
    const leadsOn = states.some((state) => state === end || leaving[state].some(({ to }) => isLive[to]));
    for (const state of states) isLive[state] = Number(leadsOn);
    return leadsOn;
  });
  const order = live.reverse().flat();
  const places = new Int32Array(leaving.length);
  order.forEach((state, place) => (places[state] = place));
  const edges: Edge[] = [];
  let cyclic = false;
  for (const state of order) {
    for (const edge of leaving[state]) {
      if (!isLive[edge.to]) continue;
      edges.push(edge);
      edge.from = places[state];
      edge.to = places[edge.to];
      cyclic ||= edge.to <= edge.from;
    }
  }
  return { edges, end: places[end], cyclic };
}

export function pathsOf(graph: Graph): Paths {
  const paths = pathsWithin(graph, MAX_ARCS);
  if (!paths) throw new TooLarge();
  return paths;
}

/** The sets of states that lead to each other (Tarjan 1972). Each comes after all that it leads to. */
function componentsOf(leaving: readonly (readonly { readonly to: number }[])[]): number[][] {
  const components: number[][] = [];
  const [place, lowest, tried] = [0, 0, 0].map(() => new Int32Array(leaving.length));
  const open: number[] = [];
  const enter = (state: number): number => ((place[state] = lowest[state] = open.push(state)), state);
  for (const stack = [enter(0)]; stack.length > 0;) {
    const state = stack[stack.length - 1];
    const { to } = leaving[state][tried[state]] ?? {};
    if (to !== undefined && place[to] === 0) stack.push(enter(to));
    else if (to !== undefined) {
      lowest[state] = Math.min(lowest[state], lowest[to]);
      tried[state]++;
    } else if (lowest[stack.pop()!] === place[state]) {
      components.push(open.splice(place[state] - 1));
      for (const done of components.at(-1)!) lowest[done] = leaving.length + 1;
    }
  }
  return components;
}

const indices = new WeakMap<Paths, Map<number, Edge[]>>();

export function edgesBySource(paths: Paths): ReadonlyMap<number, readonly Edge[]> {
  return cached(indices, paths, () => groupBy(paths.edges, ({ from }) => from));
}

export function graphOf(paths: Paths): Graph {
  let leaving: ReadonlyMap<number, readonly Edge[]> | undefined;
  return (state, visit) => {
    leaving ??= edgesBySource(paths);
    for (const { to, weight, spellings } of leaving.get(state) ?? [])
      visit(to === paths.end ? END : to, weight, spellings);
  };
}

/** The candidates without their marks. */
export function acceptorOf({ edges, end }: Paths): Fst {
  const numbers = new Map([[0, 0]]);
  const arcs: Arc[][] = [[]];
  const fresh = (): number => arcs.push([]) - 1;
  for (const { from, to, spellings } of edges) {
    for (const symbols of spellings) {
      let at = cached(numbers, from, fresh);
      (symbols.length > 0 ? symbols : [EPSILON]).forEach((symbol, i, all) => {
        const next = i + 1 < all.length ? fresh() : cached(numbers, to, fresh);
        arcs[at].push(arc(symbol, symbol, next));
        at = next;
      });
    }
  }
  return { arcs, final: arcs.map((_, state) => state === numbers.get(end)) };
}

export const shortestSpelling = ({ spellings }: Edge): readonly string[] =>
  spellings.length === 1 ? spellings[0] : minBy(spellings, ({ length }) => length)!;

/** One of the paths with the fewest symbols. */
export function somePath({ edges, end, cyclic }: Paths): readonly Edge[] {
  if (!cyclic && edges.every(({ from }, i) => i === 0 || from !== edges[i - 1].from)) return edges;
  const best = new Map<number, { length: number; via?: Edge }>([[0, { length: 0 }]]);
  for (let changed = true; changed;) {
    changed = false;
    for (const via of edges) {
      const length = (best.get(via.from)?.length ?? Infinity) + shortestSpelling(via).length;
      if (length >= (best.get(via.to)?.length ?? Infinity)) continue;
      best.set(via.to, { length, via });
      changed = cyclic;
    }
  }
  const path: Edge[] = [];
  for (let edge = best.get(end)?.via; edge; edge = best.get(edge.from)!.via) path.push(edge);
  return path.reverse();
}

/** The states before the end in stretches, such that no edge leads back from one stretch to another. */
export function stretchesOf({ edges }: Paths): [first: number, last: number][] {
  const stretches: [number, number][] = [];
  for (const { from, to } of edges) {
    if (stretches.at(-1)?.[1] !== from) stretches.push([from, from]);
    while (to < stretches.at(-1)![0]) {
      stretches.pop();
      stretches.at(-1)![1] = from;
    }
  }
  return stretches;
}
