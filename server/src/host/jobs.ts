import workerpool from 'workerpool';
import type { Finding } from '../formats/finding';
import type { Answer, Position, RunRequest } from '../protocol';
import { TASKS } from '../service/analyses';
import { annotate, mostSevere, thoroughCheck } from '../service/check';
import { describeDefinition } from '../service/features/definition';
import type { Hover } from '../service/features/hover';
import { learnerChoices } from '../service/learners';
import { answerFor } from '../service/run';
import type { Sources } from '../service/sources';
import { studyOf } from '../service/study';
import { sameSources, threadedContext } from './context';
import { loadSolver } from './solver';
import type { Threads } from './workers';

let lastTask: { key: string; sources: Sources; run: (input: never) => unknown } | undefined;

/** Tells the thread that asked for a job how far it is, at most ten times a second. */
function reporter(): (fraction: number) => void {
  let last = performance.now();
  return (fraction) => {
    if (performance.now() - last < 100) return;
    last = performance.now();
    workerpool.workerEmit(fraction);
  };
}

/** All that a worker can be asked to do. */
export const JOBS = {
  annotate,
  check: async (sources: Sources): Promise<Finding[]> =>
    mostSevere((await thoroughCheck(sources, loadSolver)).findings),
  describe: (sources: Sources, position: Position): Hover | undefined =>
    describeDefinition(sources, position),
  learners: (sources: Sources): ReturnType<typeof learnerChoices> => learnerChoices(studyOf(sources)),

  async analyse(request: RunRequest, sources: Sources, threads: Threads): Promise<Answer> {
    const context = threadedContext({ sources, visual: true, progress: reporter() }, threads);
    try {
      return await answerFor(request, context);
    } finally {
      await context.close();
    }
  },

  batch(id: string, sources: Sources, shared: unknown, inputs: readonly unknown[]): unknown[] {
    const key = JSON.stringify([id, shared]);
    if (lastTask?.key !== key || !sameSources(lastTask.sources, sources)) {
      lastTask = { key, sources, run: TASKS.find((task) => task.id === id)!.start(sources, shared as never) };
    }
    const { run } = lastTask;
    const progress = reporter();
    return inputs.map((input, i) => (progress(i / inputs.length), run(input as never)));
  },
};

export type Jobs = typeof JOBS;
