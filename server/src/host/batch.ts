import workerpool from 'workerpool';
import { startTask, TASKS, type Sources } from '../service';

let lastTask: { key: string; sources: Sources; run: (input: never) => unknown } | undefined;

/** Tells the thread that asked for a job how far it is, at most ten times a second. */
export function reporter(): (fraction: number) => void {
  let last = performance.now();
  return (fraction) => {
    if (performance.now() - last < 100) return;
    last = performance.now();
    workerpool.workerEmit(fraction);
  };
}

/** A worker's share of a task. It keeps the task set up for the next batch. */
export function batch(id: string, sources: Sources, shared: unknown, inputs: readonly unknown[]): unknown[] {
  const key = JSON.stringify([id, shared]);
  if (lastTask?.key !== key || !sameSources(lastTask.sources, sources)) {
    const task = TASKS.find((each) => each.id === id)!;
    lastTask = { key, sources, run: startTask(task, sources, shared) };
  }
  const { run } = lastTask;
  const progress = reporter();
  return inputs.map((input, i) => (progress(i / inputs.length), run(input as never)));
}

function sameSources(a: Sources, b: Sources): boolean {
  const texts = ({ main, linked, given }: Sources): unknown[] =>
    [main, ...Object.values(linked), ...Object.values(given)].flatMap(
      (each) => Object.values(each) as unknown[],
    );
  const [ours, theirs] = [texts(a), texts(b)];
  return ours.length === theirs.length && ours.every((text, i) => text === theirs[i]);
}
