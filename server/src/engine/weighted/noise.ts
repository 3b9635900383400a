import { addNoise } from '../math/gaussian';
import { Lattice } from '../grammar/lattice';
import { range } from '../lists';
import { weighted } from '../ot/hierarchy';
import type { Candidate, Candidates } from '../ot/model';
import type { Random } from '../math/random';

/** Harmonies this close are a tie, whatever the rounding of the weights. */
export const TIE_TOLERANCE = 1e-9;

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

/** Weights with evaluation noise. A draw below zero counts as zero, so no violation is ever a reward. */
export class NoisyWeights {
  readonly drawn: Float64Array;
  private readonly all: readonly number[];

  constructor(
    readonly weights: Float64Array,
    private readonly noise: number,
    private readonly random: Random,
  ) {
    this.drawn = new Float64Array(weights.length);
    this.all = range(weights.length);
  }

  draw(): void {
    const { drawn } = this;
    if (this.noise > 0) addNoise(drawn, this.weights, this.all, this.noise, this.random);
    else drawn.set(this.weights);
    for (let c = 0; c < drawn.length; c++) if (drawn[c] < 0) drawn[c] = 0;
  }

  cost({ violations }: Candidate): number {
    let cost = 0;
    for (let c = 0; c < violations.length; c++) cost += this.drawn[c] * violations[c];
    return cost;
  }

  best(candidates: Candidates): Candidate {
    return candidates instanceof Lattice
      ? candidates.bestUnder(this.drawn)
      : candidates.best([weighted(this.drawn)]).example();
  }

  /** The index of a best candidate under the last draw, at random among equals. */
  winner(candidates: readonly Candidate[]): number {
    let [best, least, equals] = [0, Infinity, 0];
    for (let i = 0; i < candidates.length; i++) {
      const cost = this.cost(candidates[i]);
      if (cost < least - TIE_TOLERANCE) [best, least, equals] = [i, cost, 1];
      else if (cost < least + TIE_TOLERANCE && this.random.below(++equals) === 0) best = i;
    }
    return best;
  }
}
