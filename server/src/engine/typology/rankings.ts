import { share } from '../effort';
import { Sieve } from '../eval/sieve';
import { packed, range } from '../lists';
import { restrictionRows } from '../ot/erc';
import type { Candidate, Problem } from '../ot/model';
import { Random } from '../math/random';
import { Refusal } from '../refusal';
import { canWinUnder } from '../search/parsings';
import { combineWinners } from './combinations';
import { Contest } from './contest';

export const MAX_LANGUAGES = 200_000;
/** The most states, times the inputs in each, that the search may remember. */
const MAX_MEMORY = 150_000_000;
/** If at most `FEW_INPUTS` inputs have several contenders, a search that passes `MANY_STATES` gives way to `combineWinners`. */
const FEW_INPUTS = 6;
const MANY_STATES = 30_000;
/** Random rankings are tried for as long as each new language takes at most this many. */
const DRAWS_PER_LANGUAGE = 2;

/** For each input, the index of its winner among that input's options. */
export type FactorialLanguage = readonly number[];

export interface Typology {
  /** By input: one candidate for each violation profile that is in the running. */
  readonly options: readonly (readonly Candidate[])[];
  readonly languages: readonly FactorialLanguage[];
}

export function tooManyLanguages(): Refusal {
  return new Refusal(
    `This typology is too large: the limit is ${MAX_LANGUAGES.toLocaleString('en')} languages. Use fewer inputs or constraints, or add restrict:.`,
  );
}

/**
 * Every language that some ranking gives. It places constraints from the top, and all the rankings that leave the
 * same candidates in the running are followed as one. There can be such a state for every set of constraints, so
 * where the constraints are many and the inputs few, it combines winners instead.
 */
export function rankedTypology({ tableaux, constraints, restrictions }: Problem): Typology {
  const roots = tableaux.map(({ candidates }) => Sieve.of(candidates));
  const above = constraints.map((_, c) =>
    restrictions.filter(([, lower]) => lower === c).map(([higher]) => higher),
  );
  const options = roots.map(({ contenders }) => contenders);
  const hasFewInputs = options.filter(({ length }) => length > 1).length <= FEW_INPUTS;
  if (!hasFewInputs && isPlainlyTooLarge(roots, above)) throw tooManyLanguages();
  const bound = [...new Set(restrictions.flat())];
  const seen = new Set<string>();
  const isGivenUp = (): boolean => hasFewInputs && seen.size > MANY_STATES;
  const languages = new Map<string, FactorialLanguage>();
  const found = (language: FactorialLanguage): void => {
    if (languages.set(packed(language), language).size > MAX_LANGUAGES) throw tooManyLanguages();
  };
  const isFree = (c: number, waiting: readonly number[]): boolean =>
    !above[c].some((higher) => waiting.includes(higher));
  /** Once no restriction is open, every survivor can win, since it is a contender. */
  const canWin = (member: number, sieve: Sieve, waiting: readonly number[]): boolean =>
    waiting.length === 0 ||
    canWinUnder(member, sieve, restrictionRows(restrictions.filter(([higher]) => waiting.includes(higher))));

  /** A constraint that tells no survivors apart changes nothing, so it goes as soon as it may. */
  const stillWaiting = (sieves: readonly Sieve[], unplaced: readonly number[]): readonly number[] => {
    const undecided = sieves.filter(({ members }) => members.length > 1);
    let waiting = unplaced;
    for (let before = Infinity; waiting.length < before;) {
      before = waiting.length;
      waiting = waiting.filter(
        (c, _, all) => !isFree(c, all) || undecided.some(({ distinguishing }) => distinguishing.includes(c)),
      );
    }
    return waiting;
  };

  /** @param unplaced the constraints of restrictions that are still to be placed. */
  const visit = (sieves: readonly Sieve[], unplaced: readonly number[]): void => {
    const waiting = unplaced.length > 0 ? stillWaiting(sieves, unplaced) : unplaced;
    const state = sieves.map(({ id }) => id);
    state.push(...waiting);
    const before = seen.size;
    if (seen.add(packed(state)).size === before || isGivenUp()) return;
    if (seen.size * (sieves.length + 30) > MAX_MEMORY) throw tooManyLanguages();
    const undecided = sieves.filter(({ members }) => members.length > 1);
    if (undecided.length <= 1) {
      const language = sieves.map(({ members }) => members[0]);
      const input = sieves.indexOf(undecided[0]);
      if (input < 0) found(language);
      else
        for (const member of sieves[input].members)
          if (canWin(member, sieves[input], waiting)) found(language.with(input, member));
      return;
    }
    for (const c of linkedGroup(
      [...undecided.map(({ distinguishing }) => distinguishing), waiting],
      constraints.length,
    )) {
      if (isFree(c, waiting) && !isGivenUp())
        visit(
          sieves.map((sieve) => sieve.after(c)),
          waiting.filter((other) => other !== c),
        );
    }
  };
  visit(roots, bound);
  if (isGivenUp() && !share(0.1, () => combineWinners(options, above, found)))
    throw new Refusal(
      `This typology is too large to search${languages.size > 1 ? `, and has at least ${languages.size.toLocaleString('en')} languages` : ''}. Use fewer inputs, candidates or constraints.`,
    );
  return { options, languages: [...languages.values()].sort(inOrder) };
}

