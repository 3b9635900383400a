import { MAX_STATES, TooLarge, type Marks } from '../fst/machine';
import { StateTable } from '../fst/state-table';
import { cached, packed, range } from '../lists';
import type { MarkedStep, ViolationCounter } from './constraint';
import { Weight } from './weight';

export interface JointStep {
  readonly to: number;
  readonly weight: Weight;
}

/** The steps on one symbol that have been worked out so far. */
interface KnownSteps {
  /** By state. */
  readonly joint: Map<number, readonly JointStep[]>;
  /** By a constraint's own state, times the number of constraints, plus its place. */
  readonly own: (readonly MarkedStep[] | undefined)[];
}

/** All the constraints reading one candidate together. Only the states that some candidate reaches are ever made. */
export class Product {
  readonly zero: Weight;
  private readonly table = new StateTable<readonly number[]>();
  private readonly bySymbol = new Map<string, KnownSteps>();
  private readonly weights = new Map<string, Weight>();

  constructor(private readonly counters: readonly ViolationCounter[]) {
    this.zero = this.shared(counters.map(() => 0));
    this.table.numberOf(packed(this.zero.marks), () => this.zero.marks);
  }

  /** The one copy of a weight. Equal weights are thus the same object, and can be compared with ===. */
  shared(marks: Marks): Weight {
    return cached(this.weights, packed(marks), () => Weight.of(marks));
  }

  plus(a: Weight, b: Weight): Weight {
    return a === this.zero
      ? b
      : b === this.zero
        ? a
        : this.shared(a.marks.map((marks, c) => marks + b.marks[c]));
  }

  after(state: number, symbol: string): readonly JointStep[] {
    const { counters } = this;
    const { joint, own } = cached(this.bySymbol, symbol, () => ({ joint: new Map(), own: [] }));
    const stepsOf = (at: number, c: number): readonly MarkedStep[] =>
      (own[at * counters.length + c] ??= counters[c].steps(at, symbol));
    return cached(joint, state, () => this.combined(this.table.states[state].map(stepsOf)));
  }

  /** The marks for ending in a state, if a candidate may. */
  ending(state: number): Weight | undefined {
    const marks = this.counters.map((counter, c) => counter.ending(this.table.states[state][c]));
    return marks.every((count) => count !== undefined) ? this.shared(marks) : undefined;
  }

  /** Each way to take one step of every constraint. */
  private combined(steps: readonly (readonly MarkedStep[])[]): JointStep[] {
    const count = steps.reduce((ways, { length }) => ways * length, 1);
    if (count > MAX_STATES) throw new TooLarge();
    return range(count).map((way) => {
      const [to, weight] = [this.zero.marks.slice(), this.zero.marks.slice()];
      for (let c = steps.length - 1, rest = way; c >= 0; rest = Math.floor(rest / steps[c--].length)) {
        const step = steps[c][rest % steps[c].length];
        to[c] = step.to;
        weight[c] = step.marks;
      }
      return { to: this.table.numberOf(packed(to), () => to), weight: this.shared(weight) };
    });
  }
}
