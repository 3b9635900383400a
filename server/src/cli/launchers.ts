import { Refusal } from '../engine/refusal';

/** How a job is divided. */
export interface Division {
  readonly count: number;
  /** For a Slurm array: the number of its first task, the step to the next, and how many shards each task runs. */
  readonly array?: { readonly first: number; readonly step: number; readonly width: number };
}

export interface ShardPlace extends Division {
  readonly index: number;
}

/** The variables in which launchers give a process its rank and the number of ranks. */
const LAUNCHERS = [
  ['OMPI_COMM_WORLD_RANK', 'OMPI_COMM_WORLD_SIZE'],
  ['PMI_RANK', 'PMI_SIZE'],
  ['SLURM_PROCID', 'SLURM_NTASKS'],
];
const MAX_SHARDS = 100_000;

/** @param known how the job in the shard folder is divided, if one is there. */
export function placeOf(flag: string | undefined, env: NodeJS.ProcessEnv, known?: Division): ShardPlace {
  const place = flag
    ? flagged(flag)
    : env.SLURM_ARRAY_TASK_ID
      ? inArray(env, known)
      : launched(env, LAUNCHERS);
  if (!place) throw new Refusal('--shard-dir needs --shard I/N, or an MPI or Slurm launcher.');
  const { index, count } = place;
  if (!(Number.isInteger(index) && index >= 0 && index < count && count <= MAX_SHARDS))
    throw new Refusal(
      `A shard is I/N, with I from 0 to N − 1 and N at most ${MAX_SHARDS.toLocaleString('en')}, and not ${flag ?? `${index}/${count}`}.`,
    );
  return place;
}

function flagged(flag: string): ShardPlace {
  const [index = NaN, count = NaN] = /^(\d+)\/(\d+)$/.exec(flag)?.slice(1).map(Number) ?? [];
  return { index, count };
}

function launched(env: NodeJS.ProcessEnv, launchers: readonly string[][]): ShardPlace | undefined {
  const [index, count] =
    launchers.find((names) => names.every((name) => env[name]))?.map((name) => Number(env[name])) ?? [];
  return count === undefined ? undefined : { index, count };
}

/** The shard of a task in a Slurm array. Ranks that are launched within a task divide its share further. */
function inArray(env: NodeJS.ProcessEnv, known?: Division): ShardPlace | undefined {
  const read = (name: string, preset: number): number => Number(env[`SLURM_ARRAY_TASK_${name}`] || preset);
  const [id, tasks, first] = [read('ID', 0), read('COUNT', 0), read('MIN', 0)];
  const last = read('MAX', first + (tasks - 1) * read('STEP', 1));
  // SLURM_PROCID counts only inside a job step, since a batch script has it too, however many tasks it was given.
  const launchers = env.SLURM_STEP_ID ? LAUNCHERS : LAUNCHERS.slice(0, -1);
  const { index: rank, count: width } = launched(env, launchers) ?? { index: 0, count: 1 };
  const placeIn = ({ count, array = { first: 0, step: 1, width } }: Division): ShardPlace => ({
    index: ((id - array.first) / array.step) * width + rank,
    count,
    array,
  });
  // Tasks that are submitted again are an array of their own, with fewer tasks than the job has.
  if (known && tasks * width < known.count) return placeIn(known);
  if (tasks === 0) return undefined;
  const step = tasks > 1 ? (last - first) / (tasks - 1) : 1;
  if (!Number.isInteger(step) || !Number.isInteger((id - first) / step))
    throw new Refusal(
      'The tasks of this Slurm array are not evenly spaced. Use a range, or give each its --shard I/N.',
    );
  return placeIn({ count: tasks * width, array: { first, step, width } });
}

/** The number of the array task that runs a shard. */
export function taskOf(index: number, { first, step, width }: NonNullable<Division['array']>): number {
  return first + step * Math.floor(index / width);
}
