/** What data prove of the rankings that derive them. */
import { range, uniqueBy } from '../lists';
import { keyOfAll, necessaryPairs } from '../ot/basis';
import type { Restriction } from '../ot/model';
import { commonTo, type Common } from '../search/parsings';
import type { Goal } from './model';
import { searchDerivations, type FittingRankings, type DerivationSpace } from './search';

const MOST_ANALYSES = 5000;

/**
 * Every set of derivations that fits: those with no other end, or failing that those with ties. Rankings fit if and
 * only if they meet the conditions of one. Nothing if there are too many to list.
 */
export function analysesOf(goals: readonly Goal[], space: DerivationSpace): FittingRankings[] | undefined {
  const all: FittingRankings[] = [];
  const add = ({ bases, choices }: FittingRankings): boolean =>
    all.push({ bases, choices: [...choices] }) > MOST_ANALYSES;
  for (const ties of ['all', 'any'] as const) {
    if (all.length > 0) break;
    if (!searchDerivations(goals, space, ties, add) || all.length > MOST_ANALYSES) return undefined;
  }
  return uniqueBy(all, ({ bases }) => bases.map(keyOfAll).join());
}

/** By level: what it must rank under all of some sets of derivations. */
export const commonByLevel = (grammars: readonly FittingRankings['bases'][], size: number): Common[] =>
  range(grammars[0].length).map((level) =>
    commonTo(
      uniqueBy(grammars, (bases) => keyOfAll(bases[level])).map((bases) => ({ basis: bases[level] })),
      size,
    ),
  );

/**
 * The pairs that some level must rank, where the data leave open which. Within one set of derivations the levels are
 * ranked independently, so there one of them has to need the pair by itself.
 */
export function pairsOfSomeLevel(grammars: readonly FittingRankings['bases'][], size: number): Restriction[] {
  const needed = grammars.map((bases) =>
    bases.map((basis) => new Set(necessaryPairs(basis, size).map(String))),
  );
  return range(size)
    .flatMap((higher) => range(size).map((lower): Restriction => [higher, lower]))
    .filter((pair) => {
      const needs = needed.map((levels) => levels.map((pairs) => pairs.has(String(pair))));
      const isSettled = needs[0].some((_, level) => needs.every((levels) => levels[level]));
      return !isSettled && needs.every((levels) => levels.includes(true));
    });
}
