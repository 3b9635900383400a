import workerpool, { type Pool } from 'workerpool';
import { Refusal } from '../engine/refusal';
import type { Progress } from '../protocol';

export interface Threads {
  /** The worker bundle, as a path or a URL. */
  readonly script: string;
  readonly cores: number;
}

export interface JobControl {
  /** Aborting ends the worker, since a busy loop never sees a message. */
  readonly signal?: AbortSignal;
  /** How long an aborted job may go on, in ms. If it ends in that time, its worker lives, with all that it remembers. */
  readonly grace?: number;
  readonly progress?: (progress: Progress) => void;
}

/** A pool of workers, started as they are needed, and the jobs that may be asked of them. */
export class Workers<Jobs extends Record<string, (...args: never[]) => unknown>> {
  private readonly pool: Pool;

  constructor(script: string, size: number) {
    this.pool = workerpool.pool(script, { maxWorkers: size, workerTerminateTimeout: 10 });
  }

  async run<K extends keyof Jobs & string>(
    job: K,
    args: Parameters<Jobs[K]>,
    { signal, progress, grace = 0 }: JobControl = {},
  ): Promise<Awaited<ReturnType<Jobs[K]>>> {
    signal?.throwIfAborted();
    const running = this.pool.exec(job, args, { on: progress });
    let timer: ReturnType<typeof setTimeout> | undefined;
    const cancel = (): void => void (timer = setTimeout(() => void running.cancel(), grace));
    signal?.addEventListener('abort', cancel);
    try {
      return (await running) as Awaited<ReturnType<Jobs[K]>>;
    } catch (error) {
      // An error loses its class on its way from a worker, and keeps only its name.
      throw (error as Error).name === 'Refusal' ? new Refusal((error as Error).message) : error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    await this.pool.terminate(true);
  }
}
