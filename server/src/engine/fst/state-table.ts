import { MAX_STATES, TooLarge } from './machine';

/** The states of a machine that is built only as far as it is searched, numbered in the order in which they are met. */
export class StateTable<S> {
  readonly states: S[] = [];
  private readonly numbers = new Map<number | string, number>();

  /** @param refusal makes what is thrown when the machine needs more than `most` states. */
  constructor(
    private readonly most = MAX_STATES,
    private readonly refusal: () => Error = () => new TooLarge(),
  ) {}

  /** The number of the state that a key stands for. `make` is called only for a new key. */
  numberOf(key: number | string, make: () => S): number {
    let number = this.numbers.get(key);
    if (number === undefined) {
      if (this.states.length === this.most) throw this.refusal();
      this.numbers.set(key, (number = this.states.push(make()) - 1));
    }
    return number;
  }
}
