import { cached, groupBy, packed, range } from '../lists';
import { Columns, type RowSet } from './columns';
import { minimalConflict } from './conflict';
import type { Erc } from './erc';
import type { Restriction } from './model';

/** One ranking argument: some constraint in `w` outranks all those in `l`. */
export interface Argument<R extends Erc> extends Erc {
  /** The L's of the most informative basis. `l` leaves out those that follow from the other arguments. */
  readonly entailed: readonly number[];
  /** A minimal set of rows that proves it for one of those L's. */
  proof(lower: number): R[];
}

const keyOf = ({ w, l }: Erc): string => packed([w.length, ...w, ...l]);

/** A key for a set of conditions, whatever their order. */
export const keyOfAll = (rows: readonly Erc[]): string => JSON.stringify(rows.map(keyOf).sort());

/** Drops the rows that say nothing, or no more than a single other row does. */
export function informative<R extends Erc>(rows: readonly R[]): R[] {
  let size = 0;
  for (const { w, l } of rows) {
    for (const c of w) size = Math.max(size, c + 1);
    for (const c of l) size = Math.max(size, c + 1);
  }
  const alike = groupBy(
    range(rows.length).filter((i) => rows[i].l.length > 0),
    (i) => rows[i].w.length * (size + 1) + size - rows[i].l.length,
  );
  const kept = new Columns<R>(size, rows.length);
  const isKept = new Uint8Array(rows.length);
  // Fewer W's and more L's go first, so no row is entailed by a later one.
  for (const [, places] of [...alike].sort(([a], [b]) => a - b)) {
    for (const i of places) {
      if (kept.hasStronger(rows[i])) continue;
      kept.add(rows[i]);
      isKept[i] = 1;
    }
  }
  return rows.filter((_, i) => isKept[i]);
}

/**
 * Fusional Reduction (Brasoveanu and Prince 2011) of compatible rows. FRed keeps a fusion only if some row has all
 * its W's, and that fusion's rows are then just those held by that row's W's. So this visits one set for each row,
 * where FRed's recursion may visit exponentially many.
 */
export function fusionalReduction<R extends Erc>(all: readonly R[], size: number): Argument<R>[] {
  const rows = informative(all);
  const columns = Columns.of(rows, size);
  const fusions = new Map<string, Erc & { readonly held: RowSet }>();
  for (const row of rows) {
    const held = columns.heldBy(row.w);
    const l = columns.losersOf(held);
    const fusion = { w: row.w.filter((c) => !l.includes(c)), l, held };
    cached(fusions, keyOf(fusion), () => fusion);
  }
  return [...fusions.values()].flatMap(({ w, l: entailed, held }): Argument<R>[] => {
    const elsewhere = columns.losersOf(columns.lacking(w, held));
    const l = entailed.filter((c) => !elsewhere.includes(c));
    const proof = (lower: number): R[] => proofOf({ w, l: [lower] }, columns.listed(held), size)!;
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
  const columns = Columns.of(rows, size);
  return range(size).flatMap((higher) =>
    columns
      .losersOf(columns.heldBy([higher]))
      .filter((c) => c !== higher)
      .map((lower): Restriction => [higher, lower]),
  );
}

/** Whether some winner would lose, or tie with a loser, without these constraints. */
export function isNeeded(constraints: readonly number[], columns: Columns<Erc>): boolean {
  return columns.heldBy(constraints).some(Boolean);
}
