import { Sieve } from '../eval/sieve';
import { packed, range } from '../lists';
import type { Candidate, Problem } from '../ot/model';
import { Refusal } from '../refusal';

export const MAX_LANGUAGES = 200_000;
/** The most states, times the inputs in each, that the search may remember. */
const MAX_MEMORY = 150_000_000;

/** For each input, the index of its winner among that input's options. */
export type Language = readonly number[];

export interface Typology {
  /** By input: one candidate for each violation profile that is in the running. */
  readonly options: readonly (readonly Candidate[])[];
  readonly languages: readonly Language[];
}

export function tooManyLanguages(): Refusal {
  return new Refusal(
    `This typology is too large: the limit is ${MAX_LANGUAGES.toLocaleString('en')} languages. Use fewer inputs or constraints, or add restrict:.`,
  );
}

/**
 * Every language that some ranking gives. It places constraints from the top, and all the rankings that leave the
 * same candidates in the running are followed as one.
 */
export function rankedTypology({ tableaux, constraints, restrictions }: Problem): Typology {
  const roots = tableaux.map(({ candidates }) => Sieve.of(candidates));
  const above = constraints.map((_, c) =>
    restrictions.filter(([, lower]) => lower === c).map(([higher]) => higher),
  );
  const bound = [...new Set(restrictions.flat())];
  const seen = new Set<string>();
  const languages: Language[] = [];

  /** @param unplaced the constraints of restrictions that are still to be placed. */
  const visit = (sieves: readonly Sieve[], unplaced: readonly number[]): void => {
    const undecided = sieves.filter(({ members }) => members.length > 1);
    const isFree = (c: number, waiting: readonly number[]): boolean =>
      !above[c].some((higher) => waiting.includes(higher));
    // A constraint that tells no survivors apart changes nothing, so it goes as soon as it may.
    let waiting = undecided.length > 0 ? unplaced : [];
    for (let before = Infinity; waiting.length < before;) {
      before = waiting.length;
      waiting = waiting.filter(
        (c, _, all) => !isFree(c, all) || undecided.some(({ telling }) => telling.includes(c)),
      );
    }
    const key = packed([...sieves.map(({ id }) => id), ...waiting]);
    if (seen.has(key)) return;
    if (seen.add(key).size * (sieves.length + 30) > MAX_MEMORY) throw tooManyLanguages();
    if (undecided.length === 0) {
      if (languages.push(sieves.map(({ members }) => members[0])) > MAX_LANGUAGES) throw tooManyLanguages();
      return;
    }
    for (const c of linkedGroup([...undecided.map(({ telling }) => telling), waiting], constraints.length)) {
      if (isFree(c, waiting))
        visit(
          sieves.map((sieve) => sieve.after(c)),
          waiting.filter((other) => other !== c),
        );
    }
  };
  visit(roots, bound);
  return { options: roots.map(({ contenders }) => contenders), languages: languages.sort(inOrder) };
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
      group.push(...set.filter((c) => !isLinked[c]));
      for (const c of set) isLinked[c] = 1;
      return false;
    });
  }
  return group;
}

function inOrder(a: Language, b: Language): number {
  const first = a.findIndex((winner, input) => winner !== b[input]);
  return first < 0 ? 0 : a[first] - b[first];
}

/** The strata that RCD gives for a language: each holds the constraints on which no winner is worse than a survivor. */
export function strataOfLanguage(
  { tableaux, constraints, restrictions }: Problem,
  language: Language,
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
