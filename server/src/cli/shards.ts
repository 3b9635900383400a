import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { range } from '../engine/lists';
import { Refusal } from '../engine/refusal';
import type { Options } from '../protocol';
import type { Context } from '../service/analysis';
import { runAnalysis } from '../service/run';
import type { Sources } from '../service/sources';
import { some } from '../service/wording';
import { writeWhole } from './files';

/*
 * An analysis hands its independent work to `context.parallel`. A shard runs the analysis up to the first such
 * call, does every Nth input, and stops. A merge runs it again with those outputs filled in, and on to the end.
 */

export interface Job {
  readonly version: string;
  readonly analysis: string;
  readonly options: Options;
  readonly sources: Sources;
  readonly count: number;
}

interface Shard {
  /** The hash of its job. */
  readonly job: string;
  readonly index: number;
  readonly outputs: readonly unknown[];
}

/** The variables in which launchers give a process its number and the total, and the number of their first. */
const LAUNCHERS = [
  ['OMPI_COMM_WORLD_RANK', 'OMPI_COMM_WORLD_SIZE'],
  ['PMI_RANK', 'PMI_SIZE'],
  ['SLURM_ARRAY_TASK_ID', 'SLURM_ARRAY_TASK_COUNT', 'SLURM_ARRAY_TASK_MIN'],
  ['SLURM_PROCID', 'SLURM_NTASKS'],
];
const MAX_SHARDS = 100_000;

export function placeOf(flag: string | undefined, env: NodeJS.ProcessEnv): { index: number; count: number } {
  const [rank, size, first] =
    LAUNCHERS.find(([number, total]) => env[number] && env[total])?.map((name) => Number(env[name] ?? 0)) ??
    [];
  const written = flag ?? (size && `${rank - (first ?? 0)}/${size}`);
  if (!written) throw new Refusal('--shard-dir needs --shard I/N, or an MPI or Slurm launcher.');
  const [index, count] = /^(\d+)\/(\d+)$/.exec(written)?.slice(1).map(Number) ?? [];
  if (!(index < count && count <= MAX_SHARDS))
    throw new Refusal(
      `A shard is I/N, with I from 0 to N − 1 and N at most ${MAX_SHARDS.toLocaleString('en')}, and not ${written}.`,
    );
  return { index, count };
}

const hashOf = (job: Job): string => createHash('sha256').update(JSON.stringify(job)).digest('hex');
const nameOf = (index: number, count: number): string => `shard-${index}-of-${count}.json`;

/** Nothing for a file that is missing or cut short. */
async function readJson<T>(path: string): Promise<T | undefined> {
  return readFile(path, 'utf8')
    .then((text) => JSON.parse(text) as T)
    .catch(() => undefined);
}

class ShardDone extends Error {}

/** Does one shard's part, unless that is already there. Says whether it had to. */
export async function runShard(
  folder: string,
  index: number,
  call: Omit<Job, 'version'>,
  context: Context,
): Promise<boolean> {
  const job: Job = { version, ...call };
  const hash = hashOf(job);
  const path = join(folder, nameOf(index, job.count));
  const existing = await readJson<Job>(join(folder, 'job.json'));
  if (existing && hashOf(existing) !== hash)
    throw new Refusal(
      `${folder}: It holds another job: the file, the options, the number of shards or the version differ. Use a new folder.`,
    );
  if (existing && (await readJson<Shard>(path))?.job === hash) return false;

  let outputs: unknown[] = [];
  const parallel: Context['parallel'] = async (task, shared, inputs) => {
    outputs = await context.parallel(
      task,
      shared,
      inputs.filter((_, i) => i % job.count === index),
    );
    throw new ShardDone();
  };
  await runAnalysis(job.analysis, job.options, { ...context, parallel }).catch((error: unknown) => {
    if (!(error instanceof ShardDone)) throw error;
  });
  await mkdir(folder, { recursive: true }).catch(() => undefined);
  if (!existing) await writeWhole(join(folder, 'job.json'), JSON.stringify(job));
  await writeWhole(path, JSON.stringify({ job: hash, index, outputs } satisfies Shard));
  return true;
}

/** The job in a folder, and a way to give a context the work that its shards have done. */
export async function readShards(
  folder: string,
): Promise<{ job: Job; withOutputs: (context: Context) => Context }> {
  const job = await readJson<Job>(join(folder, 'job.json'));
  if (!job?.count) throw new Refusal(`${folder}: It holds no job.json, so no shard has finished there.`);
  if (job.version !== version)
    throw new Refusal(`${folder}: Its shards were made by OT Lab ${job.version}, and this is ${version}.`);
  const hash = hashOf(job);
  const shards: Shard[] = [];
  for (const name of (await readdir(folder)).filter((each) => /^shard-\d+-of-\d+\.json$/.test(each))) {
    const shard = await readJson<Shard>(join(folder, name));
    if (shard && (shard.job !== hash || name !== nameOf(shard.index, job.count)))
      throw new Refusal(`${join(folder, name)}: This shard belongs to another job.`);
    if (shard) shards[shard.index] = shard;
  }
  const missing = range(job.count)
    .filter((index) => !shards[index])
    .map(String);
  if (missing.length > 0)
    throw new Refusal(
      `${folder}: Of ${job.count} shards, these are missing: ${some(missing)}. Run the job again, which does only those.`,
    );
  const withOutputs = (context: Context): Context => {
    let calls = 0;
    const parallel: Context['parallel'] = (task, shared, inputs) =>
      calls++ > 0
        ? context.parallel(task, shared, inputs)
        : Promise.resolve(
            inputs.map((_, i) => shards[i % job.count].outputs[Math.floor(i / job.count)] as never),
          );
    return { ...context, parallel };
  };
  return { job, withOutputs };
}
