/** The effort that each kind of request gets. It grows with the files, so that work which is linear in them is never refused. */
import { BRIEF, spending, type Effort } from '../engine/effort';
import { sum } from '../engine/lists';
import type { Task } from './contract/analysis';
import type { Sources } from './study/sources';

/** The edges that a request's lattices may keep: some 300 MB, however long the file. */
const MOST_KEPT = 3_000_000;

function sizeOf({ main, linked, given }: Sources): number {
  const files = [main, ...Object.values(linked), ...Object.values(given)];
  return sum(files.map((file) => (file && 'text' in file ? file.text.length : 0)));
}

/** For what the editor asks unbidden: a check, a hover, the light bulb. */
export const effortOfCheck = (sources: Sources): Effort => ({
  steps: 16 * BRIEF,
  edges: 300_000_000 + 10_000 * sizeOf(sources),
  room: { edges: MOST_KEPT },
});

export const effortOfAnalysis = (sources: Sources): Effort => ({
  steps: 80 * BRIEF,
  edges: 1_000_000_000 + 40_000 * sizeOf(sources),
  room: { edges: MOST_KEPT },
});

/** Makes each call of one of the editor's functions a request. */
export const asRequest =
  <A extends unknown[], T>(serve: (sources: Sources, ...rest: A) => T) =>
  (sources: Sources, ...rest: A): T =>
    spending(effortOfCheck(sources), () => serve(sources, ...rest));

/** Sets a task up. Each input has an effort of its own, so that its output does not depend on which worker gets it. */
export function startTask<I, O>(task: Task<I, O>, sources: Sources, shared: unknown): (input: I) => O {
  const run = spending(effortOfAnalysis(sources), () => task.start(sources, shared as never));
  return (input) => spending(effortOfAnalysis(sources), () => run(input));
}
