import { sum } from '../lists';
import { columnOf, FlatPaths } from './flat-paths';
import { shortestSpelling, type Edge, type Paths } from './paths';

/** What a symbol costs, so that the shortest of equal paths wins. It is far below any difference that counts as no tie. */
const SYMBOL = 1e-12;

/** Finds a lattice's cheapest path under one draw of the weights after another. No weight may be negative. */
export class CheapestPath extends FlatPaths {
  private readonly edges: readonly Edge[];
  /** By state: its first edge. */
  private readonly starts: Int32Array;
  private readonly lengths: Int32Array;
  private readonly prices: Float64Array;
  /** By state: the least cost of a path to it, and the last edge of that path. */
  private readonly least: Float64Array;
  private readonly via: Int32Array;
  /** The edges of the last path that was found. */
  private last?: number[];

  constructor(paths: Paths) {
    super(paths);
    const { edges, end } = paths;
    this.edges = edges;
    this.starts = new Int32Array(end + 1).fill(edges.length);
    for (let e = edges.length - 1; e >= 0; e--) this.starts[edges[e].from] = e;
    this.lengths = columnOf(edges, (edge) => shortestSpelling(edge).length);
    this.prices = new Float64Array(this.weights.length);
    this.least = new Float64Array(end + 1);
    this.via = new Int32Array(end + 1);
  }

  /** The last winner is seldom far from the next, so its cost rules out most states before their edges are looked at. */
  under(weights: ArrayLike<number>): Edge[] {
    const { from, to, kinds, starts, lengths, prices, least, via, end } = this;
    prices.fill(-1);
    const costOf = (e: number): number => {
      const kind = kinds[e];
      if (prices[kind] < 0) prices[kind] = this.priceOf(kind, weights);
      return prices[kind] + SYMBOL * lengths[e];
    };
    const bound = this.last ? sum(this.last.map(costOf)) * (1 + 1e-9) : Number.MAX_VALUE;
    least.fill(Infinity)[0] = 0;
    for (let state = 0, next = 1; state < end; state = next++) {
      if (least[state] > bound) continue;
      for (let e = starts[state]; e < starts[state + 1]; e++) {
        const cost = least[state] + costOf(e);
        if (cost > bound || cost >= least[to[e]]) continue;
        least[to[e]] = cost;
        via[to[e]] = e;
        // An edge that leads back in a cycle has made the states from there on cheaper.
        next = Math.min(next, to[e]);
      }
    }
    const path: number[] = [];
    for (let state = end; state > 0; state = from[via[state]]) path.push(via[state]);
    this.last = path.reverse();
    return path.map((e) => this.edges[e]);
  }
}
