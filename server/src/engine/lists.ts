import { LRUCache } from 'lru-cache';

/** 0, 1, …, length − 1. */
export function range(length: number): number[] {
  const numbers: number[] = [];
  for (let i = 0; i < length; i++) numbers.push(i);
  return numbers;
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const n of numbers) total += n;
  return total;
}

/** A list without the items that a condition left out, as in `[a, isWanted && b]`. */
export function compact<T>(items: readonly (T | false | null | undefined)[]): T[] {
  return items.filter((item) => item !== false && item !== null && item !== undefined) as T[];
}

/** Groups in the order in which their keys first occur. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].map((group) => group[0]);
}

/** The first item with the least measure. */
export function minBy<T>(items: Iterable<T>, measure: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (best === undefined || value < least) [best, least] = [item, value];
  }
  return best;
}

/** A subset that passes a test, and fails it if any member is dropped. Adding items must never make the test fail. */
export function minimalSubset<T>(items: readonly T[], passes: (some: readonly T[]) => boolean): T[] {
  let kept = [...items];
  for (let chunk = Math.ceil(kept.length / 2); chunk > 0; chunk = chunk === 1 ? 0 : Math.ceil(chunk / 2)) {
    for (let at = 0; at < kept.length;) {
      const rest = kept.toSpliced(at, chunk);
      if (passes(rest)) kept = rest;
      else at += chunk;
    }
  }
  return kept;
}

export interface Cache<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The map's value for a key, made and stored on first use. */
export function cached<K, V>(map: Cache<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** A function that does its work at the first call, and gives the same result ever after. */
export function once<T extends NonNullable<unknown>>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** A map for `cached` that keeps only the entries that were used last. It takes no room until it is filled. */
export function recentOnly<V extends NonNullable<unknown>>(size: number): Cache<string, V> {
  return new LRUCache<string, V>({ maxSize: size, sizeCalculation: () => 1 });
}

/** A short string that stands for a list of numbers from 0 to 2³⁰, for use as a key. */
export function packed(numbers: readonly number[]): string {
  if (numbers.length <= 8192 && numbers.every((n) => n >= 0 && n < 0x8000))
    return String.fromCharCode(...numbers);
  const units: number[] = [];
  for (const n of numbers) {
    if (n >= 0x8000) units.push(0x8000 | (n >> 15));
    units.push(n & 0x7fff);
  }
  let key = '';
  for (let at = 0; at < units.length; at += 8192)
    key += String.fromCharCode(...(units.length > 8192 ? units.slice(at, at + 8192) : units));
  return key;
}

/** The same numbers, in an array of at least some length. */
export function withRoom(numbers: Float64Array, length: number): Float64Array {
  if (numbers.length >= length) return numbers;
  const larger = new Float64Array(2 * length);
  larger.set(numbers);
  return larger;
}
