/** Contenders from the search for winners alone, for candidates that are too many to sweep. */
import { charge } from '../effort';
import { packed, range } from '../lists';
import { Random } from '../math/random';
import { beatsOn, certifyAgainst, Conditions, type Challenger } from './certificate';
import { inOrder } from './hierarchy';
import { profileKey, type Candidate, type Candidates, type Cost } from './model';

/** What the search needs of a set of candidates. */
export interface Searchable<C> extends Pick<Candidates, 'isEmpty' | 'example'> {
  best(costs: readonly Cost[]): C;
}

/** Random rankings are tried for as long as each new contender takes at most this many. */
const DRAWS_PER_CONTENDER = 4;

/**
 * Reports a group of tied members for each profile that wins under some ranking. Random rankings give the first. Each is then
 * proved against those found so far, and a proof that fails turns up another. All that it reports can win, even if it is stopped.
 */
export function searchContenders<C extends Searchable<C>>(
  candidates: C,
  size: number,
  found: (group: C) => void,
): void {
  if (candidates.isEmpty) return;
  const known: Candidate[] = [];
  const profiles = new Set<string>();
  const winnerUnder = (order: readonly number[]): Candidate => {
    const group = candidates.best(inOrder(order));
    const winner = group.example();
    if (profiles.size < profiles.add(profileKey(winner)).size) {
      known.push(winner);
      found(group);
    }
    return winner;
  };
  const random = new Random(1);
  for (let draws = 0; draws <= DRAWS_PER_CONTENDER * known.length; draws++)
    winnerUnder(random.shuffle(range(size)));

  /** For a constraint and some marks above it: that no candidate with those marks does better on it. Contenders share these. */
  const proofs = new Set<string>();
  for (const { violations: own } of known) {
    const conditions = new Conditions(size);
    const challenge: Challenger = (top) => {
      const key = packed([top.at(-1)!, ...own.map((marks, c) => (top.includes(c) ? marks + 1 : 0))]);
      if (proofs.has(key)) return undefined;
      charge(known.length);
      const beats = ({ violations }: Candidate): boolean => beatsOn(top, violations, own);
      const rival = known.find(beats) ?? winnerUnder(conditions.orderFrom(top));
      if (beats(rival)) return rival;
      proofs.add(key);
      return undefined;
    };
    certifyAgainst(own, challenge, conditions);
  }
}
