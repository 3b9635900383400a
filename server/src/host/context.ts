import { cached } from '../engine/lists';
import type { Progress } from '../protocol';
import { startTask, type Context, type Task } from '../service';
import type { batch } from './batch';
import { loadSolver } from './solver';
import { Workers, type Threads } from './workers';

/** Work that ends sooner than this is not worth a worker's start. Results do not depend on who does the work. */
const SOLO_MS = 120;

/** Lets the workers' messages in. A timer idles for a millisecond or more, so it serves only in a browser. */
const pause = (): Promise<void> => new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));

type Helpers = Workers<{ batch: typeof batch }>;

/** The context of one analysis. The calling thread works too, so it starts one worker fewer than there are cores. */
export function threadedContext(
  base: Omit<Context, 'parallel' | 'solver'>,
  { script, cores }: Threads,
): Context & { close(): Promise<void> } {
  const { sources, progress } = base;
  const started = new Map<string, (input: never) => unknown>();
  const began = performance.now();
  let workers: Helpers | undefined;

  async function parallel<I, O>(task: Task<I, O>, shared: unknown, inputs: readonly I[]): Promise<O[]> {
    const key = JSON.stringify([task.id, shared]);
    const runHere = cached(started, key, () => startTask(task, sources, shared)) as (input: I) => O;
    const outputs = new Array<O>(inputs.length);
    let next = 0;
    let done = 0;
    const report = (more: number): void => {
      done += more;
      if (inputs.length > 16) progress(done / inputs.length);
    };
    // A worker gets its next batch only when this thread pauses, so batches are large at first and shrink to the end.
    const feed = async (pool: Helpers): Promise<void> => {
      while (next < inputs.length) {
        const from = next;
        const share = inputs.slice(from, (next += Math.ceil((inputs.length - next) / (2 * cores))));
        let counted = 0;
        const count = ({ fraction = 1 }: Progress): void => {
          report(fraction * share.length - counted);
          counted = fraction * share.length;
        };
        const results = await pool.run('batch', [task.id, sources, shared, share], { progress: count });
        results.forEach((output, i) => (outputs[from + i] = output as O));
        count({ fraction: 1 });
      }
    };
    let helpers: Promise<unknown> | undefined;
    for (let paused = performance.now(); next < inputs.length;) {
      if (!helpers && cores > 1 && performance.now() - began > SOLO_MS && next + 1 < inputs.length) {
        const pool = (workers ??= new Workers(script, cores - 1));
        helpers = Promise.all(Array.from({ length: cores - 1 }, () => feed(pool)));
        helpers.catch(() => (next = inputs.length));
        continue;
      }
      const index = next++;
      outputs[index] = runHere(inputs[index]);
      report(1);
      if (helpers && performance.now() - paused > 5) {
        await pause();
        paused = performance.now();
      }
    }
    await helpers;
    return outputs;
  }
  return { ...base, parallel, solver: loadSolver, close: async () => workers?.close() };
}

/** Does some work in a context of its own, and then ends that context's workers. */
export async function withThreads<T>(
  base: Omit<Context, 'parallel' | 'solver'>,
  threads: Threads,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  const context = threadedContext(base, threads);
  return work(context).finally(() => context.close());
}
