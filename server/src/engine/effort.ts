/** A budget of search steps. Searches stop by work done, never by the clock, so results are the same everywhere. */
export class Effort {
  private spent = 0;

  constructor(
    readonly limit: number,
    private readonly parent?: Effort,
  ) {}

  get exhausted(): boolean {
    return this.spent > this.limit || (this.parent?.exhausted ?? false);
  }

  /** How much of it is spent, from 0 to 1. */
  get fraction(): number {
    return Math.min(1, this.spent / this.limit);
  }

  /** Charges some steps, and says whether the search may go on. */
  spend(steps: number): boolean {
    this.spent += steps;
    this.parent?.spend(steps);
    return !this.exhausted;
  }

  static unlimited(): Effort {
    return new Effort(Infinity);
  }

  /** A budget for one part of the work: a fraction of what is left, charged to this one too. */
  share(fraction: number): Effort {
    return new Effort(Math.max(0, this.limit - this.spent) * fraction, this);
  }
}
