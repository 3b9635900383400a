import type { Marks } from '../fst/machine';
import { dot } from '../math/linear';
import { cached } from '../lists';
import { Refusal } from '../refusal';
import { stretchesOf, type Edge, type Paths } from './paths';

/** The most states in one cycle. Summing round it takes time that grows with their cube. */
const LARGEST_CYCLE = 1000;

/** ln Σ exp(harmony) over some candidates, with the mean and the covariance of their marks under those odds. */
export interface Moments {
  readonly value: number;
  readonly mean: readonly number[];
  readonly covariance: readonly (readonly number[])[];
}

/** The LU factors of the matrix 1 − A, where A holds the odds of the edges within one stretch of states. */
class Cycle {
  private readonly cells: Float64Array;

  constructor(
    private readonly first: number,
    private readonly size: number,
  ) {
    this.cells = new Float64Array(size * size);
    for (let i = 0; i < size; i++) this.cells[i * size + i] = 1;
  }

  add(from: number, to: number, odds: number): void {
    this.cells[(from - this.first) * this.size + to - this.first] -= odds;
  }

  /** Factors the matrix, and says whether the sum over its cycles is finite. That is so if and only if every pivot is positive. */
  factor(): boolean {
    const { cells, size } = this;
    for (let k = 0; k < size; k++) {
      if (!(cells[k * size + k] > 1e-12)) return false;
      for (let i = k + 1; i < size; i++) {
        const factor = (cells[i * size + k] /= cells[k * size + k]);
        for (let j = k + 1; factor !== 0 && j < size; j++)
          cells[i * size + j] -= factor * cells[k * size + j];
      }
    }
    return true;
  }

  /** Solves in place, so that each state's value takes in all the paths from it within the stretch or, if `forward`, those to it. */
  close(values: Float64Array, forward = false): void {
    const { cells, size, first } = this;
    const [down, across] = forward ? [1, size] : [size, 1];
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) values[first + i] -= cells[i * down + j * across] * values[first + j];
      if (forward) values[first + i] /= cells[i * size + i];
    }
    for (let i = size - 1; i >= 0; i--) {
      for (let j = i + 1; j < size; j++)
        values[first + i] -= cells[i * down + j * across] * values[first + j];
      if (!forward) values[first + i] /= cells[i * size + i];
    }
  }
}

/** Sums over all the paths of a lattice, be they infinitely many. Each method gives nothing where the sum diverges. */
export class PathSum {
  /** Each with its states, and the range of the edges that leave them. */
  private readonly stretches: { first: number; last: number; start: number; stop: number }[];
  /** The distinct weights, and for each edge the index of its own. */
  private readonly weights: Marks[] = [];
  private readonly kinds: readonly number[];

  constructor(private readonly paths: Paths) {
    const indices = new Map<Marks, number>();
    this.kinds = paths.edges.map(({ weight }) =>
      cached(indices, weight, () => this.weights.push(weight) - 1),
    );
    let stop = 0;
    this.stretches = stretchesOf(paths).map(([first, last]) => {
      if (last - first >= LARGEST_CYCLE)
        throw new Refusal('Gen inserts in too many ways to sum over all its candidates.');
      const start = stop;
      while (paths.edges[stop]?.from <= last) stop++;
      return { first, last, start, stop };
    });
  }

  at(weights: readonly number[]): number | undefined {
    return this.backward(weights)?.value;
  }

