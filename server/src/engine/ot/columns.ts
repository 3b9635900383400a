import { range } from '../lists';
import type { Erc } from './erc';

/** Some of the rows of a `Columns`, as a set of bits. */
export type RowSet = number[];

/** A comparative tableau kept by column, so that a question about all its rows is put to 32 at a time. */
export class Columns<R extends Erc> {
  private readonly rows: R[] = [];
  /** By constraint: the rows to which it gives a W, and those to which it gives an L. */
  private readonly ws: RowSet[];
  private readonly ls: RowSet[];
  private readonly all: RowSet;
  // Scratch space: a flag for each constraint, and the columns that a question is about.
  private readonly flags: Uint8Array;
  private readonly asked: RowSet[] = [];

  /** @param room the rows to make room for at once. */
  constructor(
    private readonly size: number,
    room = 0,
  ) {
    this.all = range(Math.ceil(room / 32)).fill(0);
    this.ws = range(size).map(() => this.all.slice());
    this.ls = range(size).map(() => this.all.slice());
    this.flags = new Uint8Array(size);
  }

  static of<R extends Erc>(rows: readonly R[], size: number): Columns<R> {
    const columns = new Columns<R>(size, rows.length);
    for (const row of rows) columns.add(row);
    return columns;
  }

  add(row: R): void {
    const place = this.rows.push(row) - 1;
    if (place === 32 * this.all.length) for (const set of [this.all, ...this.ws, ...this.ls]) set.push(0);
    this.all[place >> 5] |= 1 << place;
    for (const c of row.w) this.ws[c][place >> 5] |= 1 << place;
    for (const c of row.l) this.ls[c][place >> 5] |= 1 << place;
  }

  /** Whether a single row has all these L's, and no W's but these. */
  hasStronger({ w, l }: Erc): boolean {
    const { all, ls, asked } = this;
    const isW = this.flagged(w);
    let others = 0;
    for (let c = 0; c < this.size; c++) if (!isW[c]) asked[others++] = this.ws[c];
    for (let word = 0; 32 * word < this.rows.length; word++) {
      let bits = all[word];
      for (let i = 0; i < l.length && bits !== 0; i++) bits &= ls[l[i]][word];
      for (let i = 0; i < others && bits !== 0; i++) bits &= ~asked[i][word];
      if (bits !== 0) return true;
    }
    return false;
  }

  /** The rows at which RCD gets stuck if it may not rank these constraints. */
  heldBy(withheld: readonly number[]): RowSet {
    const open = this.all.slice();
    const isDone = this.flagged(withheld);
    for (let placed = true; placed;) {
      placed = false;
      for (let c = 0; c < this.size; c++) {
        if (isDone[c] || meet(open, this.ls[c])) continue;
        remove(open, this.ws[c]);
        isDone[c] = 1;
        placed = true;
      }
    }
    return open;
  }

  /** Whether every ranking that fits these rows, which must be compatible, fits one more. */
  entails({ w, l }: Erc): boolean {
    const held = this.heldBy(w);
    return l.every((c) => meet(held, this.ls[c]));
  }

  /**
   * The constraints that RCD places, in its order, until it may place `target`. Nothing if it never may.
   * @param allowed the only constraints that it may use.
   */
  freeing(target: number, allowed: readonly number[]): number[] | undefined {
    const { ws, ls } = this;
    const open = this.all.slice();
    const isPlaced = this.flagged([]);
    const placed: number[] = [];
    for (let before = -1; meet(open, ls[target]);) {
      if (before === placed.length) return undefined;
      before = placed.length;
      for (const c of allowed) {
        if (isPlaced[c] || meet(open, ls[c]) || !meet(open, ws[c])) continue;
        remove(open, ws[c]);
        isPlaced[c] = 1;
        placed.push(c);
        if (!meet(open, ls[target])) break;
      }
    }
    return placed;
  }

  /** The rows among `some` to which at least one of these constraints gives no W. */
  lacking(w: readonly number[], some: RowSet): RowSet {
    const having = some.slice();
    for (const c of w) for (let word = 0; word < having.length; word++) having[word] &= this.ws[c][word];
    return some.map((bits, word) => bits & ~having[word]);
  }

  /** The constraints that give an L to one of some rows. */
  losersOf(some: RowSet): number[] {
    const losers: number[] = [];
    for (let c = 0; c < this.size; c++) if (meet(some, this.ls[c])) losers.push(c);
    return losers;
  }

  listed(some: RowSet): R[] {
    return this.rows.filter((_, place) => some[place >> 5] & (1 << place));
  }

  private flagged(constraints: readonly number[]): Uint8Array {
    this.flags.fill(0);
    for (const c of constraints) this.flags[c] = 1;
    return this.flags;
  }
}

function meet(a: RowSet, b: RowSet): boolean {
  for (let word = 0; word < a.length; word++) if ((a[word] & b[word]) !== 0) return true;
  return false;
}

function remove(from: RowSet, some: RowSet): void {
  for (let word = 0; word < from.length; word++) from[word] &= ~some[word];
}
