import { isExplained } from '../eval/evaluate';
import { DecisionGraph } from '../eval/decision-graph';
import { Sieve } from '../eval/sieve';
import { range } from '../lists';
import { pairOf, type Erc, type Pair } from '../ot/erc';
import { fromValues } from '../ot/hierarchy';
import type { Datum, Problem } from '../ot/model';
import { toNumber } from '../math/rational';
import { Prospect } from '../search/prospect';
import { DriftWatch } from './drift';
import { restrict } from './demotion';
import { endingWith, feeder, type Outcome, type Run, startingValues } from './learner';
import { NoisyRanking } from '../weighted/noise';
import type { Rule } from './rules';

/**
 * How a heard form is parsed. `rip`: under the ranking that made the error. `rrip`: under a fresh draw. `eip`: as
 * the first of up to a thousand draws that produces the form itself (both Jarosz 2013).
 */
export const PARSERS = ['rip', 'rrip', 'eip'] as const;
const EIP_DRAWS = 1000;

export interface Noise {
  readonly noise: number;
  /** The step at the first datum. It shrinks geometrically to `finalPlasticity` at the last. */
  readonly plasticity: number;
  readonly finalPlasticity: number;
}

export interface StochasticSettings extends Noise {
  readonly rule: Rule;
  readonly parser: (typeof PARSERS)[number];
}

const START_VALUE = 100;

/** The factor by which the plasticity shrinks at each datum. */
export function decayOf({ plasticity, finalPlasticity }: Noise, maxData: number): number {
  return maxData > 1 ? (finalPlasticity / plasticity) ** (1 / (maxData - 1)) : 1;
}

/** A datum, made ready to be evaluated many times. */
interface Word {
  readonly datum: Datum;
  readonly outputs: Sieve;
  readonly parses: Sieve;
  /** Where its outputs and its parses start in the decision graph. */
  readonly outputNode: number;
  readonly parseNode: number;
  /** By output: whether it is right. */
  readonly wanted: readonly boolean[];
  /** The constraints on which any of its outputs and parses differ. */
  readonly relevant: readonly number[];
  /** By parse and output: the rows of the errors so far. */
  readonly rows: (Pair | undefined)[][];
}

function wordOf(datum: Datum, graph: DecisionGraph): Word {
  const [outputs, parses] = [Sieve.of(datum.tableau.candidates), Sieve.of(datum.acceptable)];
  const [first, ...others] = [...outputs.contenders, ...parses.contenders];
  const relevant = range(outputs.width).filter((c) =>
    others.some(({ violations }) => violations[c] !== first.violations[c]),
  );
  return {
    datum,
    outputs,
    parses,
    outputNode: graph.nodeOf(outputs),
    parseNode: graph.nodeOf(parses),
    wanted: Prospect.of(datum).wanted,
    relevant,
    rows: parses.contenders.map(() => []),
  };
}

function rowOf({ datum, parses, outputs, rows }: Word, parse: number, output: number): Pair {
  return (rows[parse][output] ??= pairOf(datum, parses.contenders[parse], outputs.contenders[output]));
}

/** The Gradual Learning Algorithm (Boersma 1997) under any update rule, on data with or without hidden structure. */
export function learnStochastically(problem: Problem, run: Run, settings: StochasticSettings): Outcome {
  const { restrictions } = problem;
  const graph = new DecisionGraph();
  const words = problem.data
    .filter(({ acceptable }) => !acceptable.isEmpty)
    .map((datum) => wordOf(datum, graph));
  const values = Float64Array.from(startingValues(run, problem, START_VALUE));
  const ranking = new NoisyRanking(values, settings.noise, run.random);
  // The update goes by the draw that made the error, which a parser that draws again must set aside.
  const erring = settings.parser === 'rip' ? ranking.drawn : new Float64Array(values.length);
  const update = realUpdater(settings.rule, values, erring);
  const watch = new DriftWatch(values, run.maxData, settings.noise);
  const next = feeder(words, run);
  // A restriction holds under noise only if its two constraints stand well apart.
  const gap = Math.max(1, 10 * settings.noise);
  restrict(values, restrictions, gap, gap);

  /** Leaves in `ranking` a fresh draw under which a word is to be parsed, and says whether there is one. */
  const drawAgain = ({ outputNode, wanted, relevant }: Word): boolean => {
    erring.set(ranking.drawn);
    for (let tries = 0; tries < EIP_DRAWS; tries++) {
      ranking.draw(relevant);
      if (settings.parser === 'rrip' || wanted[graph.winner(outputNode, ranking.drawn)]) return true;
    }
    return false;
  };

  const decay = decayOf(settings, run.maxData);
  const data = words.length > 0 ? run.maxData : 0;
  let updates = 0;
  for (let fed = 1, step = settings.plasticity; fed <= data; fed++, step *= decay) {
    watch.tick(fed);
    const word = next();
    ranking.draw(word.relevant);
    const output = graph.winner(word.outputNode, ranking.drawn);
    if (word.wanted[output] || (erring !== ranking.drawn && !drawAgain(word))) continue;
    const row = rowOf(word, graph.winner(word.parseNode, ranking.drawn), output);
    const before = run.record && Array.from(values);
    update(row, step);
    restrict(values, restrictions, gap, gap);
    watch.moved(step);
    updates++;
    if (before) run.record({ kind: 'update', updates, data: fed, row, before, after: Array.from(values) });
  }
  const hierarchy = fromValues(values, 'any-order');
  const order = hierarchy.strata.flat();
  // The contenders decide most data, which spares a search of all the candidates.
  const isRight = (datum: Datum): boolean =>
    Prospect.of(datum).winsUnder(order) &&
    (Sieve.of(datum.tableau.candidates).isSettledBy(hierarchy.strata) || isExplained(datum, hierarchy));
  const unexplained = problem.data.filter((datum) => !isRight(datum));
  return { ...endingWith(unexplained), updates, data, hierarchy, drifting: watch.drifting() };
}

/** An update rule on real values. An L is undominated if it was so in `drawn`, the draw that made the error. */
export function realUpdater(
  { demotes, fall, promotion }: Rule,
  values: Float64Array,
  drawn: Float64Array,
): (row: Erc, step: number) => void {
  const size = values.length;
  const gains = new Float64Array((size + 1) ** 2).fill(NaN);
  return ({ w, l }, step) => {
    let top = -1;
    for (let i = 0; i < w.length; i++) if (top < 0 || drawn[w[i]] > drawn[top]) top = w[i];
    let undominated = 0;
    for (let i = 0; i < l.length; i++) {
      const c = l[i];
      if (top < 0 || drawn[c] >= drawn[top]) undominated++;
      else if (demotes === 'undominated') continue;
      values[c] = (fall === 'below-w' && top >= 0 ? Math.min(values[c], values[top]) : values[c]) - step;
    }
    if (!promotion || w.length === 0) return;
    const at = undominated * (size + 1) + w.length;
    if (Number.isNaN(gains[at])) gains[at] = toNumber(promotion(BigInt(undominated), BigInt(w.length)));
    for (let i = 0; i < w.length; i++) values[w[i]] += step * gains[at];
  };
}
