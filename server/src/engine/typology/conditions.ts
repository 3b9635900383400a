import { cached } from '../lists';
import { informative, fusionalReduction } from '../ot/basis';
import { compare, restrictionRows, type Erc } from '../ot/erc';
import type { Problem } from '../ot/model';
import type { FactorialLanguage, Typology } from './rankings';

/** Makes a function that gives a language's ranking conditions. Languages with a winner in common share the work on it. */
export function rankingConditions(
  { options }: Typology,
  problem: Problem,
): (language: FactorialLanguage) => Erc[] {
  const known = options.map(() => new Map<number, Erc[]>());
  const rowsOf = (winner: number, input: number): Erc[] =>
    cached(known[input], winner, () =>
      informative(
        options[input].map((loser) => compare(options[input][winner].violations, loser.violations)),
      ),
    );
  const restrictions = restrictionRows(problem.restrictions);
  return (language) =>
    fusionalReduction([...language.flatMap(rowsOf), ...restrictions], problem.constraints.length);
}
