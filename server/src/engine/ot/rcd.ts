import { range } from '../lists';
import type { Erc } from './erc';
import { type Hierarchy, fromStrata } from './hierarchy';

export interface Stratification<R extends Erc> {
  readonly strata: number[][];
  /** For each stratum, the rows to which it is the first to give a W. */
  readonly blocks: R[][];
  /** Constraints that could not be placed, and the rows that hold them down. Both are empty on success. */
  readonly unranked: number[];
  readonly stuck: R[];
}

/** Chooses the next stratum from the constraints that prefer no open loser. To choose none ends the ranking. */
export type Bias<R> = (free: number[], open: readonly R[], unranked: readonly number[]) => number[];

/** Recursive Constraint Demotion (Tesar and Smolensky 1998). */
export function rcd<R extends Erc>(rows: readonly R[], size: number, bias?: Bias<R>): Stratification<R> {
  const openLs = new Int32Array(size);
  for (const row of rows) for (const c of row.l) openLs[c]++;
  const placed = new Uint8Array(size);
  const strata: number[][] = [];
  const blocks: R[][] = [];
  let unranked = range(size);
  let open = rows;
  for (;;) {
    const free = unranked.filter((c) => openLs[c] === 0);
    const stratum = bias && free.length > 0 ? bias(free, open, unranked) : free;
    if (stratum.length === 0) break;
    for (const c of stratum) placed[c] = 1;
    const block: R[] = [];
    const rest: R[] = [];
    for (const row of open) (row.w.some((c) => placed[c]) ? block : rest).push(row);
    for (const row of block) for (const c of row.l) openLs[c]--;
    strata.push(stratum);
    blocks.push(block);
    unranked = unranked.filter((c) => !placed[c]);
    open = rest;
  }
  return { strata, blocks, unranked, stuck: open.filter((row) => row.l.length > 0) };
}

/** The hierarchy that RCD finds for compatible rows. */
export function rankingOf(rows: readonly Erc[], size: number): Hierarchy {
  return fromStrata(rcd(rows, size).strata, size);
}

export function isCompatible(rows: readonly Erc[], size: number): boolean {
  return rcd(rows, size).stuck.length === 0;
}
