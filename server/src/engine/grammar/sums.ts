import { range } from '../lists';
import { Refusal } from '../refusal';
import { columnOf, FlatPaths } from './flat-paths';
import { stretchesOf, type Paths } from './paths';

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

  /**
   * Solves in place, so that each state's values take in all the paths from it within the stretch or, if `forward`, those to it.
   * @param width how many values each state has, side by side.
   */
  close(values: Float64Array, width = 1, forward = false): void {
    const { cells, size, first } = this;
    const [down, across] = forward ? [1, size] : [size, 1];
    const eliminate = (i: number, from: number, to: number, isScaled: boolean): void => {
      const own = (first + i) * width;
      for (let j = from; j < to; j++) {
        const factor = cells[i * down + j * across];
        if (factor !== 0) addTimes(values, own, -factor, values, (first + j) * width, width);
      }
      const pivot = cells[i * size + i];
      if (isScaled && pivot !== 1) for (let k = 0; k < width; k++) values[own + k] /= pivot;
    };
    for (let i = 0; i < size; i++) eliminate(i, 0, i, forward);
    for (let i = size - 1; i >= 0; i--) eliminate(i, i + 1, size, !forward);
  }
}

/** Adds a multiple of some numbers to as many others. */
function addTimes(
  sums: Float64Array,
  at: number,
  factor: number,
  terms: Float64Array,
  from: number,
  count: number,
): void {
  for (let k = 0; k < count; k++) sums[at + k] += factor * terms[from + k];
}

/** An edge that has less than this share of all the odds is lost in the rounding of the moments. */
const NEGLIGIBLE = 1e-20;

/** The sums from each state to the end, under some weights. */
interface Backward {
  readonly value: number;
  /** By edge. */
  readonly odds: Float64Array;
  /** By stretch. One of a single state without a loop has none. */
  readonly cycles: readonly (Cycle | undefined)[];
  readonly after: Float64Array;
}

/** Sums over all the paths of a lattice, be they infinitely many. Each method gives nothing where the sum diverges. */
export class PathSum extends FlatPaths {
  /** Each with its states, the range of the edges that leave them, and whether any of those stays within it. */
  private readonly stretches: { first: number; last: number; start: number; stop: number; loops: boolean }[];
  /** By edge: how many spellings it stands for. */
  private readonly counts: Int32Array;
  /** A fit asks for the moments at the weights that it has just tried. */
  private last?: { weights: readonly number[]; found?: Backward };

  constructor(paths: Paths) {
    super(paths);
    const { edges } = paths;
    this.counts = columnOf(edges, ({ spellings }) => spellings.length);
    let stop = 0;
    this.stretches = stretchesOf(paths).map(([first, last]) => {
      if (last - first >= LARGEST_CYCLE)
        throw new Refusal('Gen inserts in too many ways to sum over all its candidates.');
      const start = stop;
      let loops = false;
      for (; edges[stop]?.from <= last; stop++) loops ||= edges[stop].to <= last;
      return { first, last, start, stop, loops };
    });
  }

  at(weights: readonly number[]): number | undefined {
    this.last = { weights: [...weights], found: this.backward(weights) };
    return this.last.found?.value;
  }

