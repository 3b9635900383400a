import { isExplained } from '../eval/evaluate';
import type { Lattice } from '../grammar/lattice';
import { cached, recentOnly } from '../lists';
import { compare, pairOf } from '../ot/erc';
import { fromValues, weighted } from '../ot/hierarchy';
import { sameViolations, type Candidate, type Datum, type Problem, type Restriction } from '../ot/model';
import { tidy } from '../math/rational';
import { NoisyWeights, TIE_TOLERANCE } from '../weighted/noise';
import { isSummed, trialsOf } from '../weighted/trials';
import { DriftWatch } from './drift';
import { endingWith, feeder, type Outcome, type Run, allFit, startingValues } from './learner';
import type { Rule } from './rules';
import { decayOf, realUpdater, type Noise } from './stochastic';

const NOISY_START = 10;

/**
 * Weights that break a restriction meet halfway. That takes them no farther from any weights that fit, so the
 * perceptron still converges. Only lowering one would undo its promotions for ever.
 */
function keepOrder(weights: Float64Array, restrictions: readonly Restriction[], slack = 0): void {
  for (let broken = true; broken;) {
    broken = false;
    for (const [higher, lower] of restrictions) {
      const excess = weights[lower] - weights[higher];
      if (excess <= 0) continue;
      broken ||= excess > slack + 1e-13 * (1 + Math.abs(weights[lower]));
      weights[higher] = weights[lower] -= excess / 2;
    }
  }
  for (const [higher, lower] of restrictions) weights[lower] = Math.min(weights[lower], weights[higher]);
  for (let c = 0; c < weights.length; c++) if (weights[c] < 0) weights[c] = 0;
}

/** A datum, evaluated under the last draw of the weights. */
interface Word {
  readonly datum: Datum;
  /** The learner's wrong output, if it has one. Without noise, a tie is wrong too. */
  error(): Candidate | undefined;
  parse(): Candidate;
}

function listedWord(
  datum: Datum,
  candidates: readonly Candidate[],
  parses: readonly number[],
  grammar: NoisyWeights,
  noisy: boolean,
): Word {
  const own = parses.map((i) => candidates[i]);
  const isRight = candidates.map(({ violations }) =>
    own.some((parse) => sameViolations(parse.violations, violations)),
  );
  const rivals = candidates.filter((_, i) => !isRight[i]);
  const parse = (): Candidate => own[grammar.winner(own)];
  const error = (): Candidate | undefined => {
    if (noisy) {
      const output = grammar.winner(candidates);
      return isRight[output] ? undefined : candidates[output];
    }
    const rival = rivals[grammar.winner(rivals)];
    return rival && grammar.cost(rival) < grammar.cost(parse()) + TIE_TOLERANCE ? rival : undefined;
  };
  return { datum, parse, error };
}

/** How many of the cheapest profiles are searched for a rival that ties. */
const TIES_TRIED = 4;
const MOST_REMEMBERED = 10_000;

function searchedWord(datum: Datum, grammar: NoisyWeights, noisy: boolean): Word {
  const candidates = datum.tableau.candidates as Lattice;
  const parse = (): Candidate => grammar.best(datum.acceptable);
  const error = (): Candidate | undefined => {
    const own = parse();
    const outputs = noisy
      ? [grammar.best(candidates)]
      : candidates.cheapest(weighted(grammar.drawn), TIES_TRIED);
    return outputs.find(
      (rival) =>
        grammar.cost(rival) < grammar.cost(own) + TIE_TOLERANCE &&
        !sameViolations(rival.violations, own.violations) &&
        rival.overt !== own.overt,
    );
  };
  // Where no weights fit, the same few vectors of weights come round again and again.
  const known = recentOnly<{ rival?: Candidate }>(MOST_REMEMBERED);
  const remembered = (): Candidate | undefined =>
    cached(known, grammar.drawn.join(), () => ({ rival: error() })).rival;
  return { datum, parse, error: noisy ? error : remembered };
}

/**
 * The perceptron (Boersma and Pater 2016): on an error, each weight moves by the step times the loser's marks less
 * the winner's, unless a `rule` says otherwise. With `noisy` it feeds all the data; without, it stops once every
 * winner is strictly best.
 */
export function learnByPerceptron(
  problem: Problem,
  run: Run,
  settings: Noise & { readonly noisy: boolean; readonly rule?: Rule },
): Outcome {
  const { noisy, rule } = settings;
  const weights = Float64Array.from(startingValues(run, problem, noisy ? NOISY_START : 0));
  keepOrder(weights, problem.restrictions);
  const grammar = new NoisyWeights(weights, noisy ? settings.noise : 0, run.random);
  const byRule = rule && realUpdater(rule, weights, grammar.drawn);

  const words = trialsOf(problem).flatMap((trial) =>
    isSummed(trial)
      ? trial.observed.map(({ datum }) => searchedWord(datum, grammar, noisy))
      : trial.observed.map(({ datum, parses }) =>
          listedWord(datum, trial.candidates, parses, grammar, noisy),
        ),
  );
  const hasNoError = allFit(words, (word) => !word.error());
  const isDone = (): boolean => {
    if (noisy) return false;
    grammar.draw();
    return hasNoError();
  };

  const next = feeder(words, run);
  const decay = decayOf(settings, run.maxData);
  const watch = new DriftWatch(weights, run.maxData, settings.noise);
  let [updates, data] = [0, 0];
  for (let step = settings.plasticity, done = isDone(); !done && data < run.maxData; step *= decay) {
    watch.tick(++data);
    const word = next();
    grammar.draw();
    const loser = word.error();
    if (!loser) continue;
    const winner = word.parse();
    const before = run.record && Array.from(weights);
    if (byRule) byRule(compare(winner.violations, loser.violations), step);
    else
      for (let c = 0; c < weights.length; c++)
        weights[c] += step * (loser.violations[c] - winner.violations[c]);
    // Without noise, the least difference between two weights would break a tie.
    keepOrder(weights, problem.restrictions, noisy ? step / 1000 : 0);
    watch.moved(step);
    updates++;
    if (before) {
      const row = pairOf(word.datum, winner, loser);
      run.record({ kind: 'update', updates, data, row, before, after: Array.from(weights) });
    }
    done = isDone();
  }
  const rounded = weights.map((weight) => tidy(Number(weight.toFixed(10))));
  const hierarchy = fromValues(rounded, 'weights');
  const unexplained = problem.data.filter((datum) => !isExplained(datum, hierarchy));
  const drifting = noisy ? watch.drifting() : undefined;
  return { ...endingWith(unexplained), updates, data, hierarchy, drifting };
}
