import { cached } from '../lists';
import { isTie, pairOf, type Pair } from './erc';
import { profileKey, sameViolations, type Candidate, type Datum, type Problem } from './model';

/** Whether the datum leaves open which violation profile is the winner's. */
export function hasHiddenStructure({ acceptable }: Datum): boolean {
  return !acceptable.isEmpty && acceptable.example().violations.some((_, c) => acceptable.differOn(c));
}

/** A winner of the datum set against each rival, in the table's order. Rivals that tie with it are left out. */
export function pairsOf(datum: Datum, winner: Candidate = datum.acceptable.example()): Pair[] {
  return datum.tableau.candidates
    .rivals()
    .map((loser) => pairOf(datum, winner, loser))
    .filter((pair) => !isTie(pair));
}

/** The comparative tableau of a problem without hidden structure. */
export function comparativeRows({ data }: Problem): Pair[] {
  return data.flatMap((datum) => pairsOf(datum));
}

const viable = new WeakMap<Datum, readonly Candidate[]>();

/** The acceptable candidates that win under some ranking, one for each violation profile. */
export function viableParses(datum: Datum): readonly Candidate[] {
  return cached(viable, datum, () => {
    const winning = new Set(datum.tableau.candidates.contenders().map(profileKey));
    return datum.acceptable.contenders().filter((parse) => winning.has(profileKey(parse)));
  });
}

export function isAmong(candidate: Candidate, others: readonly Candidate[]): boolean {
  return others.some((other) => sameViolations(other.violations, candidate.violations));
}
