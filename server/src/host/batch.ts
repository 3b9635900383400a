import { mapInPhase } from '../engine/progress';
import { startTask, TASKS, type Sources } from '../service';

let lastTask: { key: string; sources: Sources; run: (input: never) => unknown } | undefined;

/** A worker's share of a task. It keeps the task set up for the next batch. */
export function batch(id: string, sources: Sources, shared: unknown, inputs: readonly unknown[]): unknown[] {
  const key = JSON.stringify([id, shared]);
  if (lastTask?.key !== key || !sameSources(lastTask.sources, sources)) {
    const task = TASKS.find((each) => each.id === id)!;
    lastTask = { key, sources, run: startTask(task, sources, shared) };
  }
  const { run } = lastTask;
  return mapInPhase('Working', inputs, (input) => run(input as never));
}

function sameSources(a: Sources, b: Sources): boolean {
  const texts = ({ main, linked, given }: Sources): unknown[] =>
    [main, ...Object.values(linked), ...Object.values(given)].flatMap(
      (each) => Object.values(each) as unknown[],
    );
  const [ours, theirs] = [texts(a), texts(b)];
  return ours.length === theirs.length && ours.every((text, i) => text === theirs[i]);
}
