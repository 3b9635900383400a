import { spend } from '../effort';
import { dot, type Solver } from '../math/linear';
import { minBy, range, uniqueBy } from '../lists';
import { fits, restrictionRows, type Erc } from '../ot/erc';
import type { Restriction } from '../ot/model';
import { isCompatible } from '../ot/rcd';
import { inWholeNumbers } from '../math/rational';

/** θ of `higher` must exceed θ of `lower`, because of a row. */
export interface Inequality {
  readonly higher: number;
  readonly lower: number;
  readonly row: number;
}

/** One way of choosing W's, and the proof that the GLA reaches no vector that fits those choices. */
export interface RefutedCase {
  /** The W that is taken to be the highest, for each row where more than one could be. */
  readonly choices: readonly { readonly row: number; readonly w: number }[];
  /**
   * With these weights the inequalities add up to Σ αᵢ·cᵢ > 0, where no cᵢ is positive. There are none where the
   * choices alone leave no ranking.
   */
  readonly terms: readonly (Inequality & { readonly weight: bigint })[];
  /** The cᵢ, by row. */
  readonly sum: readonly bigint[];
}

export type Reachability =
  /** How often to update on each row to reach a vector that fits. */
  | { readonly reachable: true; readonly updates: readonly number[] }
  | { readonly reachable: false; readonly cases: readonly RefutedCase[] }
  | { readonly reachable: null };

/** What one update on a row adds to a constraint. */
export function stepOf({ w, l }: Erc, c: number): number {
  return w.includes(c) ? 1 : l.includes(c) ? -1 : 0;
}

/**
 * Whether the GLA can reach, from zero, a vector that fits every row (Magri, §19). Its vectors are Σ αᵢ·rowᵢ with
 * α ≥ 0. A fit needs some W of each row above that row's L's, so this searches over W's, with a linear programme
 * for each case. The solver only proposes: every answer is checked in whole numbers. All rows must have an L.
 */
export function reachability(rows: readonly Erc[], size: number, solve: Solver): Reachability {
  const steps = range(size).map((c) => rows.map((row) => stepOf(row, c)));
  const coefficientsOf = ({ higher, lower }: Inequality): number[] =>
    steps[higher].map((step, i) => step - steps[lower][i]);
  const inequalitiesOf = (row: number, w: number): Inequality[] =>
    rows[row].l.map((lower) => ({ higher: w, lower, row }));
  const asRows = (all: readonly Inequality[]): Erc[] =>
    restrictionRows(all.map(({ higher, lower }): Restriction => [higher, lower]));
  const cases: RefutedCase[] = [];

  const refute = (known: readonly Inequality[], choices: RefutedCase['choices']): boolean => {
    const columns = known.map(coefficientsOf);
    const cancelling = rows.map((_, i) => ({
      coefficients: columns.map((column) => -column[i]),
      atLeast: 0,
    }));
    const measured = solve({
      costs: known.map(() => 1),
      floor: 0,
      rows: [...cancelling, { coefficients: known.map(() => 1), atLeast: 1 }],
    });
    const weights = measured ? inWholeNumbers(measured) : [];
    const sum = rows.map((_, i) =>
      weights.reduce((total, weight, j) => total + weight * BigInt(columns[j][i]), 0n),
    );
    if (!weights.some((weight) => weight > 0n) || sum.some((coefficient) => coefficient > 0n)) return false;
    cases.push({
      choices,
      sum,
      terms: known
        .map((inequality, j) => ({ ...inequality, weight: weights[j] }))
        .filter(({ weight }) => weight > 0n),
    });
    return true;
  };

  /** The updates that fit; `true` once every case below is refuted; `false` if that is left open. */
  const search = (
    given: readonly Inequality[],
    undecided: readonly number[],
    choices: RefutedCase['choices'],
  ): number[] | boolean => {
    let [known, open] = [given, undecided];
    let viable = new Map<number, number[]>();
    for (let settled = false; !settled;) {
      const context = [...rows, ...asRows(known)];
      if (!spend(open.length * context.length * size)) return false;
      viable = new Map(
        open.map((row) => [
          row,
          rows[row].w.filter((w) => isCompatible([...context, ...asRows(inequalitiesOf(row, w))], size)),
        ]),
      );
      if (open.some((row) => viable.get(row)!.length === 0))
        return cases.push({ choices, terms: [], sum: [] }) > 0;
      const forced = open.filter((row) => viable.get(row)!.length === 1);
      known = uniqueBy(
        [...known, ...forced.flatMap((row) => inequalitiesOf(row, viable.get(row)![0]))],
        ({ higher, lower }) => higher * size + lower,
      );
      open = open.filter((row) => !forced.includes(row));
      settled = forced.length === 0;
    }
    spend(20_000);
    const alpha = solve({
      costs: rows.map(() => 1),
      floor: 0,
      rows: known.map((each) => ({ coefficients: coefficientsOf(each), atLeast: 1 })),
    });
    if (!alpha) return refute(known, choices);
    // Scaled by more than the rounding can take away, a margin of 1 stays a margin in whole numbers.
    const wholes = [1, 2, 6, 2 * rows.length + 2].map((scale) =>
      alpha.map((count) => Math.round(scale * count)),
    );
    const misfits = (counts: number[]): number[] => {
      const values = steps.map((step) => dot(step, counts));
      return range(rows.length).filter((row) => !fits(rows[row], values));
    };
    const fitting = wholes.find((counts) => misfits(counts).length === 0);
    if (fitting) return fitting;
    const row = minBy(
      misfits(wholes.at(-1)!).filter((each) => open.includes(each)),
      (each) => viable.get(each)!.length,
    );
    if (row === undefined) return false;
    let refuted = true;
    for (const w of viable.get(row)!) {
      const result = search(
        [...known, ...inequalitiesOf(row, w)],
        open.filter((other) => other !== row),
        [...choices, { row, w }],
      );
      if (typeof result !== 'boolean') return result;
      refuted &&= result;
    }
    return refuted;
  };

  const result = rows.length === 0 ? [] : search([], range(rows.length), []);
  return result === false
    ? { reachable: null }
    : result === true
      ? { reachable: false, cases }
      : { reachable: true, updates: result };
}
