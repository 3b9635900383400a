import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { once } from '../engine/lists';
import { watchProgress } from '../host/progress';
import type { MeterMessage } from './meter';

export interface ProgressFlags {
  readonly json?: boolean;
  readonly progress?: boolean;
}

const DELAY_MS = 1000;

const meterThread = once(() => {
  const { isTTY, columns } = process.stderr;
  const thread = new Worker(join(__dirname, 'meter.js'), { workerData: isTTY ? columns || 80 : undefined });
  thread.unref();
  return thread;
});

/** Does some work, and shows on standard error how far it is. A script that asks for JSON is told only if it asks for that too. */
export async function showingProgress<T>(
  { json, progress: isWanted = process.stderr.isTTY || !json }: ProgressFlags,
  work: (progress: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  if (!isWanted) return work(() => undefined);
  const meter = meterThread();
  const send = (message: MeterMessage): void => meter.postMessage(message);
  const began = Date.now();
  send({ began, delay: DELAY_MS });
  try {
    return await work(watchProgress(send));
  } finally {
    send('end');
    // A bar must be gone before anything else is printed. Brief work has none, and need not wait for the thread to start.
    if (Date.now() - began > DELAY_MS / 2)
      await new Promise<void>((resume) =>
        meter.on('message', function answered(of: number) {
          if (of !== began) return;
          meter.off('message', answered);
          resume();
        }),
      );
  }
}
