import type { Marks } from '../fst/machine';
import { cached } from '../lists';

const weights = new WeakMap<Marks, Weight>();

/** The marks on an edge. Many edges share one weight, so a search notes here what it costs, and prices it only once. */
export class Weight {
  /** The constraints on which it has marks. */
  readonly violated: readonly number[];
  /** The number of the `EdgeCosts` that the next two belong to. */
  pricedBy = 0;
  /** The highest tier in which it costs anything. */
  tier = 0;
  /** Where its price stands among those that have been worked out, or −1. */
  priceAt = -1;

  private constructor(readonly marks: Marks) {
    const violated: number[] = [];
    for (let c = 0; c < marks.length; c++) if (marks[c] !== 0) violated.push(c);
    this.violated = violated.slice();
  }

  /** One list of marks always gives the same weight. */
  static of(marks: Marks): Weight {
    return weights.get(marks) ?? cached(weights, marks, () => new Weight(marks));
  }
}
