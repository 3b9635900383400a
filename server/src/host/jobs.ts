import { toBase64 } from '@exodus/bytes/base64.js';
import workerpool from 'workerpool';
import type { Finding } from '../formats/finding';
import type { Answer, RunRequest } from '../protocol';
import {
  annotate,
  answerFor,
  describe,
  editTable,
  formatCounted,
  learnersFor,
  mostSevere,
  offersFor,
  runAnalysis,
  thoroughCheck,
  type Annotation,
  type Sources,
} from '../service';
import { withThreads } from './context';
import { loadSolver } from './solver';
import type { Threads } from './workers';
import { batch } from './batch';
import { watchProgress } from './progress';

const progress = watchProgress((step) => workerpool.workerEmit(step));

/** All that a worker can be asked to do. */
export const JOBS = {
  annotate,
  /** The counted marks are a by-product of the check, so they are sent with its findings. */
  async check(
    sources: Sources,
    annotates: boolean,
    isHurried = false,
  ): Promise<{ findings: Finding[]; annotations: Annotation[]; hasUntriedRepairs?: boolean }> {
    const { findings, hasUntriedRepairs } = await thoroughCheck(sources, loadSolver, isHurried);
    return {
      findings: mostSevere(findings),
      annotations: annotates ? annotate(sources) : [],
      hasUntriedRepairs,
    };
  },
  describe,
  offersFor,
  formatCounted,
  editTable,
  learners: learnersFor,

  analyse: (request: RunRequest, sources: Sources, threads: Threads): Promise<Answer> =>
    withThreads({ sources, visual: true, progress }, threads, (context) => answerFor(request, context)),

  /** What an analysis writes, in base 64. */
  output: ({ analysis, options }: RunRequest, sources: Sources, threads: Threads): Promise<string> =>
    withThreads({ sources, visual: true, progress }, threads, async (context) => {
      const content = await (await runAnalysis(analysis, options, context)).output!();
      return toBase64(typeof content === 'string' ? new TextEncoder().encode(content) : content);
    }),

  batch,
};

export type Jobs = typeof JOBS;
