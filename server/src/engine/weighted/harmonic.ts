import { dot, type LinearProgram, type Solver } from '../math/linear';
import { range, minimalSubset } from '../lists';
import type { Restriction, Violations } from '../ot/model';
import { Refusal } from '../refusal';

/** How many more marks a loser has than its winner, by constraint. Weights must make their sum at least 1. */
export interface Margin {
  readonly difference: readonly number[];
}

export function differenceOf(winner: Violations, loser: Violations): number[] {
  return loser.map((marks, c) => marks - winner[c]);
}

/** Past this, a sum of weights no longer tells a margin of 1 for sure. */
export const MOST_WEIGHT = 1e12;

const SLACK = 1e-7;
const ROWS_PER_ROUND = 50;

/** Harmonic Grammar by linear programming (Potts and others 2010). */
export class WeightSolver {
  private readonly ordering: LinearProgram['rows'];

  constructor(
    private readonly size: number,
    restrictions: readonly Restriction[],
    private readonly solve: Solver,
  ) {
    this.ordering = restrictions.map(([higher, lower]) => ({
      coefficients: range(size).map((c) => Number(c === higher) - Number(c === lower)),
      atLeast: 0,
    }));
  }

  /**
   * The weights of at least 1, with the least sum, that give every margin. Failing that, some margins that no
   * weights give. Only those that the last solution missed enter the programme, so a long table costs little.
   */
  weigh<M extends Margin>(
    margins: readonly M[],
    start: readonly M[] = [],
  ): { weights?: number[]; binding: readonly M[] } {
    const binding = [...start];
    for (;;) {
      const weights = this.exactly(binding);
      const missed = weights
        ? margins.filter(
            ({ difference }) =>
              dot(difference, weights) < 1 - SLACK && !binding.some((each) => each.difference === difference),
          )
        : [];
      if (missed.length === 0) return { weights, binding };
      binding.push(
        ...missed
          .sort((a, b) => dot(a.difference, weights!) - dot(b.difference, weights!))
          .slice(0, ROWS_PER_ROUND),
      );
    }
  }

  /** Of margins that no weights give, a set from which none can be dropped. */
  minimal<M extends Margin>(margins: readonly M[]): M[] {
    const kept = minimalSubset(margins, (some) => !this.exactly(some));
    if (!this.isRefuted(kept)) throw outOfReach();
    return kept;
  }

  private rowsOf(margins: readonly Margin[]): LinearProgram['rows'] {
    return [...this.ordering, ...margins.map(({ difference }) => ({ coefficients: difference, atLeast: 1 }))];
  }

  /** The solver works within a tolerance, so its weights are checked as they will be printed. */
  private exactly(margins: readonly Margin[]): number[] | undefined {
    const rows = this.rowsOf(margins);
    const ones = new Array<number>(this.size).fill(1);
    const found = rows.length === 0 ? ones : this.solve({ costs: ones, floor: 1, rows });
    if (!found) return undefined;
    const checked = [
      found.map((weight) => Number(weight.toPrecision(12))),
      found.map(Math.round),
      found,
    ].find(
      (weights) =>
        weights.every((weight) => weight <= MOST_WEIGHT) &&
        rows.every(({ coefficients, atLeast }) => dot(coefficients, weights) >= atLeast - 10 * SLACK),
    );
    if (!checked) throw outOfReach();
    return checked;
  }

  /**
   * The solver also gives up on weights that are merely huge. There truly are none if some mixture of the rows favours
   * the losers, or neither side, on every constraint (Farkas's lemma).
   */
  private isRefuted(margins: readonly Margin[]): boolean {
    const rows = this.rowsOf(margins);
    const columns = range(this.size).map((c) => rows.map(({ coefficients }) => -coefficients[c]));
    const shares = this.solve({
      costs: rows.map(() => 1),
      floor: 0,
      rows: [
        { coefficients: rows.map(({ atLeast }) => atLeast), atLeast: 1 },
        ...columns.map((coefficients) => ({ coefficients, atLeast: 0 })),
      ],
    })?.map((share) => Math.max(0, share));
    return (
      shares !== undefined &&
      columns.every((column) => dot(column, shares) >= -SLACK * dot(column.map(Math.abs), shares))
    );
  }
}

function outOfReach(): Refusal {
  return new Refusal(
    'These data need weights too far apart to be worked out exactly: above 10¹², or near that. Where a ranking fits, rcd finds it.',
  );
}
