import { byTableau } from '../../../engine/ot/variation';
import { rankingForOne } from '../../../engine/search/rankings';
import type { Selection, Study } from '../../study/study';
import { harmonize } from '../../../engine/cophonologies/harmonize';
import {
  byEachWord,
  byRandomSubsets,
  runTrial,
  type SubsetResult,
  type RunTrials,
  type SubsetTrial,
} from '../../../engine/cophonologies/heuristics';
import { optimalPartition } from '../../../engine/cophonologies/optimal';
import { greedily, type Partition, type WordClass } from '../../../engine/cophonologies/partition';
import { acquire, type Acquisition } from '../../../engine/cophonologies/u-shaped';
import { upTo } from '../../../engine/effort';
import { isExplained } from '../../../engine/eval/evaluate';
import { Table } from '../../../engine/eval/table';
import { uniqueBy } from '../../../engine/lists';
import type { Datum, Problem, Violations } from '../../../engine/ot/model';
import { contenderLike, viableParses } from '../../../engine/ot/rows';
import { Random } from '../../../engine/math/random';
import type { Context, Task } from '../../contract/analysis';
import { contendersIn } from '../../study/contenders';
import { studyOf } from '../../study/load';
import type { Sources } from '../../study/sources';

export interface MethodInput {
  readonly context: Context;
  readonly study: Study;
  readonly selection: Selection;
  readonly seed: number;
  /** How long a search may go on. */
  readonly steps: number;
}

export type Found = Partition & { readonly acquisition?: Acquisition };

/** What a worker needs to rebuild the problem, frequencies aside: of a word list, just the first word of each shape. */
interface Digest {
  readonly selection: Selection;
  readonly text?: string;
  /** The limit on listing one input's contenders. */
  readonly steps: number;
}

function digestOf({ study: { document, entries }, selection, steps }: MethodInput): Digest {
  if (document.kind !== 'words') return { selection, steps };
  const kept = new Set(uniqueBy(entries, ({ tableau, data }) => data[0] ?? tableau));
  const dropped = new Set(entries.filter((entry) => !kept.has(entry)).map(({ span }) => span.line));
  return { selection, steps, text: document.lines.filter((_, line) => !dropped.has(line)).join('\n') };
}

function problemOf(sources: Sources, { selection, text = sources.main.text }: Digest): Problem {
  return studyOf({ ...sources, main: { ...sources.main, text } }, selection).problem;
}

/** For one tableau: its contenders, and for each of its data the contenders that explain it. */
export const contenderTask: Task<number, { contenders: Violations[]; parses: number[][] }> = {
  id: 'contenders',
  start(sources, digest: Digest) {
    const problem = problemOf(sources, digest);
    const dataOf = byTableau(problem.data);
    return (t) => {
      const { candidates } = problem.tableaux[t];
      const contenders = contendersIn(
        problem.tableaux[t],
        'Raise --effort, or use fewer constraints.',
        digest.steps,
      );
      const parses = (dataOf.get(problem.tableaux[t]) ?? []).map((datum) =>
        viableParses(datum).map((parse) => contenderLike(parse, candidates)!),
      );
      return { contenders: contenders.map(({ violations }) => violations), parses };
    };
  },
};

export const trialTask: Task<SubsetTrial, SubsetResult | null> = {
  id: 'trial',
  start(sources, digest: Digest) {
    const problem = problemOf(sources, digest);
    return (trial) => runTrial(problem, trial);
  },
};

/**
 * Runs a search on the contenders alone, which are found on all cores, and on just the data that some ranking
 * explains. The classes come back with the study's own data.
 */
async function onContenders(
  input: MethodInput,
  search: (data: Datum[], space: Problem) => Found,
): Promise<Found> {
  const { problem } = input.study;
  const found = await input.context.parallel(contenderTask, digestOf(input), [...problem.tableaux.keys()]);
  const dataOf = byTableau(problem.data);
  const reduced = new Map<Datum, Datum>();
  problem.tableaux.forEach((original, t) => {
    const rows = found[t].contenders.map((violations) => ({ parse: '', overt: '', violations }));
    const tableau = { input: original.input, candidates: Table.ofContenders(rows) };
    dataOf.get(original)?.forEach((datum, d) => {
      const acceptable = Table.ofContenders(found[t].parses[d].map((i) => rows[i]));
      reduced.set(datum, { tableau, overt: datum.overt, frequency: datum.frequency, acceptable });
    });
  });
  const originals = new Map([...reduced].map(([original, datum]) => [datum, original]));
  const data = problem.data
    .map((datum) => reduced.get(datum)!)
    .filter((datum) => rankingForOne(datum, problem));
  const result = upTo(input.steps, () => search(data, problem));
  return {
    ...result,
    classes: result.classes.map(({ hierarchy, data }) => ({
      hierarchy,
      data: data.map((datum) => originals.get(datum)!),
    })),
  };
}

/** Bíró's (2002) methods: learn hierarchies with `rip-cd`, credit each with all that it explains, take the largest first. */
async function byTrials(input: MethodInput, search: typeof byRandomSubsets): Promise<Found> {
  const { context, study, seed } = input;
  const { problem } = study;
  const digest = digestOf(input);
  const run: RunTrials = (trials) => context.parallel(trialTask, digest, trials);
  const learned = await search([...problem.data.keys()], new Random(seed), run, context.progress);
  const options = uniqueBy(learned, ({ hierarchy }) => JSON.stringify(hierarchy.strata)).map(
    ({ hierarchy }): WordClass => ({
      hierarchy,
      data: problem.data.filter((datum) => isExplained(datum, hierarchy)),
    }),
  );
  return { classes: greedily(options), proved: false };
}

export const METHODS = {
  optimal: (input) =>
    onContenders(input, (data, space) => {
      const partition = optimalPartition(data, space, input.context.progress);
      return { ...partition, classes: upTo(input.steps / 10, () => harmonize(partition.classes, space)) };
    }),
  random: (input) => byTrials(input, byRandomSubsets),
  'per-word': (input) => byTrials(input, byEachWord),
  'u-shaped': (input) =>
    onContenders(input, (data, space) => {
      const acquisition = acquire(data, space);
      return { classes: acquisition.classes, proved: false, acquisition };
    }),
} satisfies Record<string, (input: MethodInput) => Promise<Found>>;
