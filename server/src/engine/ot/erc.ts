import type { Candidate, Datum, Restriction, Violations } from './model';

/** An elementary ranking condition (Prince 2002): some constraint in `w` outranks all those in `l`. */
export interface Erc {
  readonly w: readonly number[];
  readonly l: readonly number[];
}

/** A winner set against one loser. */
export interface Pair extends Erc {
  readonly datum: Datum;
  readonly winner: Candidate;
  readonly loser: Candidate;
}

/** A row of a comparative tableau: a pair, or a restriction with its one W and one L. */
export type Row = Pair | (Erc & { readonly datum?: undefined });

// Scratch space. A list that is copied from it has just the room that it needs, where one that grew has up to twice that.
const [ws, ls]: number[][] = [[], []];

export function compare(winner: Violations, loser: Violations): Erc {
  let w = 0;
  let l = 0;
  for (let c = 0; c < winner.length; c++) {
    if (winner[c] < loser[c]) ws[w++] = c;
    else if (winner[c] > loser[c]) ls[l++] = c;
  }
  return { w: ws.slice(0, w), l: ls.slice(0, l) };
}

export function pairOf(datum: Datum, winner: Candidate, loser: Candidate): Pair {
  const { w, l } = compare(winner.violations, loser.violations);
  return { w, l, datum, winner, loser };
}

export function restrictionRows(restrictions: readonly Restriction[]): Row[] {
  return restrictions.map(([higher, lower]) => ({ w: [higher], l: [lower] }));
}

export function isTie({ w, l }: Erc): boolean {
  return w.length === 0 && l.length === 0;
}

/** The member with the highest value, the first on a tie; −1 if there is none. */
export function highest(constraints: readonly number[], values: ArrayLike<number | bigint>): number {
  let top = -1;
  for (const c of constraints) if (top < 0 || values[c] > values[top]) top = c;
  return top;
}

/** Whether every ranking that respects the values satisfies the condition. */
export function fits({ w, l }: Erc, values: ArrayLike<number | bigint>): boolean {
  if (l.length === 0) return true;
  return w.length > 0 && values[highest(w, values)] > values[highest(l, values)];
}
