import { minBy } from '../lists';
import { restrictionRows, type Erc, type Row } from './erc';
import type { Restriction } from './model';
import { isCompatible, rcd } from './rcd';

/** How many of the rows with the fewest W's are tried as the seed of a small conflict. */
const SEEDS = 8;
/** For each constraint, how many of the rows with an L there may join a conflict. Those with the fewest W's are taken. */
const CHOICES = 40;

/** Rows that no ranking fits and from which none can be dropped, in their given order; none if a ranking fits all. */
export function minimalConflict<R extends Erc>(rows: readonly R[], size: number): R[] | undefined {
  return conflictAmong(rcd(rows, size).stuck, size);
}

/** A conflict in which every row is needed while all the restrictions hold, with the restrictions that it rests on. */
export function conflictUnder(
  restrictions: readonly Restriction[],
  rows: readonly Row[],
  size: number,
): Row[] | undefined {
  return disjointConflicts(rows, restrictionRows(restrictions), size).next().value as Row[] | undefined;
}

/** A minimal conflict among the rows at which RCD got stuck. */
function conflictAmong<R extends Erc>(stuck: readonly R[], size: number): R[] | undefined {
  if (stuck.length === 0) return undefined;
  const simplest = stuck.toSorted((a, b) => a.w.length - b.w.length);
  const holdingDown = Array.from({ length: size }, (): R[] => []);
  for (const row of simplest)
    for (const c of row.l) if (holdingDown[c].length < CHOICES) holdingDown[c].push(row);
  const conflicts = simplest.slice(0, SEEDS).map((seed) => dropSpare(closure(seed, holdingDown), size));
  const smallest = new Set(minBy(conflicts, (conflict) => conflict.length));
  return stuck.filter((row) => smallest.has(row));
}

/** Minimal conflicts that share no row, until a ranking fits what is left. Rows in `fixed` always hold, and may be shared. */
export function* disjointConflicts<R extends Erc>(
  rows: readonly R[],
  fixed: readonly R[],
  size: number,
): Generator<R[]> {
  const kept = new Set(fixed);
  let open = [...rows, ...fixed];
  for (;;) {
    open = rcd(open, size).stuck;
    const found = conflictAmong(open, size);
    if (!found) return;
    // A fixed row that is not in this conflict may do the work of one that is.
    let own = found.filter((row) => !kept.has(row));
    for (const row of fixed.length > 0 ? own : []) {
      const others = own.filter((other) => other !== row);
      if (!isCompatible([...others, ...fixed], size)) own = others;
    }
    const conflict =
      own.length < found.filter((row) => !kept.has(row)).length
        ? minimalConflict([...own, ...fixed], size)!
        : found;
    yield conflict;
    const rest = open.filter((row) => kept.has(row) || !conflict.includes(row));
    if (rest.length === open.length) return;
    open = rest;
  }
}

/** Adds rows to the seed until each W is some row's L. That is a conflict, of at most one row per constraint. */
function closure<R extends Erc>(seed: R, holdingDown: readonly R[][]): R[] {
  const rows = [seed];
  const ws = new Set(seed.w);
  const ls = new Set(seed.l);
  for (const c of ws) {
    if (ls.has(c)) continue;
    const row = minBy(holdingDown[c], ({ w }) => w.reduce((fresh, d) => (ws.has(d) ? fresh : fresh + 1), 0))!;
    rows.push(row);
    for (const d of row.w) ws.add(d);
    for (const d of row.l) ls.add(d);
  }
  return rows;
}

function dropSpare<R extends Erc>(conflict: R[], size: number): R[] {
  let rows = conflict;
  for (const row of conflict) {
    if (!rows.includes(row)) continue;
    const { stuck } = rcd(
      rows.filter((other) => other !== row),
      size,
    );
    if (stuck.length > 0) rows = stuck;
  }
  return rows;
}
