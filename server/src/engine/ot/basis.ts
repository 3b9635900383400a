import { packed, range, uniqueBy } from '../lists';
import { minimalConflict } from './conflict';
import type { Erc } from './erc';
import type { Restriction } from './model';
import { isCompatible, rcd } from './rcd';

/** One ranking argument: some constraint in `w` outranks all those in `l`. */
export interface Argument<R extends Erc> extends Erc {
  /** The L's of the most informative basis. `l` leaves out those that follow from the other arguments. */
  readonly entailed: readonly number[];
  /** A minimal set of rows that proves it for one of those L's. */
  proof(lower: number): R[];
}

const keyOf = ({ w, l }: Erc): string => packed([w.length, ...w, ...l]);

/** The rows that are left when everything has been ranked that can be without these constraints. */
function heldBy<R extends Erc>(withheld: readonly number[], rows: readonly R[], size: number): R[] {
  return rcd(rows, size, (free) => free.filter((c) => !withheld.includes(c))).stuck;
}

function losersOf(rows: readonly Erc[], size: number): number[] {
  const isL = new Uint8Array(size);
  for (const { l } of rows) for (const c of l) isL[c] = 1;
  return range(size).filter((c) => isL[c]);
}

/** Drops the rows that say nothing, or no more than a single other row does. */
export function informative<R extends Erc>(rows: readonly R[]): R[] {
  const mask = (constraints: readonly number[]): bigint =>
    constraints.reduce((bits, c) => bits | (1n << BigInt(c)), 0n);
  const distinct = uniqueBy(
    rows.filter(({ l }) => l.length > 0),
    keyOf,
  );
  const kept: { row: R; w: bigint; l: bigint }[] = [];
  for (const row of distinct.toSorted((a, b) => a.w.length - b.w.length || b.l.length - a.l.length)) {
    const [w, l] = [mask(row.w), mask(row.l)];
    if (!kept.some((other) => (other.w | w) === w && (other.l & l) === l)) kept.push({ row, w, l });
  }
  const survivors = new Set(kept.map(({ row }) => row));
  return distinct.filter((row) => survivors.has(row));
}

/**
 * Fusional Reduction (Brasoveanu and Prince 2011) of compatible rows. FRed keeps a fusion only if some row has all
 * its W's, and that fusion's rows are then just those held by that row's W's. So this visits one set for each row,
 * where FRed's recursion may visit exponentially many.
 */
export function fusionalReduction<R extends Erc>(all: readonly R[], size: number): Argument<R>[] {
  const rows = informative(all);
  const fusions = uniqueBy(rows, ({ w }) => packed(w)).map((row) => {
    const held = heldBy(row.w, rows, size);
    const l = losersOf(held, size);
    return { w: row.w.filter((c) => !l.includes(c)), l, held };
  });
  return uniqueBy(fusions, keyOf).flatMap(({ w, l: entailed, held }): Argument<R>[] => {
    const elsewhere = losersOf(
      held.filter((row) => !w.every((c) => row.w.includes(c))),
      size,
    );
    const l = entailed.filter((c) => !elsewhere.includes(c));
    const proof = (lower: number): R[] => proofOf({ w, l: [lower] }, held, size)!;
    return l.length > 0 ? [{ w, l, entailed, proof }] : [];
  });
}

/** A minimal set of rows from which it follows that some W outranks the one L; nothing if it does not follow. */
export function proofOf<R extends Erc>({ w, l }: Erc, rows: readonly R[], size: number): R[] | undefined {
  const denial: Erc = { w: l, l: w };
  return minimalConflict([denial, ...rows], size)?.filter((row): row is R => row !== denial);
}

/** The pairs that hold in every ranking that fits. */
export function necessaryPairs(rows: readonly Erc[], size: number): Restriction[] {
  return range(size).flatMap((higher) =>
    losersOf(heldBy([higher], rows, size), size)
      .filter((c) => c !== higher)
      .map((lower): Restriction => [higher, lower]),
  );
}

/** Whether some winner would lose, or tie with a loser, without these constraints. */
export function isNeeded(constraints: readonly number[], rows: readonly Erc[], size: number): boolean {
  const isGone = (c: number): boolean => constraints.includes(c);
  const without = (some: readonly number[]): readonly number[] =>
    some.some(isGone) ? some.filter((c) => !isGone(c)) : some;
  const reduced = rows.map(({ w, l }) => ({ w: without(w), l: without(l) }));
  return reduced.some(({ w }) => w.length === 0) || !isCompatible(reduced, size);
}
