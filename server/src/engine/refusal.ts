/** A request that cannot be met, with a message written for the user. Any other error is a bug. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

type Otherwise<T> = (message: string, refusal: Refusal) => T;

/** The result of some work. If it is refused: that of `otherwise`, which is told why, or else undefined. */
export function unlessRefused<T>(work: () => T): T | undefined;
export function unlessRefused<T>(work: () => T, otherwise: Otherwise<T>): T;
export function unlessRefused<T>(work: () => T, otherwise?: Otherwise<T>): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return otherwise?.(error.message, error);
    throw error;
  }
}
