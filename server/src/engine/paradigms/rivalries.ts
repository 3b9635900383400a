import { spend } from '../effort';
import { cached } from '../lists';
import { preference } from '../induction/space/invention';
import type { Proposal } from '../induction/space/proposals';
import type { Window } from '../induction/space/windows';

/** Some rows of a comparative tableau, as bits. */
export type Rows = bigint;

export type Tiers = readonly (readonly Proposal[])[];

/** A winner against a loser, for all the words in which they differ alike. */
export interface Rivalry<Word> {
  readonly bit: Rows;
  readonly surplus: ReadonlyMap<Window, number>;
  readonly words: Word[];
}

/** A comparative tableau that grows by rows, and has a column for any constraint that is asked about. */
export class Rivalries<Word> {
  private readonly all: Rivalry<Word>[] = [];
  private readonly byKey = new Map<string, Rivalry<Word>>();
  private readonly columns = new Map<Proposal, { w: Rows; l: Rows; length: number }>();

  /** Adds a word to the row of a rival, and says whether it was not there yet. */
  add(word: Word, surplus: ReadonlyMap<Window, number>): boolean {
    const { words } = cached(this.byKey, [...surplus].join(), () => {
      const row = { bit: 1n << BigInt(this.all.length), surplus, words: [] };
      this.all.push(row);
      return row;
    });
    return !words.includes(word) && words.push(word) > 0;
  }

  /** The rows that belong to some word which is not lost. */
  without(lost: ReadonlySet<Word>): Rows {
    const every = (1n << BigInt(this.all.length)) - 1n;
    return lost.size === 0
      ? every
      : this.all.reduce(
          (rows, { bit, words }) => (words.every((word) => lost.has(word)) ? rows ^ bit : rows),
          every,
        );
  }

  listed(rows: Rows): Rivalry<Word>[] {
    const bits = rows.toString(2);
    const own: Rivalry<Word>[] = [];
    for (let at = bits.lastIndexOf('1'); at >= 0; at = at === 0 ? -1 : bits.lastIndexOf('1', at - 1))
      own.push(this.all[bits.length - 1 - at]);
    return own;
  }

  columnOf(proposal: Proposal): { readonly w: Rows; readonly l: Rows } {
    const column = cached(this.columns, proposal, () => ({ w: 0n, l: 0n, length: 0 }));
    for (; column.length < this.all.length; column.length++) {
      const row = this.all[column.length];
      const sign = preference(proposal, row);
      if (sign > 0) column.w |= row.bit;
      else if (sign < 0) column.l |= row.bit;
      spend(2);
    }
    return column;
  }

  /** Recursive Constraint Demotion. A row that is left open has no W above all its L's, or no W at all. */
  ranked(
    constraints: readonly Proposal[],
    rows: Rows,
  ): { strata: Tiers; stuck: readonly Proposal[]; open: Rows } {
    const strata: Proposal[][] = [];
    let [stuck, open] = [constraints, rows];
    for (;;) {
      spend(stuck.length);
      const free = stuck.filter((each) => (this.columnOf(each).l & open) === 0n);
      if (free.length === 0) return { strata, stuck, open };
      strata.push(free.sort((a, b) => Number(a.isFaithfulness) - Number(b.isFaithfulness)));
      for (const each of free) open &= ~this.columnOf(each).w;
      stuck = stuck.filter((each) => !free.includes(each));
    }
  }
}
