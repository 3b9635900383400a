import { groupBy, range, sum, compact } from '../../engine/lists';
import { plural } from '../../formats/text';
import type { Block, ChartView } from '../../protocol';
import type { Context, Result, Task } from '../contract/analysis';
import type { LearnerOptions } from './learner';
import { table, text, runAction } from '../views/blocks';
import { worstMiss } from '../views/fit';
import { numeral, percent } from '../wording';
import { outcomeJson, prepare, settingsNote, type Learning, type OutcomeJson } from './prepare';

interface Setting {
  readonly learner: string;
  readonly options: LearnerOptions;
}

/** One run of a learner, from its seed. */
export const runTask: Task<number, OutcomeJson> = {
  id: 'run',
  start(sources, { learner, options }: Setting) {
    const learning = prepare(sources, learner, options);
    return (seed) => outcomeJson(learning.run(seed), learning, seed);
  },
};

/** The updates that one run takes to converge, or null if it does not. */
export const updatesTask: Task<number, number | null> = {
  id: 'updates',
  start(sources, { learner, options }: Setting) {
    const learning = prepare(sources, learner, options);
    return (seed) => {
      const { converged, updates } = learning.run(seed);
      return converged ? updates : null;
    };
  },
};

export function spreadOf(
  numbers: readonly number[],
): { min: number; median: number; mean: number; max: number } | null {
  if (numbers.length === 0) return null;
  const sorted = numbers.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return { min: sorted[0], median, mean: sum(sorted) / sorted.length, max: sorted.at(-1)! };
}

/** Run i has the seed `seed + i`, so any of them can be repeated alone. */
export async function repeatRuns(
  context: Context,
  learning: Learning,
  options: LearnerOptions,
  count: number,
): Promise<Result> {
  const seeds = range(count).map((i) => options.seed + i);
  const runs = await context.parallel(runTask, { learner: learning.learner.id, options }, seeds);
  const updates = runs.filter(({ converged }) => converged).map((run) => run.updates);
  const successRate = updates.length / count;
  const spread = spreadOf(updates);
  const misses = spreadOf(runs.flatMap(({ predictions }) => (predictions ? [worstMiss(predictions)] : [])));
  const replay = { ...learning.options, constraints: options.constraints, learner: learning.learner.id };
  const rows = runs.map(({ seed, converged, updates, data }) => ({
    cells: [
      String(seed),
      converged ? ({ text: 'yes', tone: 'good' } as const) : ({ text: 'no', tone: 'bad' } as const),
      String(updates),
      String(data),
    ],
    action: runAction('Show', 'learn', { ...replay, seed }),
  }));
  return {
    title: `${learning.learner.title}, ${plural(count, 'run')}`,
    json: () => ({ runs, successRate, updateSpread: spread }),
    blocks: (): Block[] =>
      compact([
        text(
          `${updates.length} of ${plural(count, 'run')} converged (${percent(successRate)}), with seeds from ${options.seed}.`,
          successRate === 1 ? 'good' : successRate > 0 ? 'warning' : 'bad',
        ),
        misses &&
          text(
            `The worst-fitted form is off by ${percent(misses.min)} in the best run, and by ${percent(misses.max)} in the worst.`,
          ),
        ...(spread
          ? [
              text(
                `Those took from ${spread.min.toLocaleString('en')} to ${plural(spread.max, 'update')}: median ${numeral(spread.median)}, mean ${spread.mean.toFixed(1)}.`,
              ),
              histogram(updates, spread),
            ]
          : []),
        context.visual && table(['Seed', 'Converged', 'Updates', 'Data'], rows),
        settingsNote(learning),
      ]),
  };
}

function histogram(updates: readonly number[], { min, max }: { min: number; max: number }): ChartView {
  const width = Math.ceil((max - min + 1) / 30);
  const bins = groupBy(updates, (count) => min + width * Math.floor((count - min) / width));
  const points = [...bins].map(([x, members]) => ({
    x,
    y: members.length,
    label: `${plural(members.length, 'run')}: ${width > 1 ? `${x}–${x + width - 1}` : x} updates`,
  }));
  return {
    kind: 'chart',
    title: 'Updates until convergence',
    x: 'updates',
    y: 'runs',
    style: 'bars',
    points,
  };
}
