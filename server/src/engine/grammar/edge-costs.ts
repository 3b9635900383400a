import type { Marks } from '../fst/machine';
import { cached, recentOnly } from '../lists';
import { price } from '../ot/hierarchy';
import type { Cost } from '../ot/model';

/** A double holds `DIGITS` counts without rounding, if each is below `BASE`. */
const [DIGITS, BASE] = [6, 256];

const recent = recentOnly<EdgeCosts>(8);

/**
 * What edges cost under a series of costs, as lists that add up by place and compare from the left. A packed list
 * writes several counts as the digits of one number, and ends each list with their total.
 */
export class EdgeCosts {
  /** The length of a list. */
  readonly size: number;
  /** While the last number of a sum is below this, none of its digits has carried. */
  readonly limit: number;
  private readonly prices = new WeakMap<Marks, readonly number[]>();

  constructor(
    private readonly costs: readonly Cost[],
    private readonly isPacked: boolean,
  ) {
    this.size = isPacked ? Math.ceil(costs.length / DIGITS) + 1 : costs.length;
    this.limit = isPacked ? BASE : Infinity;
  }

  /** Packed unless there are weights. One series is mostly put to many inputs in a row, so the last few are kept. */
  static of(costs: readonly Cost[]): EdgeCosts {
    if (costs.some(({ weights }) => weights)) return new EdgeCosts(costs, false);
    let key = '';
    for (const { constraints } of costs) key += `${constraints.join()};`;
    return cached(recent, key, () => new EdgeCosts(costs, true));
  }

  priceOf(weight: Marks): readonly number[] {
    return this.prices.get(weight) ?? cached(this.prices, weight, () => this.newPrice(weight));
  }

  private newPrice(weight: Marks): number[] {
    const { costs, size } = this;
    // The fraction makes V8 store every list as doubles, so that the search meets only one kind of array.
    const numbers = new Array<number>(size).fill(0.5).fill(0);
    costs.forEach((cost, i) => {
      const paid = price(cost, weight);
      if (!this.isPacked) return void (numbers[i] = paid);
      const place = Math.floor(i / DIGITS);
      numbers[place] = numbers[place] * BASE + paid;
      numbers[size - 1] += paid;
    });
    return numbers;
  }
}