/**
 * Whether random rankings alone give more languages than the limit, which shows far sooner than by the search. It
 * counts hashes, of which there are never more than languages, and gives up once new ones come too seldom.
 */
function isPlainlyTooLarge(roots: readonly Sieve[], above: readonly (readonly number[])[]): boolean {
  if (roots.reduce((most, { members }) => most * members.length, 1) <= MAX_LANGUAGES) return false;
  // A large sieve meets new sets of survivors with almost every ranking, so its memory costs more than it saves.
  const judges = roots.map((root) => (root.members.length > 64 ? new Contest(root.contenders) : root));
  const random = new Random(1);
  const shuffled = range(above.length);
  const hashes = new Set<number>();
  for (let draws = 0; hashes.size <= MAX_LANGUAGES; draws++) {
    if (draws > DRAWS_PER_LANGUAGE * hashes.size) return false;
    const order = respecting(above, random.shuffle(shuffled));
    let hash = 0;
    for (const judge of judges) hash = Math.imul(hash ^ (hash >>> 15) ^ judge.winner(order), 0x9e3779b1);
    hashes.add(hash >> 1);
  }
  return true;
}

/** A ranking, changed so that each constraint comes after those that must be above it. */
function respecting(above: readonly (readonly number[])[], ranking: readonly number[]): number[] {
  const order: number[] = [];
  const isPlaced = above.map(() => false);
  const place = (c: number): void => {
    if (isPlaced[c]) return;
    isPlaced[c] = true;
    for (const higher of above[c]) place(higher);
    order.push(c);
  };
  for (const c of ranking) place(c);
  return order;
}

/**
 * The constraints of the first set, and of every set that is linked to it by shared members. How these are ranked
 * against the rest changes no winner, so they may as well all go first.
 */
function linkedGroup(sets: readonly (readonly number[])[], size: number): number[] {
  const isLinked = new Uint8Array(size);
  const group: number[] = [];
  for (let left = sets, before = -1; group.length > before;) {
    before = group.length;
    left = left.filter((set) => {
      if (group.length > 0 && !set.some((c) => isLinked[c])) return true;
      for (const c of set) {
        if (!isLinked[c]) group.push(c);
        isLinked[c] = 1;
      }
      return false;
    });
  }
  return group;
}

function inOrder(a: FactorialLanguage, b: FactorialLanguage): number {
  const first = a.findIndex((winner, input) => winner !== b[input]);
  return first < 0 ? 0 : a[first] - b[first];
}

/** The strata that RCD gives for a language: each holds the constraints on which no winner is worse than a survivor. */
export function strataOfLanguage(
  { tableaux, constraints, restrictions }: Problem,
  language: FactorialLanguage,
): number[][] {
  let contests = tableaux.map(({ candidates }, input) => ({
    sieve: Sieve.of(candidates),
    own: candidates.contenders()[language[input]].violations,
  }));
  const strata: number[][] = [];
  for (let open = range(constraints.length); open.length > 0;) {
    const stratum = open.filter(
      (c) =>
        !restrictions.some(([higher, lower]) => lower === c && open.includes(higher)) &&
        contests.every(
          ({ sieve, own }) => sieve.contenders[sieve.after(c).members[0]].violations[c] === own[c],
        ),
    );
    for (const contest of contests) for (const c of stratum) contest.sieve = contest.sieve.after(c);
    contests = contests.filter(({ sieve }) => sieve.members.length > 1);
    strata.push(stratum);
    open = open.filter((c) => !stratum.includes(c));
  }
  return strata;
}
