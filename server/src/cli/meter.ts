/** The thread that shows progress on standard error. It goes on while the main thread is too busy for a timer. */
import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { SingleBar } from 'cli-progress';
import type { Progress } from '../protocol';

/** A piece of work starts, gets further or ends. The meter answers `end` with `began`, once its bar is gone. */
export type MeterMessage = { readonly began: number; readonly delay: number } | Progress | 'end';

const REDRAW_MS = 100;
/** In a log, each line comes after twice the time of the one before, but at least this often. */
const LONGEST_PAUSE_MS = 60_000;
const BAR_WIDTH = 20;

/** The width of the terminal, if standard error is one. */
const columns = workerData as number | undefined;
let began = 0;
let latest: Progress = {};
let timer: NodeJS.Timeout | undefined;

/** A worker's `process.stderr` would wait for the main thread. */
function write(text: string): void {
  try {
    writeSync(2, text);
  } catch {
    // A closed or full pipe must not end the work.
  }
}

function inWords({ phase, fraction }: Progress): string {
  const state = phase ?? (fraction === undefined ? 'Working' : `${Math.floor(100 * fraction)}%`);
  return `${state} (${Math.round((Date.now() - began) / 1000)} s)`;
}

function log(): void {
  write(`otlab: ${inWords(latest)}\n`);
  timer = setTimeout(log, Math.min(Date.now() - began, LONGEST_PAUSE_MS));
}

const bar = new SingleBar({
  stream: { isTTY: true, columns, write } as NodeJS.WriteStream,
  clearOnComplete: true,
  linewrap: true,
  format() {
    const full = Math.round(BAR_WIDTH * (latest.fraction ?? 0));
    const drawn = latest.fraction === undefined ? '' : `${'█'.repeat(full).padEnd(BAR_WIDTH, '░')} `;
    return drawn + inWords(latest);
  },
  fps: 1000 / REDRAW_MS,
});

parentPort!.on('message', (message: MeterMessage) => {
  if (message === 'end') {
    clearTimeout(timer);
    bar.stop();
    parentPort!.postMessage(began);
  } else if ('began' in message) {
    [began, latest] = [message.began, {}];
    timer = setTimeout(columns ? () => bar.start(1, 0) : log, began + message.delay - Date.now());
  } else latest = message;
});
