import { onSameBudget } from '../../engine/effort';

/** A list for a result's JSON whose items are made one at a time, as they are written. */
export class Lazy<T> implements Iterable<T> {
  constructor(private readonly items: () => Iterator<T>) {}

  [Symbol.iterator](): Iterator<T> {
    return this.items();
  }

  toJSON(): T[] {
    return [...this];
  }
}

export function lazily<T, U>(items: Iterable<T>, make: (item: T) => U): Lazy<U> {
  const made = onSameBudget(make);
  return new Lazy(function* () {
    for (const item of items) yield made(item);
  });
}
