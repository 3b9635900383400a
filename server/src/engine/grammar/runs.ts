/** A lattice cut down to the states at which paths meet, since only there can one path bound another. */
import type { Marks } from '../fst/machine';
import { groupBy } from '../lists';
import type { Edge, Paths } from './paths';

/** A path whose inner states have no other way in. */
export interface Run {
  readonly from: number;
  readonly to: number;
  readonly weight: Marks;
  readonly last: Edge;
  readonly before: Run | undefined;
}

/** The runs between those states, sorted by their sources. Edges that lose in every order of the constraints are left out. */
export function runsOf(paths: Paths, constraints: readonly number[], zero: Marks): Run[] {
  const edges = [...groupBy(paths.edges, ({ from }) => from).values()].flatMap((own) =>
    unbounded(own, constraints),
  );
  const entries = new Int32Array(paths.end + 1);
  for (const { to } of edges) entries[to]++;
  const plus = (a: Marks, b: Marks): Marks => (b === zero ? a : a.map((marks, c) => marks + b[c]));
  const open = new Map<number, Run>();
  const runs: Run[] = [];
  for (const last of edges) {
    const { from, to, weight } = last;
    const before = open.get(from);
    const run = before
      ? { from: before.from, to, weight: plus(before.weight, weight), last, before }
      : { from, to, weight, last, before };
    if (entries[to] === 1 && from < to && to !== paths.end) open.set(to, run);
    else runs.push(run);
  }
  return runs.sort((a, b) => a.from - b.from);
}

/** The edges at one state, less those that have all the marks of another that goes the same way, and more. */
function unbounded(edges: readonly Edge[], constraints: readonly number[]): Edge[] {
  const bounds = (a: Marks, b: Marks): boolean =>
    constraints.every((c) => a[c] <= b[c]) && constraints.some((c) => a[c] < b[c]);
  return edges.filter(
    (edge) =>
      (edge.to !== edge.from || constraints.every((c) => edge.weight[c] === 0)) &&
      !edges.some((other) => other !== edge && other.to === edge.to && bounds(other.weight, edge.weight)),
  );
}
