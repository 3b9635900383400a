import { range } from '../lists';

/** A value counts as drifting if its net steps in one direction exceed this share of the data. */
const STEADY = 0.002;
const FEWEST_STEPS = 25;

/** How each value moved over a stretch of a run. Moves count in steps, so that small late ones weigh as much. */
interface Stretch {
  readonly start: Float64Array;
  readonly net: Float64Array;
  readonly squares: Float64Array;
}

/** Tells values that keep moving one way from those that jitter around a resting place, after a run's first quarter. */
export class DriftWatch {
  private readonly stretches: Stretch[] = [];
  private current?: Stretch;
  private readonly last: Float64Array;
  private readonly stretchLength: number;
  private checkpoint: number;

  constructor(
    private readonly values: Float64Array,
    length: number,
    private readonly noise: number,
  ) {
    this.last = values.slice();
    this.stretchLength = Math.ceil((3 * length) / 8);
    this.checkpoint = Math.ceil(length / 4);
  }

  tick(fed: number): void {
    if (fed !== this.checkpoint) return;
    const { values } = this;
    this.last.set(values);
    this.current = {
      start: values.slice(),
      net: new Float64Array(values.length),
      squares: new Float64Array(values.length),
    };
    if (this.stretches.push(this.current) < 2) this.checkpoint += this.stretchLength;
  }

  moved(step: number): void {
    const { values, last, current } = this;
    if (!current) return;
    const scale = 1 / step;
    for (let c = 0; c < values.length; c++) {
      const steps = (values[c] - last[c]) * scale;
      last[c] = values[c];
      current.net[c] += steps;
      current.squares[c] += steps * steps;
    }
  }

  /** The constraints that moved the same way in both stretches, and farther than a random walk would. */
  drifting(): number[] {
    if (this.stretches.length < 2) return [];
    const [early, late] = this.stretches;
    return range(this.values.length).filter((c) => {
      const [first, second] = this.stretches.map(({ net, squares }) => net[c] / Math.sqrt(squares[c]));
      const isSteady =
        first * second > 0 &&
        Math.min(Math.abs(first), Math.abs(second)) > 1.5 &&
        Math.abs(first + second) > 5;
      // Values that already get everything right still creep apart at each rare error, which is no drift.
      const isFar =
        Math.abs(late.net[c]) > STEADY * this.stretchLength ||
        Math.min(Math.abs(late.start[c] - early.start[c]), Math.abs(this.values[c] - late.start[c])) >
          this.noise;
      return isSteady && isFar && Math.abs(late.net[c]) > FEWEST_STEPS;
    });
  }
}
