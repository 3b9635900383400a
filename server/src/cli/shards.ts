import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { range } from '../engine/lists';
import { Refusal } from '../engine/refusal';
import type { Options } from '../protocol';
import { runAnalysis, some, type Context, type Sources } from '../service';
import { Disk } from './disk';
import { taskOf, type Division, type ShardPlace } from './launchers';

/*
 * An analysis hands its independent work to `context.parallel`. A shard runs the analysis up to the first such
 * call, does every Nth input, and stops. A merge runs it again with those outputs filled in, and on to the end.
 */

export interface Job extends Division {
  readonly version: string;
  readonly analysis: string;
  readonly options: Options;
  readonly sources: Sources;
}

interface Shard {
  /** The hash of its job. */
  readonly job: string;
  readonly index: number;
  readonly outputs: readonly unknown[];
}

/** The hash of a job, without its Slurm array, since a shard may be run again by another launcher. */
const hashOf = (job: Job): string =>
  createHash('sha256')
    .update(JSON.stringify({ ...job, array: undefined }))
    .digest('hex');
const nameOf = (index: number, count: number): string => `shard-${index}-of-${count}.json`;

class ShardDone extends Error {}

/** The folder that holds a job and its shards. */
export class ShardFolder {
  constructor(
    private readonly path: string,
    private readonly disk: Disk,
  ) {}

  /** How the job that is here is divided, if one is. */
  division(): Promise<Division | undefined> {
    return this.json<Job>('job.json');
  }

  /** Runs one shard, unless its result is already there. Returns whether it ran. */
  async run(
    { index, count, array }: ShardPlace,
    call: Omit<Job, 'version' | keyof Division>,
    context: Context,
  ): Promise<boolean> {
    const job: Job = { version, ...call, count, array };
    const hash = hashOf(job);
    const name = nameOf(index, count);
    const existing = await this.json<Job>('job.json');
    if (existing && hashOf(existing) !== hash)
      throw new Refusal(
        `${this.path}: It holds another job: the file, the options, the number of shards or the version differ. Use a new folder.`,
      );
    if (existing && (await this.json<Shard>(name))?.job === hash) return false;

    let outputs: unknown[] = [];
    const parallel: Context['parallel'] = async (task, shared, inputs) => {
      const share = inputs.filter((_, i) => i % count === index);
      outputs = await context.parallel(task, shared, share);
      throw new ShardDone();
    };
    await runAnalysis(job.analysis, job.options, { ...context, parallel }).catch((error: unknown) => {
      if (!(error instanceof ShardDone)) throw error;
    });
    await mkdir(this.path, { recursive: true }).catch(() => undefined);
    if (!existing) await this.disk.write(join(this.path, 'job.json'), JSON.stringify(job));
    await this.disk.write(
      join(this.path, name),
      JSON.stringify({ job: hash, index, outputs } satisfies Shard),
    );
    return true;
  }

  /** The job, and a way to give a context the work that its shards have done. */
  async results(): Promise<{ job: Job; withOutputs: (context: Context) => Context }> {
    const job = await this.json<Job>('job.json');
    if (!job?.count) throw new Refusal(`${this.path}: It holds no job.json, so no shard has finished there.`);
    if (job.version !== version)
      throw new Refusal(
        `${this.path}: Its shards were made by OT Lab ${job.version}, and this is ${version}.`,
      );
    const hash = hashOf(job);
    const shards: Shard[] = [];
    const names = (await readdir(this.path)).filter((each) => /^shard-\d+-of-\d+\.json$/.test(each));
    for (const name of ['job.json', ...names]) await this.disk.keep(join(this.path, name));
    for (const name of names) {
      const shard = await this.json<Shard>(name);
      if (shard && (shard.job !== hash || name !== nameOf(shard.index, job.count)))
        throw new Refusal(`${join(this.path, name)}: This shard belongs to another job.`);
      if (shard) shards[shard.index] = shard;
    }
    const missing = range(job.count).filter((index) => !shards[index]);
    if (missing.length > 0) {
      const tasks = job.array && [...new Set(missing.map((index) => taskOf(index, job.array!)))];
      const advice = tasks
        ? `Submit it again with --array=${tasks.join()}`
        : 'Run the job again, which does only those';
      throw new Refusal(
        `${this.path}: Of ${job.count} shards, these are missing: ${some(missing.map(String))}. ${advice}.`,
      );
    }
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

  /** Reads a JSON file of the folder. Undefined if it is missing or cut short. */
  private json<T>(name: string): Promise<T | undefined> {
    return readFile(join(this.path, name), 'utf8')
      .then((text) => JSON.parse(text) as T)
      .catch(() => undefined);
  }
}
