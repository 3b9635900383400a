import { Sieve } from '../eval/sieve';
import { NoisyRanking } from '../learners/noisy-ranking';
import { NoisyWeights } from '../learners/perceptron';
import { cached, groupBy, range, sum } from '../lists';
import type { Datum, Form, Problem, Tableau } from '../ot/model';
import type { Random } from '../random';
import { probabilities } from './probability';

/** How often a grammar gives an overt form, beside how often it was heard. Both are shares of its tableau. */
export interface Forecast {
  readonly tableau: Tableau;
  readonly overt: string;
  readonly datum?: Datum;
  readonly observed: number;
  readonly predicted: number;
  /** The standard error, where the prediction comes from sampling. */
  readonly error?: number;
}

/** About how many evaluations a sampled forecast may take in all. */
const EVALUATIONS = 2_000_000;

type Shares = readonly { readonly form: Form; readonly share: number }[];
type Tally = { -readonly [Key in keyof Forecast]: Forecast[Key] };

function forecast({ data }: Problem, sharesOf: (tableau: Tableau) => Shares, draws?: number): Forecast[] {
  return [...groupBy(data, ({ tableau }) => tableau)].flatMap(([tableau, own]) => {
    const total = sum(own.map(({ frequency }) => frequency));
    const forms = new Map<string, Tally>();
    const tallyOf = (overt: string): Tally =>
      cached(forms, overt, () => ({
        tableau,
        overt,
        datum: undefined,
        observed: 0,
        predicted: 0,
        error: undefined,
      }));
    for (const { form, share } of sharesOf(tableau)) {
      const tally = tallyOf(form.overt);
      tally.predicted = Math.min(1, tally.predicted + share);
    }
    for (const datum of own) {
      const tally = tallyOf(datum.overt);
      tally.datum ??= datum;
      if (total > 0) tally.observed += datum.frequency / total;
    }
    if (draws)
      for (const tally of forms.values())
        tally.error = Math.sqrt((tally.predicted * (1 - tally.predicted)) / draws);
    return [...forms.values()];
  });
}

const drawsFor = (work: number): number => Math.max(2000, Math.min(100_000, Math.round(EVALUATIONS / work)));

export function forecastMaxEnt(problem: Problem, weights: readonly number[]): Forecast[] {
  return forecast(problem, ({ candidates }) =>
    probabilities(candidates.all(), weights).map((share, i) => ({ form: candidates.all()[i], share })),
  );
}

/** Stochastic OT. Candidates with equal violations share their wins equally. */
export function forecastRanking(
  problem: Problem,
  values: readonly number[],
  noise: number,
  random: Random,
): Forecast[] {
  const ranking = new NoisyRanking(Float64Array.from(values), noise, random);
  const draws = drawsFor(problem.tableaux.length);
  const sharesOf = ({ candidates }: Tableau): Shares => {
    const sieve = Sieve.of(candidates);
    const wins = new Float64Array(sieve.contenders.length);
    for (let i = 0; i < draws; i++) {
      ranking.draw(sieve.telling);
      wins[ranking.winner(sieve)]++;
    }
    return candidates
      .optima([range(values.length)])
      .flatMap((group, i) =>
        group.shortest(1000).map((form, _, tied) => ({ form, share: wins[i] / draws / tied.length })),
      );
  };
  return forecast(problem, sharesOf, draws);
}

export function forecastNoisyWeights(
  problem: Problem,
  weights: readonly number[],
  noise: number,
  random: Random,
): Forecast[] {
  const grammar = new NoisyWeights(Float64Array.from(weights), noise, random);
  const draws = drawsFor(sum(problem.data.map(({ tableau }) => tableau.candidates.all().length)) / 4);
  const sharesOf = ({ candidates }: Tableau): Shares => {
    const all = candidates.all();
    const wins = new Float64Array(all.length);
    for (let i = 0; i < draws; i++) {
      grammar.draw();
      wins[grammar.winner(all)]++;
    }
    return all.map((form, i) => ({ form, share: wins[i] / draws }));
  };
  return forecast(problem, sharesOf, draws);
}
