import { cached, sum } from '../lists';
import { Refusal } from '../refusal';
import { isTie, pairOf, type Pair } from './erc';
import { profileKey, type Candidate, type Candidates, type Datum, type Problem } from './model';

const MAX_CELLS = 40_000_000;

/** Whether the ranking decides which of the acceptable candidates is the best. If not, `winnerOf` is always it. */
export function hasHiddenStructure({ acceptable }: Datum): boolean {
  return acceptable.contenders().length > 1;
}

export function winnerOf({ acceptable, tableau, overt }: Datum): Candidate {
  if (acceptable.isEmpty) throw new Refusal(`No candidate of ${tableau.input} is heard as ${overt}.`);
  return acceptable.contenders()[0];
}

/** A winner of the datum set against each rival, in their order. Rivals that tie with it are left out. */
export function pairsOf(
  datum: Datum,
  winner = winnerOf(datum),
  rivals = datum.tableau.candidates.rivals(),
): Pair[] {
  return rivals.map((loser) => pairOf(datum, winner, loser)).filter((pair) => !isTie(pair));
}

/** The comparative tableau of a problem without hidden structure. */
export function comparativeRows(
  { data, constraints }: Problem,
  rivalsOf = ({ tableau }: Datum): readonly Candidate[] => tableau.candidates.rivals(),
): Pair[] {
  // Free variation sets every variant against every other, so rows can far outnumber candidates.
  if (sum(data.map((datum) => rivalsOf(datum).length)) * constraints.length > MAX_CELLS) {
    throw new Refusal(`The winner–loser pairs would fill more than ${MAX_CELLS.toLocaleString('en')} cells.`);
  }
  return data.flatMap((datum) => pairsOf(datum, winnerOf(datum), rivalsOf(datum)));
}

const profiles = new WeakMap<Candidates, ReadonlyMap<string, number>>();

/** The index of the contender that has a candidate's violations, if there is one. */
export function contenderLike(candidate: Candidate, candidates: Candidates): number | undefined {
  return cached(
    profiles,
    candidates,
    () => new Map(candidates.contenders().map((contender, i) => [profileKey(contender), i])),
  ).get(profileKey(candidate));
}

const viable = new WeakMap<Datum, readonly Candidate[]>();

/** The acceptable candidates that win under some ranking, one for each violation profile. */
export function viableParses(datum: Datum): readonly Candidate[] {
  return cached(viable, datum, () =>
    datum.acceptable
      .contenders()
      .filter((parse) => contenderLike(parse, datum.tableau.candidates) !== undefined),
  );
}

const acceptance = new WeakMap<Candidates, WeakMap<Candidates, readonly boolean[]>>();

/** By contender of the datum's input: whether an acceptable candidate has its violations. */
export function wantedContenders({ tableau: { candidates }, acceptable }: Datum): readonly boolean[] {
  const known = cached(acceptance, candidates, () => new WeakMap<Candidates, readonly boolean[]>());
  return cached(known, acceptable, () => {
    const parses = acceptable.contenders();
    const own = new Set(parses.map((parse) => contenderLike(parse, candidates)));
    return candidates.contenders().map((_, i) => own.has(i));
  });
}
