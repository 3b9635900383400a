import { isExplained } from '../eval/evaluate';
import { fixOrderOfTies } from '../learners/learner';
import { learnByRipCd, STRATIFIED } from '../learners/rip-cd';
import type { Hierarchy } from '../ot/hierarchy';
import type { Datum, Problem } from '../ot/model';
import { Random } from '../math/random';

/** How many random subsets are tried, side by side, before the subset is made smaller. */
const SUBSETS_PER_ROUND = 8;

/** A subset of the data to learn from, and the data to credit the result with. Both are indices into the problem's. */
export interface SubsetTrial {
  readonly subset: readonly number[];
  readonly among: readonly number[];
  readonly seed: number;
}

export interface SubsetResult {
  readonly hierarchy: Hierarchy;
  readonly explained: readonly number[];
}

/** Runs trials, in any order and on any number of cores, and gives their results in the order asked. */
export type RunTrials = (trials: readonly SubsetTrial[]) => Promise<(SubsetResult | null)[]>;

/** Learns from the subset with `rip-cd`, as the paper does. */
export function runTrial(problem: Problem, { subset, among, seed }: SubsetTrial): SubsetResult | null {
  const data = subset.map((d): Datum => problem.data[d]);
  fixOrderOfTies(data);
  const run = { random: new Random(seed), order: 'cyclic', maxData: Infinity } as const;
  const { converged, hierarchy } = learnByRipCd({ ...problem, data }, run, STRATIFIED);
  return converged
    ? { hierarchy, explained: among.filter((d) => isExplained(problem.data[d], hierarchy)) }
    : null;
}

/** Bíró's (2002, §3) search: learn from random subsets of what is still unexplained, smaller each time all fail. */
export async function byRandomSubsets(
  all: readonly number[],
  random: Random,
  run: RunTrials,
  progress: (fraction: number) => void,
): Promise<SubsetResult[]> {
  const found: SubsetResult[] = [];
  let left = [...all];
  let hopeless = new Set<number>();
  for (let size = left.length; left.some((d) => !hopeless.has(d));) {
    progress(1 - (left.length - hopeless.size) / all.length);
    const open = random.shuffle(left.filter((d) => !hopeless.has(d)));
    const subsets = Array.from({ length: SUBSETS_PER_ROUND }, (_, i) =>
      size === 1 ? [open[i % open.length]] : random.shuffle([...open]).slice(0, size),
    );
    const results = await run(subsets.map((subset) => ({ subset, among: left, seed: random.bits() })));
    const [best] = results
      .filter((result) => result !== null)
      .sort((a, b) => b.explained.length - a.explained.length);
    if (best) {
      found.push(best);
      const explained = new Set(best.explained);
      left = left.filter((d) => !explained.has(d));
      hopeless = new Set(left.filter((d) => hopeless.has(d)));
      size = Math.min(2 * size, left.length);
    } else if (size > 1) size = Math.floor(size * 0.6);
    else for (const [d] of subsets) hopeless.add(d);
  }
  return found;
}

/** One hierarchy from each word alone. */
export async function byEachWord(
  all: readonly number[],
  random: Random,
  run: RunTrials,
): Promise<SubsetResult[]> {
  const results = await run(all.map((d) => ({ subset: [d], among: [d], seed: random.bits() })));
  return results.filter((result) => result !== null);
}
