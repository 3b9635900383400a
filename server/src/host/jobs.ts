import { toBase64 } from '@exodus/bytes/base64.js';
import type { Finding } from '../formats/finding';
import type { Answer, RunRequest } from '../protocol';
import {
  annotate,
  answerFor,
  describe,
  formatCounted,
  editTable,
  learnerChoices,
  mostSevere,
  offersFor,
  studyOf,
  thoroughCheck,
  runAnalysis,
  type Annotation,
  type Context,
  type Sources,
} from '../service';
import { threadedContext } from './context';
import { loadSolver } from './solver';
import type { Threads } from './workers';
import { reporter, batch } from './batch';

async function within<T>(
  sources: Sources,
  threads: Threads,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  const context = threadedContext({ sources, visual: true, progress: reporter() }, threads);
  try {
    return await work(context);
  } finally {
    await context.close();
  }
}

/** All that a worker can be asked to do. */
export const JOBS = {
  annotate,
  /** Counted marks come of the same work as the findings, so they are sent together. */
  check: async (
    sources: Sources,
    annotates: boolean,
  ): Promise<{ findings: Finding[]; annotations: Annotation[] }> => ({
    findings: mostSevere((await thoroughCheck(sources, loadSolver)).findings),
    annotations: annotates ? annotate(sources) : [],
  }),
  describe,
  offersFor,
  formatCounted,
  editTable,
  learners: (sources: Sources): ReturnType<typeof learnerChoices> => learnerChoices(studyOf(sources)),

  analyse: (request: RunRequest, sources: Sources, threads: Threads): Promise<Answer> =>
    within(sources, threads, (context) => answerFor(request, context)),

  /** What an analysis writes, in base 64. */
  output: ({ analysis, options }: RunRequest, sources: Sources, threads: Threads): Promise<string> =>
    within(sources, threads, async (context) => {
      const content = await (await runAnalysis(analysis, options, context)).output!();
      return toBase64(typeof content === 'string' ? new TextEncoder().encode(content) : content);
    }),

  batch,
};

export type Jobs = typeof JOBS;
