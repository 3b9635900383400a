import { sum } from '../lists';
import type { Hierarchy } from '../ot/hierarchy';
import type { Datum } from '../ot/model';

/** Words, and one hierarchy that explains them all. */
export interface WordClass {
  readonly hierarchy: Hierarchy;
  readonly data: readonly Datum[];
}

export interface Partition {
  /** The largest first. */
  readonly classes: readonly WordClass[];
  /** No partition of the same words among the same rankings has a greater Σ aᵢ². Known only to an exact method. */
  readonly bound?: number;
  readonly proved: boolean;
}

export function sizeOf(data: readonly Datum[]): number {
  return sum(data.map(({ frequency }) => frequency));
}

export function sumOfSquares(classes: readonly WordClass[]): number {
  return sum(classes.map(({ data }) => sizeOf(data) ** 2));
}

/** P = Σ aᵢ² / N²: the chance that two successive words use one hierarchy (Bíró 2002, §5). N is `total`. */
export function chanceOfSameClass(classes: readonly WordClass[], total: number): number {
  return total > 0 ? sumOfSquares(classes) / total ** 2 : 0;
}

export function without(data: readonly Datum[], taken: readonly Datum[]): Datum[] {
  const gone = new Set(taken);
  return data.filter((datum) => !gone.has(datum));
}

export function largestFirst(classes: readonly WordClass[]): WordClass[] {
  return classes.toSorted((a, b) => sizeOf(b.data) - sizeOf(a.data));
}

/** The paper's method: of hierarchies that may overlap, the one with the most words takes them all, and so on. */
export function greedily(options: readonly WordClass[]): WordClass[] {
  const classes: WordClass[] = [];
  for (let left = options; ;) {
    const sizes = left.map(({ data }) => sizeOf(data));
    const best = left[sizes.indexOf(Math.max(...sizes))];
    if (!best?.data.length) return classes;
    classes.push(best);
    const gone = new Set(best.data);
    left = left
      .map(({ hierarchy, data }) => ({ hierarchy, data: data.filter((datum) => !gone.has(datum)) }))
      .filter(({ data }) => data.length > 0);
  }
}
