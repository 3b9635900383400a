import type { Hierarchy } from '../ot/hierarchy';
import type { Candidate, Strata, Violations } from '../ot/model';

/**
 * Whether a profile beats or ties with its rivals under some refinement of the strata. A constraint on which no surviving
 * rival does better can be ranked next at no risk to it, so a greedy order decides.
 * @param rivals they include the profile itself.
 * @param above for a partial order: by constraint, those that must be ranked first.
 */
export function winsAmong(
  own: Violations,
  rivals: readonly Pick<Candidate, 'violations'>[],
  strata: Strata,
  above?: Hierarchy['above'],
): boolean {
  let left = rivals;
  for (let open of strata) {
    while (open.length > 0 && left.length > 1) {
      const unsafe: number[] = [];
      for (const c of open) {
        const waits = above?.[c].some((higher) => open.includes(higher));
        if (waits || left.some(({ violations }) => violations[c] < own[c])) unsafe.push(c);
        else left = left.filter(({ violations }) => violations[c] === own[c]);
      }
      if (unsafe.length === open.length) return false;
      open = unsafe;
    }
  }
  return true;
}

/** The candidates that win under some refinement of the strata. */
export function possibleWinners(candidates: readonly Candidate[], strata: Strata): Candidate[] {
  const survivorsOfFirstRound = firstRound(candidates, strata[0] ?? []);
  return candidates.filter((candidate) => {
    const rivals = survivorsOfFirstRound(candidate);
    return rivals && winsAmong(candidate.violations, rivals, strata);
  });
}

/**
 * The rivals that survive all the constraints on which a candidate is best; nothing if it is best on
 * none. This round meets every rival, so it runs on bit sets, 32 rivals at a time.
 */
function firstRound(
  candidates: readonly Candidate[],
  stratum: readonly number[],
): (candidate: Candidate) => readonly Candidate[] | undefined {
  if (stratum.length === 0) return () => candidates;
  const words = Math.ceil(candidates.length / 32);
  const columns = stratum.map((c) => {
    const least = candidates.reduce((min, { violations }) => Math.min(min, violations[c]), Infinity);
    const best = new Int32Array(words);
    candidates.forEach(({ violations }, i) => (best[i >> 5] |= Number(violations[c] === least) << i));
    return { c, least, best };
  });
  return ({ violations }) => {
    const sets = columns.filter(({ c, least }) => violations[c] === least).map(({ best }) => best);
    if (sets.length === 0) return undefined;
    const survivors: Candidate[] = [];
    for (let word = 0; word < words; word++) {
      let bits = -1;
      for (let s = 0; s < sets.length && bits !== 0; s++) bits &= sets[s][word];
      for (; bits !== 0; bits &= bits - 1)
        survivors.push(candidates[32 * word + 31 - Math.clz32(bits & -bits)]);
    }
    return survivors;
  };
}
