import { Sieve } from '../eval/sieve';
import { cached } from '../lists';
import type { Datum } from '../ot/model';
import { wantedContenders } from '../ot/rows';

let made = 0;

/** How a datum stands part-way down a ranking: which contenders are left, and how many of them are its own parses. */
export class Prospect {
  /** Tells prospects apart in the key of a search state. */
  readonly id = made++;
  /** The id of the datum's first prospect. */
  readonly origin: number;
  readonly parses: number;
  readonly won: boolean;
  private readonly next: (Prospect | undefined)[];
  private readonly nextParses: number[];

  private constructor(
    readonly datum: Datum,
    private readonly sieve: Sieve,
    /** By contender: whether it explains the datum. */
    readonly wanted: readonly boolean[],
    private readonly family: Map<Sieve, Prospect>,
  ) {
    this.next = new Array<Prospect | undefined>(sieve.width).fill(undefined);
    this.nextParses = new Array<number>(sieve.width).fill(-1);
    this.parses = sieve.members.reduce((count, member) => count + Number(wanted[member]), 0);
    this.won = this.parses > 0 && this.parses === sieve.members.length;
    const [first = this] = family.values();
    this.origin = first.id;
    family.set(sieve, this);
  }

  private static readonly roots = new WeakMap<Datum, Prospect>();

  static of(datum: Datum): Prospect {
    return cached(
      Prospect.roots,
      datum,
      () => new Prospect(datum, Sieve.of(datum.tableau.candidates), wantedContenders(datum), new Map()),
    );
  }

  after(constraint: number): Prospect {
    return this.next[constraint] ?? this.advance(constraint);
  }

  /** The same as `after(constraint).parses`. A search asks this of every datum at every step, so the answers are kept side by side. */
  parsesAfter(constraint: number): number {
    const known = this.nextParses[constraint];
    return known >= 0 ? known : (this.nextParses[constraint] = this.after(constraint).parses);
  }

  /** Whether a total ranking explains the datum. */
  winsUnder(order: ArrayLike<number>): boolean {
    return this.wanted[this.sieve.winner(order)];
  }

  private advance(constraint: number): Prospect {
    const sieve = this.sieve.after(constraint);
    return (this.next[constraint] =
      this.family.get(sieve) ?? new Prospect(this.datum, sieve, this.wanted, this.family));
  }
}
