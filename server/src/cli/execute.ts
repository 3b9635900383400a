import { resolve } from 'node:path';
import { styleText } from 'node:util';
import { SingleBar } from 'cli-progress';
import { Refusal } from '../engine/refusal';
import { threadedContext } from '../host/context';
import { THREADS } from '../host/node';
import type { Options } from '../protocol';
import type { Analysis } from '../service/analysis';
import { runAnalysis, type Finished } from '../service/run';
import { plainText, type Paint } from '../service/views/plain-text';
import { readSources, writeWhole } from './files';
import { pageOf } from './page';

export interface Flags extends Options {
  readonly json?: boolean;
  readonly html?: string;
  readonly output?: string;
  readonly encoding?: string;
  readonly jobs?: string;
}

const STYLES = { good: 'green', bad: 'red', warning: 'yellow', quiet: 'dim', strong: 'bold' } as const;

export async function execute(analysis: Analysis, path: string | undefined, flags: Flags): Promise<void> {
  const { html, encoding, jobs = String(THREADS.cores) } = flags;
  if (!/^[1-9]\d{0,2}$/.test(jobs)) throw new Refusal(`--jobs is a whole number from 1 to 999, not ${jobs}.`);
  const sources = await readSources(path, analysis, flags, encoding);
  const read = [
    ...(path ? [path] : []),
    ...[...Object.values(sources.linked), ...Object.values(sources.given)].map(({ name }) => name),
  ];
  const clash = [html, flags.output].find(
    (target) => target && read.some((name) => resolve(name) === resolve(target)),
  );
  if (clash) throw new Refusal(`${clash}: The result would overwrite a file that it comes from.`);
  const bar = progressBar();
  const context = threadedContext(
    { sources, visual: html !== undefined, progress: bar.update },
    { ...THREADS, cores: Number(jobs) },
  );
  try {
    const result = await runAnalysis(analysis.id, flags, context);
    const printed = await deliver(result, flags);
    bar.stop();
    process.stdout.write(printed);
    if (result.failed) process.exitCode = 1;
  } finally {
    bar.stop();
    await context.close();
  }
}

/** Writes the files that were asked for, and gives what is to be printed. */
async function deliver(result: Finished, { json, html, output }: Flags): Promise<string> {
  const report = html || !(json ?? result.printsOutput) ? result.report() : undefined;
  if (html) await writeWhole(html, await pageOf(report!));
  if (output) await writeWhole(output, result.output!());
  if (json) return `${JSON.stringify(result.json())}\n`;
  for (const note of result.notes ?? []) console.error(note);
  if (result.printsOutput) return output || html ? '' : result.output!();
  const paint: Paint | undefined =
    process.stdout.isTTY && process.stdout.hasColors()
      ? (text, tone) => styleText(STYLES[tone], text)
      : undefined;
  return `${plainText(report!, paint)}\n`;
}

/** A bar on a terminal's standard error, once the work has taken half a second. */
function progressBar(): { update: (fraction: number) => void; stop: () => void } {
  const bar = new SingleBar({ format: '{bar} {percentage}%', clearOnComplete: true, linewrap: true });
  const began = performance.now();
  return {
    update(fraction) {
      if (!process.stderr.isTTY || performance.now() - began < 500) return;
      if (!bar.isActive) bar.start(1, 0);
      bar.update(fraction);
    },
    stop: () => bar.stop(),
  };
}
