/** A request that cannot be met, with a message written for the user. Any other error is a bug. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

/** The result of some work, or else of `otherwise`, which is told why it was refused. */
export function unlessRefused<T>(work: () => T, otherwise: (message: string, refusal: Refusal) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return otherwise(error.message, error);
    throw error;
  }
}
