import { dot, type Solver } from '../math/linear';
import { uniqueBy, sum } from '../lists';
import { profileKey, type Candidate, type Problem } from '../ot/model';
import { differenceOf, WeightSolver, type Margin } from '../weighted/harmonic';
import { MAX_LANGUAGES, tooManyLanguages, type FactorialLanguage, type Typology } from './rankings';

/** The candidates that no other one beats or equals on every constraint. Only they can win under positive weights. */
function unbounded(candidates: readonly Candidate[]): Candidate[] {
  const kept = new Set<Candidate>();
  const distinct = uniqueBy(candidates, profileKey);
  for (const candidate of distinct.toSorted((a, b) => sum(a.violations) - sum(b.violations))) {
    if (![...kept].some(({ violations }) => violations.every((marks, c) => marks <= candidate.violations[c])))
      kept.add(candidate);
  }
  return distinct.filter((candidate) => kept.has(candidate));
}

/** Every language that some positive weights give, each with the least weights that do. */
export function weightedTypology(
  { tableaux, constraints, restrictions }: Problem,
  solve: Solver,
): Typology & { weights: number[][] } {
  const weigher = new WeightSolver(constraints.length, restrictions, solve);
  const options = tableaux.map(({ candidates }) => unbounded(candidates.all()));
  const marginsOf = (input: number, winner: Candidate): Margin[] =>
    options[input]
      .filter((loser) => loser !== winner)
      .map((loser) => ({ difference: differenceOf(winner.violations, loser.violations) }));
  const languages: FactorialLanguage[] = [];
  const weights: number[][] = [];
  const pending = [{ chosen: [] as number[], margins: [] as Margin[], ...weigher.weigh<Margin>([]) }];
  while (pending.length > 0) {
    const node = pending.pop()!;
    const input = node.chosen.length;
    if (input === options.length) {
      weights.push(node.weights!);
      if (languages.push(node.chosen) > MAX_LANGUAGES) throw tooManyLanguages();
      continue;
    }
    for (const [option, winner] of [...options[input].entries()].reverse()) {
      const added = marginsOf(input, winner);
      const margins = [...node.margins, ...added];
      const found = added.every(({ difference }) => dot(difference, node.weights!) >= 1)
        ? node
        : weigher.weigh(margins, [
            ...node.binding.filter(({ difference }) => dot(difference, node.weights!) < 1.001),
            ...added.slice(0, 20),
          ]);
      if (found.weights)
        pending.push({
          chosen: [...node.chosen, option],
          margins,
          weights: found.weights,
          binding: found.binding,
        });
    }
  }
  return { options, languages, weights };
}
