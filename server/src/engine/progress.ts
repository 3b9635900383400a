/** Loops that say how far they are, so that a long job can show it. What they tell has no effect on a result. */

export interface Loop {
  /** What it does, for the user: `Evaluating the words`. */
  readonly phase: string;
  readonly total: number;
  done: number;
}

/** Is told of the outermost loop before each of its turns, and of nothing when that loop has ended. */
export type LoopWatcher = (loop?: Readonly<Loop>) => void;

let watcher: LoopWatcher | undefined;
let outermost: Loop | undefined;

/** Sets the thread's one watcher, or removes it. */
export function watchLoops(next?: LoopWatcher): void {
  watcher = next;
  outermost = undefined;
}

/** The items of a loop that may be long: `for (const word of inPhase('Checking the words', words))`. */
export function inPhase<T>(phase: string, items: readonly T[]): Iterable<T> {
  return watcher && !outermost && items.length > 1 ? watched(phase, items) : items;
}

/** `items.map(make)`, for a loop that may be long. */
export function mapInPhase<T, U>(
  phase: string,
  items: readonly T[],
  make: (item: T, index: number) => U,
): U[] {
  return Array.from(inPhase(phase, items), make);
}

function* watched<T>(phase: string, items: readonly T[]): Generator<T> {
  const loop = (outermost = { phase, total: items.length, done: 0 });
  try {
    for (; loop.done < items.length; loop.done++) {
      watcher?.(loop);
      yield items[loop.done];
    }
  } finally {
    outermost = undefined;
    watcher?.();
  }
}
