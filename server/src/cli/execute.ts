import { resolve } from 'node:path';
import { styleText } from 'node:util';
import { SingleBar } from 'cli-progress';
import { Refusal } from '../engine/refusal';
import { threadedContext } from '../host/context';
import { THREADS } from '../host/node';
import type { Options } from '../protocol';
import type { Analysis, Context } from '../service/analysis';
import { parseOptions } from '../service/options';
import { runAnalysis, type Finished } from '../service/run';
import type { Sources } from '../service/sources';
import { plainText, type Paint } from '../service/views/plain-text';
import { readSources, writeWhole } from './files';
import { pageOf } from './page';
import { placeOf, readShards, runShard } from './shards';

/** The flags that say how to run and where to write. The rest are the analysis's own options. */
export interface Flags extends Options {
  readonly json?: boolean;
  readonly html?: string;
  readonly output?: string;
  readonly encoding?: string;
  readonly jobs?: string;
  readonly shard?: string;
  readonly shardDir?: string;
}

const STYLES = { good: 'green', bad: 'red', warning: 'yellow', quiet: 'dim', strong: 'bold' } as const;

export async function execute(analysis: Analysis, path: string | undefined, flags: Flags): Promise<void> {
  const { shard, shardDir } = flags;
  const options = parseOptions(analysis, flags) as Options;
  const sources = await readSources(path, analysis, flags, flags.encoding);
  const read = [sources.main, ...Object.values(sources.linked), ...Object.values(sources.given)].map(
    ({ name }) => resolve(name),
  );
  const clash = [flags.html, flags.output].find((target) => target && read.includes(resolve(target)));
  if (clash) throw new Refusal(`${clash}: The result would overwrite a file that it comes from.`);
  if (shardDir === undefined) {
    if (shard) throw new Refusal('--shard needs --shard-dir, the folder that all shards write to.');
    return working(sources, flags, async (context) =>
      deliver(await runAnalysis(analysis.id, options, context), flags),
    );
  }
  const { index, count } = placeOf(shard, process.env);
  // A launcher gives each process a core of its own.
  return working(sources, { jobs: '1', ...flags }, async (context) => {
    const ran = await runShard(shardDir, index, { analysis: analysis.id, options, sources, count }, context);
    return flags.json
      ? `${JSON.stringify({ shard: index, shards: count, ran })}\n`
      : `Shard ${index} of ${count} ${ran ? 'is done' : 'was done before'}.\n`;
  });
}

export async function merge(folder: string, flags: Flags): Promise<void> {
  const { job, withOutputs } = await readShards(folder);
  return working(job.sources, flags, async (context) =>
    deliver(await runAnalysis(job.analysis, job.options, withOutputs(context)), flags),
  );
}

/** Does some work with threads and a progress bar, and prints what it gives. */
async function working(
  sources: Sources,
  { html, jobs = String(THREADS.cores) }: Flags,
  work: (context: Context) => Promise<string>,
): Promise<void> {
  if (!/^[1-9]\d{0,2}$/.test(jobs)) throw new Refusal(`--jobs is a whole number from 1 to 999, not ${jobs}.`);
  const bar = progressBar();
  const context = threadedContext(
    { sources, visual: html !== undefined, progress: bar.update },
    { ...THREADS, cores: Number(jobs) },
  );
  try {
    process.stdout.write(await work(context).finally(bar.stop));
  } finally {
    await context.close();
  }
}

/** Writes the files that were asked for, and gives what is to be printed. */
async function deliver(result: Finished, { json, html, output }: Flags): Promise<string> {
  const report = html || !(json ?? result.printsOutput) ? result.report() : undefined;
  if (html) await writeWhole(html, await pageOf(report!));
  if (output) await writeWhole(output, result.output!());
  if (result.failed) process.exitCode = 1;
  if (json) return `${JSON.stringify(result.json())}\n`;
  if (result.printsOutput) {
    const printed = output || html ? '' : result.output!();
    for (const note of result.notes ?? []) console.error(note);
    return printed;
  }
  const paint: Paint | undefined =
    process.stdout.isTTY && process.stdout.hasColors()
      ? (text, tone) => styleText(STYLES[tone], text)
      : undefined;
  return `${plainText(report!, paint)}\n`;
}

/** A bar on a terminal's standard error, once the work has taken half a second. */
function progressBar(): { update: (fraction: number) => void; stop: () => void } {
  const bar = process.stderr.isTTY
    ? new SingleBar({ format: '{bar} {percentage}%', clearOnComplete: true, linewrap: true })
    : undefined;
  const began = performance.now();
  return {
    update(fraction) {
      if (!bar || performance.now() - began < 500) return;
      if (!bar.isActive) bar.start(1, 0);
      bar.update(fraction);
    },
    stop: () => bar?.stop(),
  };
}
