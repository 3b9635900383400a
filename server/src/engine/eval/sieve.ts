import { cached, packed, range } from '../lists';
import type { Candidate, Candidates, Strata } from '../ot/model';

/**
 * A set of contenders that remembers what each constraint leaves of it. Evaluation under a total ranking is then
 * one table look-up per constraint.
 */
export class Sieve {
  /** Tells apart the sieves of one set of contenders. */
  readonly id: number;
  private readonly next: (Sieve | undefined)[];
  private knownDistinguishing?: readonly number[];

  private constructor(
    /** Indices into `contenders`. */
    readonly members: readonly number[],
    readonly contenders: readonly Candidate[],
    private readonly family: Map<string, Sieve>,
  ) {
    this.id = members.length === contenders.length ? 0 : family.size + 1;
    this.next = new Array<Sieve | undefined>(this.width).fill(undefined);
  }

  /** The number of constraints. */
  get width(): number {
    return this.contenders[0]?.violations.length ?? 0;
  }

  private static readonly roots = new WeakMap<Candidates, Sieve>();

  static of(candidates: Candidates): Sieve {
    return cached(
      Sieve.roots,
      candidates,
      () => new Sieve([...candidates.contenders().keys()], candidates.contenders(), new Map()),
    );
  }

  /** The members that are best on a constraint: this very sieve if that is all of them. */
  after(constraint: number): Sieve {
    return (this.next[constraint] ??= this.sift(constraint));
  }

  /** The constraints on which the members differ. */
  get distinguishing(): readonly number[] {
    return (this.knownDistinguishing ??= range(this.width).filter((c) => this.differOn(c)));
  }

  /** The index of the contender that wins under a total ranking. */
  winner(order: ArrayLike<number>): number {
    if (this.members.length === 1) return this.members[0];
    let left = this.after(order[0]);
    for (let i = 1; left.members.length > 1; i++) left = left.after(order[i]);
    return left.members[0];
  }

  /** Whether every order within the strata picks the same contender. */
  isSettledBy(strata: Strata): boolean {
    const winner = this.winner(strata.flat());
    let left: Sieve | undefined;
    return strata.every((stratum) => {
      const above = left ?? this;
      left = stratum.reduce((sieve, c) => sieve.after(c), above);
      return stratum.every((c) => above.after(c).members.includes(winner));
    });
  }

  private differOn(constraint: number): boolean {
    const { members, contenders } = this;
    const first = contenders[members[0]].violations[constraint];
    for (const member of members) if (contenders[member].violations[constraint] !== first) return true;
    return false;
  }

  private sift(constraint: number): Sieve {
    let least = Infinity;
    let members: number[] = [];
    for (const member of this.members) {
      const marks = this.contenders[member].violations[constraint];
      if (marks === least) members.push(member);
      else if (marks < least) {
        least = marks;
        members = [member];
      }
    }
    if (members.length === this.members.length) return this;
    return cached(this.family, packed(members), () => new Sieve(members, this.contenders, this.family));
  }
}
