import { highest, type Erc } from '../ot/erc';
import { strataOf, type Hierarchy } from '../ot/hierarchy';
import type { Restriction } from '../ot/model';
import { decimalOf, lcm, toNumber } from '../math/rational';
import type { Rule } from './rules';

/** Ranking values as whole multiples of one small fraction, so that no tie depends on rounding. */
export type ExactValues = bigint[];

/** The exact arithmetic of one update rule on one set of rows. */
export class Updater {
  /** The value 1. */
  private readonly unit: bigint;

  constructor(
    readonly rule: Rule,
    rows: readonly Erc[],
    private readonly start: readonly number[],
    private readonly restrictions: readonly Restriction[],
  ) {
    const widths = [...new Set(rows.map(({ w }) => w.length))].filter((w) => w > 0);
    this.unit = lcm([
      ...start.map((value) => decimalOf(value)[1]),
      ...widths.map((w) => rule.promotion?.(1n, BigInt(w))[1] ?? 1n),
    ]);
  }

  initial(): ExactValues {
    const vector = this.start
      .map(decimalOf)
      .map(([numerator, denominator]) => (numerator * this.unit) / denominator);
    this.restrict(vector);
    return vector;
  }

  /** One update, in place, on a row that the vector does not fit. */
  update(vector: ExactValues, { w, l }: Erc): void {
    const { demotes, fall, promotion } = this.rule;
    const top = w.length > 0 ? vector[highest(w, vector)] : undefined;
    let undominated = 0;
    for (const c of l) {
      if (top === undefined || vector[c] >= top) undominated++;
      else if (demotes === 'undominated') continue;
      vector[c] = (fall === 'below-w' ? (top ?? vector[c]) : vector[c]) - this.unit;
    }
    if (promotion && w.length > 0) {
      const [numerator, denominator] = promotion(BigInt(undominated), BigInt(w.length));
      const gain = (numerator * this.unit) / denominator;
      for (const c of w) vector[c] += gain;
    }
    this.restrict(vector);
  }

  numbers(vector: ExactValues): number[] {
    return vector.map((value) => toNumber([value, this.unit]));
  }

  hierarchy(vector: ExactValues): Hierarchy {
    return { reading: 'any-order', strata: strataOf(vector), values: this.numbers(vector) };
  }

  private restrict(vector: ExactValues): void {
    for (const [higher, lower] of this.restrictions) {
      if (vector[lower] >= vector[higher]) vector[lower] = vector[higher] - this.unit;
    }
  }
}
