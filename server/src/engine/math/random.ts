import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

/** Seeded draws that are the same on every machine. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds start in neighbouring states; these draws let them part.
    for (let i = 0; i < 32; i++) this.generator.next();
  }

  /** A signed 32-bit integer. */
  bits(): number {
    return this.generator.next();
  }

  /** In [0, 1). */
  uniform(): number {
    return (this.bits() >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** Shuffles in place, and returns the same array. */
  shuffle<T>(items: T[]): T[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }

  /** A function that draws an index with a chance in proportion to its weight. */
  sampler(weights: readonly number[]): () => number {
    if (weights.every((weight) => weight === weights[0])) return () => this.below(weights.length);
    let total = 0;
    const ends = Float64Array.from(weights, (weight) => (total += weight));
    return () => {
      const point = this.uniform() * total;
      let low = 0;
      for (let high = ends.length - 1; low < high;) {
        const middle = (low + high) >> 1;
        if (ends[middle] > point) high = middle;
        else low = middle + 1;
      }
      return low;
    };
  }
}
