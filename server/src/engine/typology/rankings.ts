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
  const seen = new Set<string>();
  const languages: Language[] = [];
  const visit = (sieves: readonly Sieve[], unplaced: readonly number[]): void => {
    const isFree = (c: number, open: readonly number[]): boolean =>
      !above[c].some((higher) => open.includes(higher));
    // A constraint that tells no survivors apart changes nothing, wherever it goes.
    let open = unplaced;
    for (let before = Infinity; open.length < before;) {
      before = restrictions.length > 0 ? open.length : 0;
      open = open.filter((c, _, all) => !isFree(c, all) || sieves.some((sieve) => sieve.after(c) !== sieve));
    }
    const key = packed([...sieves.map(({ id }) => id), ...(restrictions.length > 0 ? open : [])]);
    if (seen.has(key)) return;
    if (seen.add(key).size * (sieves.length + 30) > MAX_MEMORY) throw tooManyLanguages();
    if (open.length === 0 && languages.push(sieves.map(({ members }) => members[0])) > MAX_LANGUAGES)
      throw tooManyLanguages();
    for (const c of open.filter((each) => isFree(each, open)))
      visit(
        sieves.map((sieve) => sieve.after(c)),
        open.filter((other) => other !== c),
      );
  };
  visit(roots, range(constraints.length));
  return { options: roots.map(({ contenders }) => contenders), languages: languages.sort(inOrder) };
}

export function inOrder(a: Language, b: Language): number {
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