  moments(weights: readonly number[]): Moments | undefined {
    const found = this.backward(weights);
    if (!found) return undefined;
    const { value, odds, cycles, after } = found;
    const { edges, end } = this.paths;
    const before = new Float64Array(end + 1).fill(1, 0, 1);
    this.stretches.forEach(({ last, start, stop }, s) => {
      cycles[s].close(before, true);
      for (let e = start; e < stop; e++)
        if (edges[e].to > last) before[edges[e].to] += before[edges[e].from] * odds[e];
    });
    // By constraint and state: the sum over the paths to the end, each times its marks.
    const marksAfter = weights.map((_, c) =>
      this.gathered(odds, cycles, ({ weight, to }) => weight[c] * after[to]),
    );
    const mean = marksAfter.map((own) => own[0] / after[0]);
    const covariance = mean.map((a) => mean.map((b) => -a * b));
    // Edges are many, so their shares are first added up by weight, and their marks by the state that they enter.
    const byWeight = new Float64Array(this.weights.length);
    const entering = weights.map(() => new Float64Array(end + 1));
    edges.forEach(({ from, to, weight }, e) => {
      const share = (before[from] * odds[e]) / after[0];
      byWeight[this.kinds[e]] += share * after[to];
      for (let c = 0; c < weight.length; c++) if (weight[c] !== 0) entering[c][to] += share * weight[c];
    });
    entering.forEach((own, c) =>
      marksAfter.forEach((onward, d) => {
        let later = 0;
        for (let state = 0; state <= end; state++) later += own[state] * onward[state];
        this.weights.forEach((weight, k) => (covariance[c][d] += byWeight[k] * weight[c] * weight[d]));
        covariance[c][d] += later;
        covariance[d][c] += later;
      }),
    );
    return { value, mean, covariance };
  }

  /**
   * Each edge's odds are taken against the best path to the end, so that no weight is large enough to round a sum to 0. Each
   * stretch's sums are then scaled to about 1, so that no input is long enough to make them overflow.
   */
  private backward(
    weights: readonly number[],
  ): { value: number; odds: Float64Array; cycles: Cycle[]; after: Float64Array } | undefined {
    const { edges, end } = this.paths;
    const prices = this.weights.map((weight) => dot(weight, weights));
    const costs = new Float64Array(edges.length);
    this.kinds.forEach((kind, e) => (costs[e] = prices[kind]));
    const least = new Float64Array(end + 1).fill(Infinity, 0, end);
    const odds = new Float64Array(edges.length);
    const after = new Float64Array(end + 1).fill(1, end);
    const cycles: Cycle[] = [];
    for (const { first, last, start, stop } of this.stretches.toReversed()) {
      for (let sweeps = 0, changed = true; changed; sweeps++) {
        if (sweeps > last - first + 2) return undefined;
        changed = false;
        for (let e = stop - 1; e >= start; e--) {
          const { from, to } = edges[e];
          if (costs[e] + least[to] < least[from]) [least[from], changed] = [costs[e] + least[to], true];
        }
      }
      const cycle = new Cycle(first, last - first + 1);
      for (let e = start; e < stop; e++) {
        const { from, to, spellings } = edges[e];
        odds[e] = spellings.length * Math.exp(least[from] - least[to] - costs[e]);
        if (to <= last) cycle.add(from, to, odds[e]);
        else after[from] += odds[e] * after[to];
      }
      if (!cycle.factor()) return undefined;
      cycles.push(cycle);
      cycle.close(after);
      const scale = after[first];
      for (let e = start; e < stop; e++) if (edges[e].to > last) odds[e] /= scale;
      for (let state = first; state <= last; state++) {
        after[state] /= scale;
        least[state] -= Math.log(scale);
      }
    }
    return { value: Math.log(after[0]) - least[0], odds, cycles: cycles.reverse(), after };
  }

  /** Fills in, from the end back, each state's sum over its edges of their own share and all that lies beyond them. */
  private gathered(odds: Float64Array, cycles: readonly Cycle[], own: (edge: Edge) => number): Float64Array {
    const { edges, end } = this.paths;
    const sums = new Float64Array(end + 1);
    for (let s = cycles.length - 1; s >= 0; s--) {
      const { last, start, stop } = this.stretches[s];
      for (let e = start; e < stop; e++)
        sums[edges[e].from] += odds[e] * (own(edges[e]) + (edges[e].to > last ? sums[edges[e].to] : 0));
      cycles[s].close(sums);
    }
    return sums;
  }
}
