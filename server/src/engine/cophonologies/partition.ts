import { sum, minBy } from '../lists';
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

export function totalFrequency(data: readonly Datum[]): number {
  return sum(data.map(({ frequency }) => frequency));
}

export function sumOfSquares(classes: readonly WordClass[]): number {
  return sum(classes.map(({ data }) => totalFrequency(data) ** 2));
}

/** P = Σ aᵢ² / N²: the chance that two successive words use one hierarchy (Bíró 2002, §5). N is `total`. */
export function chanceOfSameClass(classes: readonly WordClass[], total: number): number {
  return total > 0 ? sumOfSquares(classes) / total ** 2 : 0;
}

export function without(data: readonly Datum[], taken: readonly Datum[]): Datum[] {
  const gone = new Set(taken);
  return data.filter((datum) => !gone.has(datum));
}

/** The classes with just some of their data. A class that is left empty is dropped. */
export function classesWithin(classes: readonly WordClass[], isKept: (datum: Datum) => boolean): WordClass[] {
  return classes
    .map(({ hierarchy, data }) => ({ hierarchy, data: data.filter(isKept) }))
    .filter(({ data }) => data.length > 0);
}

export function largestFirst(classes: readonly WordClass[]): WordClass[] {
  return classes.toSorted((a, b) => totalFrequency(b.data) - totalFrequency(a.data));
}

/** The paper's method: of hierarchies that may overlap, the one with the most words takes them all, and so on. */
export function greedily(options: readonly WordClass[]): WordClass[] {
  const classes: WordClass[] = [];
  for (let left = options; ;) {
    const best = minBy(left, ({ data }) => -totalFrequency(data));
    if (!best?.data.length) return classes;
    classes.push(best);
    const taken = new Set(best.data);
    left = classesWithin(left, (datum) => !taken.has(datum));
  }
}
