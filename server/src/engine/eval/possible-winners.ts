import type { Hierarchy } from '../ot/hierarchy';
import type { Candidate, Strata, Violations } from '../ot/model';

/**
 * The candidates that win under some refinement of the strata. A constraint on which no surviving rival does
 * better can go next at no risk to a candidate, so a greedy order decides each case.
 */
export function possibleWinners(candidates: readonly Candidate[], strata: Strata): Candidate[] {
  const survivorsOfFirstRound = firstRound(candidates, strata[0] ?? []);
  return candidates.filter((candidate) => {
    const own = candidate.violations;
    let rivals = survivorsOfFirstRound(candidate);
    if (!rivals) return false;
    for (let open of strata) {
      while (open.length > 0 && rivals.length > 1) {
        const unsafe: number[] = [];
        for (const c of open) {
          if (rivals.some(({ violations }) => violations[c] < own[c])) unsafe.push(c);
          else rivals = rivals.filter(({ violations }) => violations[c] === own[c]);
        }
        if (unsafe.length === open.length) return false;
        open = unsafe;
      }
    }
    return true;
  });
}

/**
 * Who is left once all the constraints on which a candidate is best have been applied; nothing if it is best on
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

/** The same greedy test for one candidate under a partial order, where a constraint waits for all that outrank it. */
export function winsWithin(
  own: Violations,
  all: readonly Violations[],
  { strata, above }: Hierarchy,
): boolean {
  const open = new Set(strata.flat());
  for (let rivals = all, before = Infinity; open.size < before;) {
    before = open.size;
    for (const c of open) {
      if (above![c].some((higher) => open.has(higher)) || rivals.some((marks) => marks[c] < own[c])) continue;
      rivals = rivals.filter((marks) => marks[c] === own[c]);
      open.delete(c);
    }
  }
  return open.size === 0;
}
