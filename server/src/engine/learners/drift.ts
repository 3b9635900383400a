import { range } from '../lists';

/** A value is on the move if it goes one way by this share of all the steps that it could have taken. */
const STEADY = 0.002;

interface Moment {
  readonly values: Float64Array;
  /** The sum of the plasticity over all data so far. */
  readonly offered: number;
  /** The sum of the squares of the steps taken. */
  readonly jitter: number;
}

/** Tells values that keep moving one way from values that jitter around a resting place, by the second half of a run. */
export class DriftWatch {
  private readonly moments: Moment[] = [];
  private checkpoint: number;
  private offered = 0;
  private jitter = 0;

  constructor(
    private readonly values: Float64Array,
    private readonly length: number,
    private readonly noise: number,
  ) {
    this.checkpoint = Math.ceil(length / 2);
  }

  tick(fed: number, step: number): void {
    this.offered += step;
    if (fed !== this.checkpoint) return;
    this.moments.push(this.now());
    this.checkpoint = Math.ceil((3 * this.length) / 4);
  }

  moved(step: number): void {
    this.jitter += step * step;
  }

  /** Those that moved the same way in both of the last quarters, in each by more than a random walk would. */
  drifting(): number[] {
    if (this.moments.length < 2) return [];
    const [half, later, end] = [...this.moments, this.now()];
    const direction = (c: number, from: Moment, to: Moment): number => {
      const change = to.values[c] - from.values[c];
      // Values that already get everything right still creep apart at each rare error, which is no drift.
      const creep = Math.min(this.noise / 2, STEADY * (to.offered - from.offered));
      return Math.abs(change) > Math.max(3 * Math.sqrt(to.jitter - from.jitter), creep)
        ? Math.sign(change)
        : 0;
    };
    return range(this.values.length).filter((c) => direction(c, half, later) * direction(c, later, end) > 0);
  }

  private now(): Moment {
    return { values: this.values.slice(), offered: this.offered, jitter: this.jitter };
  }
}
