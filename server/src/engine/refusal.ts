/** A request that cannot be met, with a message written for the user. Any other error is a bug. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
