import type { PathSum } from '../grammar/sums';
import { range, sum } from '../lists';
import type { Candidate } from '../ot/model';
import type { Derivatives } from './newton';
import { isSummed, pooled, type SummedTrial, type Trial } from './trials';

/** Σ frequency × ln P of a MaxEnt grammar. An overt form's probability is the sum over its parses. */
export class Likelihood {
  readonly trials: readonly Trial[];
  readonly summed: readonly SummedTrial[];
  readonly tokens: number;
  private readonly sums: { weight: number; paths: PathSum }[];
  /** Each term is `weight` × ln Σ exp(harmony) over some candidates, whose marks stand row by row. */
  private readonly terms: { weight: number; marks: Float64Array }[];
  private readonly scores: Float64Array;

  constructor(
    trials: readonly (Trial | SummedTrial)[],
    private readonly size: number,
  ) {
    this.trials = pooled(trials.filter((trial): trial is Trial => !isSummed(trial)));
    this.summed = trials.filter(isSummed);
    this.sums = this.summed.flatMap(({ whole, observed }) => [
      { weight: -sum(observed.map(({ frequency }) => frequency)), paths: whole },
      ...observed.map(({ part, frequency }) => ({ weight: frequency, paths: part })),
    ]);
    this.terms = this.trials.flatMap(({ candidates, observed }) => {
      // Marks that all candidates share change no probability, and would only cost precision.
      const shared = range(size).map((c) =>
        candidates.reduce((least, { violations }) => Math.min(least, violations[c]), Infinity),
      );
      const marksOf = (some: readonly Candidate[]): Float64Array => {
        const marks = new Float64Array(some.length * size);
        some.forEach(({ violations }, i) => {
          for (let c = 0; c < size; c++) marks[i * size + c] = violations[c] - shared[c];
        });
        return marks;
      };
      const all = { weight: -sum(observed.map(({ frequency }) => frequency)), marks: marksOf(candidates) };
      return [
        all,
        ...observed.map(({ parses, frequency }) => ({
          weight: frequency,
          marks: marksOf(parses.map((i) => candidates[i])),
        })),
      ];
    });
    this.tokens = sum(trials.flatMap(({ observed }) => observed.map(({ frequency }) => frequency)));
    this.scores = new Float64Array(
      this.trials.reduce((most, { candidates }) => Math.max(most, candidates.length), 0),
    );
  }

  /** The greatest log-likelihood that any model could have: that of the observed shares themselves. */
  get ceiling(): number {
    return sum(
      [...this.trials, ...this.summed].flatMap(({ observed }) => {
        const total = sum(observed.map(({ frequency }) => frequency));
        return observed.map(({ frequency }) => frequency * Math.log(frequency / total));
      }),
    );
  }

  /** −∞ for weights under which endless insertion leaves no probability to any candidate. */
  at(weights: readonly number[]): number {
    // The best harmonies are summed apart from the small remainders, which they would otherwise swallow.
    let [large, small] = [0, 0];
    for (const { weight, marks } of this.terms) {
      const { harmony, rest } = this.score(marks, weights);
      large += weight * harmony;
      small += weight * Math.log1p(rest);
    }
    for (const { weight, paths } of this.sums) {
      const value = paths.at(weights);
      if (value === undefined) return -Infinity;
      large += weight * value;
    }
    return large + small;
  }

  derivatives(weights: readonly number[]): Derivatives {
    const { size, scores } = this;
    const [coarse, fine] = [new Float64Array(size), new Float64Array(size)];
    const hessian = new Float64Array(size * size);
    const [mean, offset, differing] = [new Float64Array(size), new Float64Array(size), new Int32Array(size)];
    let [large, small] = [0, 0];
    for (const { weight, marks } of this.terms) {
      const { best, harmony, rest } = this.score(marks, weights);
      large += weight * harmony;
      small += weight * Math.log1p(rest);
      for (let c = 0; c < size; c++) coarse[c] -= weight * marks[best * size + c];
      if (marks.length === size) continue;
      // Marks are taken from the best candidate's, so that a probability near 1 loses no digits.
      mean.fill(0);
      for (let i = 0; i * size < marks.length; i++) {
        const p = scores[i] / (1 + rest);
        if (i === best || p < 1e-20) continue;
        let count = 0;
        for (let c = 0; c < size; c++)
          if ((offset[c] = marks[i * size + c] - marks[best * size + c]) !== 0) differing[count++] = c;
        for (let a = 0; a < count; a++) {
          const c = differing[a];
          mean[c] += p * offset[c];
          for (let b = 0; b <= a; b++)
            hessian[c * size + differing[b]] += weight * p * offset[c] * offset[differing[b]];
        }
      }
      for (let c = 0; c < size; c++) {
        fine[c] -= weight * mean[c];
        for (let d = 0; d <= c && mean[c] !== 0; d++) hessian[c * size + d] -= weight * mean[c] * mean[d];
      }
    }
    for (const { weight, paths } of this.sums) {
      const { value, mean: marks, covariance } = paths.moments(weights)!;
      large += weight * value;
      for (let c = 0; c < size; c++) {
        coarse[c] -= weight * marks[c];
        for (let d = 0; d <= c; d++) hessian[c * size + d] += weight * covariance[c][d];
      }
    }
    return {
      value: large + small,
      gradient: range(size).map((c) => coarse[c] + fine[c]),
      hessian: range(size).map((c) =>
        range(size).map((d) => hessian[Math.max(c, d) * size + Math.min(c, d)]),
      ),
    };
  }

  /** Leaves in `scores` each candidate's exp(harmony) relative to the best; `rest` is their sum without the best's 1. */
  private score(
    marks: Float64Array,
    weights: readonly number[],
  ): { best: number; harmony: number; rest: number } {
    const { size, scores } = this;
    const count = marks.length / size;
    let best = 0;
    for (let i = 0; i < count; i++) {
      let harmony = 0;
      for (let c = 0; c < size; c++) harmony -= weights[c] * marks[i * size + c];
      scores[i] = harmony;
      if (harmony > scores[best]) best = i;
    }
    const harmony = scores[best];
    let rest = 0;
    for (let i = 0; i < count; i++) if (i !== best) rest += scores[i] = Math.exp(scores[i] - harmony);
    return { best, harmony, rest };
  }
}
