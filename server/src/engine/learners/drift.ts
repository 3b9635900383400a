import { range } from '../lists';

/** Tells values that keep moving one way from values that jitter around a resting place, by the second half of a run. */
export class DriftWatch {
  private readonly marks: { values: Float64Array; jitter: number }[] = [];
  private readonly checkpoints: number[];
  /** The sum of the squares of the steps taken. */
  private jitter = 0;

  constructor(
    private readonly values: Float64Array,
    length: number,
    private readonly noise: number,
  ) {
    this.checkpoints = [Math.ceil(length / 2), Math.ceil((3 * length) / 4)];
  }

  tick(fed: number): void {
    if (fed === this.checkpoints[this.marks.length])
      this.marks.push({ values: this.values.slice(), jitter: this.jitter });
  }

  moved(step: number): void {
    this.jitter += step * step;
  }

  /** Those that moved the same way in both of the last quarters, in each by more than a random walk would. */
  drifting(): number[] {
    if (this.marks.length < 2) return [];
    const [half, later] = this.marks;
    const quarters = [
      [half, later],
      [later, { values: this.values, jitter: this.jitter }],
    ];
    const direction = (c: number, [from, to]: (typeof quarters)[number]): number => {
      const change = to.values[c] - from.values[c];
      return Math.abs(change) > Math.max(3 * Math.sqrt(to.jitter - from.jitter), this.noise / 2)
        ? Math.sign(change)
        : 0;
    };
    return range(this.values.length).filter((c) => direction(c, quarters[0]) * direction(c, quarters[1]) > 0);
  }
}
