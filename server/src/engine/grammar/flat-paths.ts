import type { Marks } from '../fst/machine';
import { cached, range } from '../lists';
import type { Edge, Paths } from './paths';

/** Paths in typed arrays, for a search or a sum that is repeated under many weights. */
export class FlatPaths {
  /** The distinct weights of the edges, each with the constraints that it marks. */
  protected readonly weights: { marks: Marks; marked: number[] }[] = [];
  /** By edge: its two states, and the index of its weight. */
  protected readonly from: Int32Array;
  protected readonly to: Int32Array;
  protected readonly kinds: Int32Array;
  protected readonly end: number;

  constructor({ edges, end }: Paths) {
    const indices = new Map<Marks, number>();
    const indexOf = (marks: Marks): number =>
      this.weights.push({ marks, marked: range(marks.length).filter((c) => marks[c] !== 0) }) - 1;
    this.from = columnOf(edges, ({ from }) => from);
    this.to = columnOf(edges, ({ to }) => to);
    this.kinds = columnOf(edges, ({ weight }) => cached(indices, weight, () => indexOf(weight)));
    this.end = end;
  }

  /** What the edges of one kind cost under the constraints' weights. */
  protected priceOf(kind: number, weights: ArrayLike<number>): number {
    const { marks, marked } = this.weights[kind];
    let price = 0;
    for (let i = 0; i < marked.length; i++) price += marks[marked[i]] * weights[marked[i]];
    return price;
  }
}

export const columnOf = (edges: readonly Edge[], valueOf: (edge: Edge) => number): Int32Array =>
  new Int32Array(edges.map(valueOf));
