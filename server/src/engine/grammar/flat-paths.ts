import type { Marks } from '../fst/machine';
import { cached } from '../lists';
import type { Edge, Paths } from './paths';
import { Weight } from './weight';

/** Paths in typed arrays, for a search or a sum that is repeated under many weights. */
export class FlatPaths {
  /** The distinct weights of the edges. */
  protected readonly weights: Weight[] = [];
  /** By edge: its two states, and the index of its weight. */
  protected readonly from: Int32Array;
  protected readonly to: Int32Array;
  protected readonly kinds: Int32Array;
  protected readonly end: number;

  constructor({ edges, end }: Paths) {
    const indices = new Map<Marks, number>();
    const indexOf = (marks: Marks): number => this.weights.push(Weight.of(marks)) - 1;
    this.from = columnOf(edges, ({ from }) => from);
    this.to = columnOf(edges, ({ to }) => to);
    this.kinds = columnOf(edges, ({ weight }) => cached(indices, weight, () => indexOf(weight)));
    this.end = end;
  }

  /** What the edges of one kind cost under the constraints' weights. */
  protected priceOf(kind: number, weights: ArrayLike<number>): number {
    const { marks, violated } = this.weights[kind];
    let price = 0;
    for (let i = 0; i < violated.length; i++) price += marks[violated[i]] * weights[violated[i]];
    return price;
  }
}

export const columnOf = (edges: readonly Edge[], valueOf: (edge: Edge) => number): Int32Array =>
  new Int32Array(edges.map(valueOf));