  moments(weights: readonly number[]): Moments | undefined {
    const isKnown = this.last?.weights.every((weight, c) => weight === weights[c]);
    const found = isKnown ? this.last!.found : this.backward(weights);
    if (!found) return undefined;
    const { value, odds, cycles, after } = found;
    const { from, to, kinds, end, stretches } = this;
    const size = weights.length;
    const before = this.forward(found);
    // By state and constraint: the sum over the paths to the end, each times its marks; and the marks of the edges into it.
    const [onward, entering] = scratchFor((end + 1) * size);
    const byWeight = new Float64Array(this.weights.length);
    const isEntered = new Uint8Array(end + 1);
    for (let s = stretches.length - 1; s >= 0; s--) {
      const { last, start, stop } = stretches[s];
      let matters = false;
      for (let e = start; e < stop; e++) {
        const share = (before[from[e]] * odds[e]) / after[0];
        if (share * after[to[e]] < NEGLIGIBLE) continue;
        const [own, next] = [from[e] * size, to[e] * size];
        const { marks, violated } = this.weights[kinds[e]];
        for (const c of violated) {
          onward[own + c] += odds[e] * after[to[e]] * marks[c];
          entering[next + c] += share * marks[c];
        }
        if (to[e] > last) addTimes(onward, own, odds[e], onward, next, size);
        byWeight[kinds[e]] += share * after[to[e]];
        isEntered[to[e]] = 1;
        matters = true;
      }
      if (matters) cycles[s]?.close(onward, size);
    }
    // By two constraints: the marks of the one times the later marks of the other, and half of those on the same edge.
    const products = new Float64Array(size * size);
    for (let state = 0; state < end; state++)
      for (let c = 0; isEntered[state] && c < size; c++)
        if (entering[state * size + c] !== 0)
          addTimes(products, c * size, entering[state * size + c], onward, state * size, size);
    this.weights.forEach(({ marks, violated }, k) => {
      if (byWeight[k] === 0) return;
      for (const c of violated)
        for (const d of violated) products[c * size + d] += (byWeight[k] * marks[c] * marks[d]) / 2;
    });
    const mean = range(size).map((c) => onward[c] / after[0]);
    const covariance = mean.map((a, c) =>
      mean.map((b, d) => products[c * size + d] + products[d * size + c] - a * b),
    );
    return { value, mean, covariance };
  }

  /** By state: the sum over the paths to it. */
  private forward({ odds, cycles }: Backward): Float64Array {
    const { from, to } = this;
    const before = new Float64Array(this.end + 1).fill(1, 0, 1);
    this.stretches.forEach(({ last, start, stop }, s) => {
      cycles[s]?.close(before, 1, true);
      for (let e = start; e < stop; e++) if (to[e] > last) before[to[e]] += before[from[e]] * odds[e];
    });
    return before;
  }

  /**
   * Each edge's odds are taken against the best path to the end, so that no weight is large enough to round a sum to 0. Each
   * stretch's sums are then scaled to about 1, so that no input is long enough to make them overflow.
   */
  private backward(weights: readonly number[]): Backward | undefined {
    const { from, to, kinds, counts, end, stretches } = this;
    const prices = new Float64Array(this.weights.map((_, kind) => this.priceOf(kind, weights)));
    const least = new Float64Array(end + 1).fill(Infinity, 0, end);
    const odds = new Float64Array(from.length);
    const after = new Float64Array(end + 1).fill(1, end);
    const cycles = new Array<Cycle | undefined>(stretches.length);
    for (let s = stretches.length - 1; s >= 0; s--) {
      const { first, last, start, stop, loops } = stretches[s];
      for (let sweeps = 0, changed = true; changed; sweeps++) {
        if (sweeps > last - first + 2) return undefined;
        changed = false;
        for (let e = stop - 1; e >= start; e--) {
          const through = prices[kinds[e]] + least[to[e]];
          if (through >= least[from[e]]) continue;
          least[from[e]] = through;
          changed = loops;
        }
      }
      const cycle = (cycles[s] = loops ? new Cycle(first, last - first + 1) : undefined);
      for (let e = start; e < stop; e++) {
        odds[e] = counts[e] * Math.exp(least[from[e]] - least[to[e]] - prices[kinds[e]]);
        if (to[e] <= last) cycle!.add(from[e], to[e], odds[e]);
        else after[from[e]] += odds[e] * after[to[e]];
      }
      if (cycle && !cycle.factor()) return undefined;
      cycle?.close(after);
      const scale = after[first];
      const logScale = Math.log(scale);
      for (let e = start; e < stop; e++) if (to[e] > last) odds[e] /= scale;
      for (let state = first; state <= last; state++) {
        after[state] /= scale;
        least[state] -= logScale;
      }
    }
    return { value: Math.log(after[0]) - least[0], odds, cycles, after };
  }
}

let scratch = new Float64Array(0);

/** Two lists of zeros, in space that all sums share. */
function scratchFor(length: number): [Float64Array, Float64Array] {
  if (scratch.length < 2 * length) scratch = new Float64Array(2 * length);
  scratch.fill(0, 0, 2 * length);
  return [scratch.subarray(0, length), scratch.subarray(length, 2 * length)];
}
