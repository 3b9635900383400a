/**
 * Proves that a candidate wins without listing its rivals, by asking only for the winners of some rankings.
 *
 * A rival that beats the candidate ties with it on some top constraints, and does better on the next. So for each constraint
 * that the candidate violates, it is enough to try the least sets of constraints that may stand above that one.
 */
import { charge } from '../effort';
import { range } from '../lists';
import { Columns } from './columns';
import { compare, type Erc } from './erc';
import { inOrder } from './hierarchy';
import { firstTied, type Candidate, type Candidates, type Violations } from './model';
import { rcd } from './rcd';

/** The ranking conditions that are known so far. */
export class Conditions {
  private readonly rows: Erc[] = [];
  private readonly columns: Columns<Erc>;
  private ranked?: { order: readonly number[]; areCompatible: boolean };

  constructor(
    readonly size: number,
    rows: readonly Erc[] = [],
  ) {
    this.columns = new Columns(size);
    for (const row of rows) this.add(row);
  }

  add(row: Erc): void {
    if (row.l.length === 0 || this.columns.hasStronger(row)) return;
    this.columns.add(row);
    this.rows.push(row);
    this.ranked = undefined;
  }

  get areCompatible(): boolean {
    return this.ranking().areCompatible;
  }

  /** A total ranking that starts with some constraints, and goes on as RCD would. */
  orderFrom(top: readonly number[]): number[] {
    return [...top, ...this.ranking().order.filter((c) => !top.includes(c))];
  }

  /**
   * A least set of constraints below which `target` may stand, in an order that the conditions allow.
   * It has as few of the `optional` ones as it can, and no others but the `preferred`.
   */
  leastAbove(
    target: number,
    preferred: readonly number[],
    optional: readonly number[],
  ): number[] | undefined {
    charge(this.size * (this.size + this.rows.length));
    const allowed = [...preferred, ...optional];
    let above = this.columns.freeing(target, allowed);
    for (const c of above ? allowed.reverse() : []) {
      if (!above!.includes(c)) continue;
      const others = above!.filter((other) => other !== c);
      above = this.columns.freeing(target, others) ?? above;
    }
    return above;
  }

  private ranking(): NonNullable<typeof this.ranked> {
    if (this.ranked) return this.ranked;
    const { strata, unranked, stuck } = rcd(this.rows, this.size);
    return (this.ranked = { order: [...strata.flat(), ...unranked], areCompatible: stuck.length === 0 });
  }
}

/** Gives a candidate that beats the one to be proved when these constraints are ranked first, if there is any. */
export type Challenger = (top: readonly number[]) => Candidate | undefined;

export function beatsOn(top: readonly number[], rival: Violations, own: Violations): boolean {
  const deciding = top.find((c) => rival[c] !== own[c]);
  return deciding !== undefined && rival[deciding] < own[deciding];
}

/** Rivals whose conditions were added. Unless the proof is whole, the profile may still lose under a ranking that meets those. */
export interface Proof {
  readonly rivals: readonly Candidate[];
  readonly isWhole: boolean;
}

const bitsOf = (set: readonly number[]): bigint => set.reduce((bits, c) => bits | (1n << BigInt(c)), 0n);

/**
 * Adds to the conditions until every ranking that meets them lets a profile win, or none meets them.
 * @param cases the most kinds of ranking to look at. Their number can grow exponentially with the constraints.
 */
export function certifyAgainst(
  own: Violations,
  challenge: Challenger,
  conditions: Conditions,
  cases = Infinity,
): Proof {
  const rivals: Candidate[] = [];
  const all = range(conditions.size);
  for (const target of all.filter((c) => own[c] > 0)) {
    const safe = new Set<bigint>();
    /** A least set under which no rival does better on the target. Each rival that turns up asks for a larger one. */
    const safeSet = (kept: readonly number[], optional: readonly number[]): readonly number[] => {
      while (conditions.areCompatible) {
        const above = conditions.leastAbove(target, kept, optional);
        if (!above || safe.has(bitsOf(above))) return above ?? [];
        const rival = challenge([...above, target]);
        if (!rival) {
          safe.add(bitsOf(above));
          return above;
        }
        rivals.push(rival);
        conditions.add(compare(own, rival.violations));
      }
      return [];
    };
    /** Covers the rankings that have all of `kept` above the target, and any of `optional`. */
    const cover = (kept: readonly number[], optional: readonly number[]): boolean => {
      if (--cases < 0) return !conditions.areCompatible;
      // A ranking that the safe set does not cover lacks one of its members, and has those before that one.
      const members = safeSet(kept, optional).filter((c) => !kept.includes(c));
      return members.every((_, i) => {
        const settled = members.slice(0, i + 1);
        return cover(
          [...kept, ...members.slice(0, i)],
          optional.filter((c) => !settled.includes(c)),
        );
      });
    };
    if (!cover([], all.toSpliced(target, 1))) return { rivals, isWhole: false };
  }
  return { rivals, isWhole: true };
}

/**
 * Rivals that prove a winner: a ranking that meets the conditions and lets it beat these lets it beat all the candidates.
 * Their conditions are added to those. If the winner cannot win under those, some of the rivals show it.
 */
export function certify(
  { violations }: Candidate,
  candidates: Candidates,
  conditions = new Conditions(violations.length),
  cases?: number,
): Proof {
  const challenge: Challenger = (top) => {
    const picked = candidates.best(inOrder(conditions.orderFrom(top)));
    return beatsOn(top, picked.example().violations, violations) ? firstTied(picked) : undefined;
  };
  return certifyAgainst(violations, challenge, conditions, cases);
}
