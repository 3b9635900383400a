import { addNoise } from '../gaussian';
import type { Random } from '../random';

/** Ranking values with evaluation noise (Boersma 1997). A draw allocates nothing. */
export class NoisyRanking {
  /** The last draw: the values with their noise. */
  readonly drawn: Float64Array;

  constructor(
    readonly values: Float64Array,
    private readonly noise: number,
    private readonly random: Random,
  ) {
    this.drawn = new Float64Array(values.length);
  }

  /** Draws anew for some constraints. The noise of one that tells no candidates apart would change nothing. */
  draw(constraints: readonly number[]): void {
    // Without noise, equal values are still ranked at random.
    addNoise(this.drawn, this.values, constraints, this.noise || 1e-7, this.random);
  }
}
