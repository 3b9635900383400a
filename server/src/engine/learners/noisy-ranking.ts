import { addNoise } from '../gaussian';
import type { Random } from '../random';

/** Ranking values with evaluation noise (Boersma 1997). Drawing a ranking allocates nothing. */
export class NoisyRanking {
  /** The last draw: the values with their noise, and the constraints from the top down. */
  readonly drawn: Float64Array;
  readonly order: Int32Array;

  constructor(
    readonly values: Float64Array,
    private readonly noise: number,
    private readonly random: Random,
  ) {
    this.drawn = new Float64Array(values.length);
    this.order = Int32Array.from(values.keys());
  }

  draw(): Int32Array {
    const { drawn, order } = this;
    // Without noise, equal values are still ranked at random.
    addNoise(drawn, this.values, this.noise || 1e-7, this.random);
    // An insertion sort, since each order is close to the last.
    for (let i = 1; i < order.length; i++) {
      const c = order[i];
      const value = drawn[c];
      let j = i;
      for (; j > 0 && drawn[order[j - 1]] < value; j--) order[j] = order[j - 1];
      order[j] = c;
    }
    return order;
  }
}
