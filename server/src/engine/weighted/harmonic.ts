import { dot, type LinearProgram, type Solver } from '../linear';
import { range } from '../lists';
import type { Restriction, Violations } from '../ot/model';

/** How many more marks a loser has than its winner, by constraint. Weights must make their sum at least 1. */
export interface Margin {
  readonly difference: readonly number[];
}

export function differenceOf(winner: Violations, loser: Violations): number[] {
  return loser.map((marks, c) => marks - winner[c]);
}

const SLACK = 1e-7;
const ROWS_PER_ROUND = 50;

/** Harmonic Grammar by linear programming (Potts and others 2010). */
export class Weigher {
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
    let kept = [...margins];
    for (let chunk = Math.ceil(kept.length / 2); chunk > 0; chunk = chunk === 1 ? 0 : Math.ceil(chunk / 2)) {
      for (let at = 0; at < kept.length;) {
        const rest = kept.toSpliced(at, chunk);
        if (this.exactly(rest)) at += chunk;
        else kept = rest;
      }
    }
    return kept;
  }

  private exactly(margins: readonly Margin[]): number[] | undefined {
    const rows = [
      ...this.ordering,
      ...margins.map(({ difference }) => ({ coefficients: difference, atLeast: 1 })),
    ];
    const ones = new Array<number>(this.size).fill(1);
    return rows.length === 0
      ? ones
      : this.solve({ costs: ones, floor: 1, rows })?.map((weight) => Number(weight.toPrecision(12)));
  }
}
