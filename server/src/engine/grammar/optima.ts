import type { Weight } from '../fst/machine';
import { sum } from '../lists';
import type { Strata, Violations } from '../ot/model';
import { Refusal } from '../refusal';
import { Front } from './front';
import { edgesBySource, stretchesOf, type Edge, type Paths } from './paths';

/** The most profiles that the search for one input's contenders may try. */
const MAX_TRIED = 40_000_000;

/** A profile with which a state is reached, and the last edge of each way that does so. */
interface Arrival {
  readonly violations: Violations;
  readonly ways: [Edge, Arrival][];
}

/** The paths with one profile that wins. */
export interface Optimum {
  readonly violations: Violations;
  paths(): Paths;
}

/**
 * The paths that win under some refinement of the strata, by profile. A winner's every prefix wins among the paths to
 * its state, so each state keeps only such profiles (Riggle 2004).
 */
export function optimaOf(paths: Paths, strata: Strata, zero: Weight): Optimum[] {
  const constraints = strata.flat();
  const states: { readonly front: Front<Arrival>; waiting: Arrival[]; edges?: readonly Edge[] }[] = [];
  const arrive = (state: number, arrival: Arrival): void => {
    states[state].front.add(arrival);
    states[state].waiting.push(arrival);
  };
  const at = (state: number): (typeof states)[number] =>
    (states[state] ??= { front: new Front(strata), waiting: [] });
  /** The new arrivals, less those that later ones have bounded. */
  const takeFresh = (state: number): Arrival[] =>
    at(state)
      .waiting.splice(0)
      .filter(({ violations }) => at(state).front.fateOf(violations));
  at(0);
  arrive(0, { violations: zero, ways: [] });
  const total = [...zero];
  let tried = 0;
  // A cycle is gone round until nothing new comes of it, and only then do its states send anything onward.
  for (const [first, last] of stretchesOf(paths)) {
    const sent: [Arrival, number][] = [];
    const send = (prefix: Arrival, edge: Edge): boolean => {
      if (++tried > MAX_TRIED)
        throw new Refusal(
          'This input has too many possible winners to search. Rank some constraints, or shorten it.',
        );
      for (let c = 0; c < total.length; c++) total[c] = prefix.violations[c] + edge.weight[c];
      const fate = at(edge.to).front.fateOf(total);
      if (fate === true) arrive(edge.to, { violations: [...total], ways: [[edge, prefix]] });
      else if (fate) fate.ways.push([edge, prefix]);
      return fate === true;
    };
    const edgesAt = (state: number): readonly Edge[] =>
      (at(state).edges ??= unbounded(edgesBySource(paths).get(state) ?? [], constraints));
    for (let grown = true; grown;) {
      grown = false;
      for (let state = first; state <= last; state++) {
        const fresh = takeFresh(state);
        for (const edge of edgesAt(state))
          if (edge.to <= last) for (const prefix of fresh) grown = send(prefix, edge) || grown;
        for (const prefix of fresh) sent.push([prefix, state]);
      }
    }
    const kept = sent.filter(
      ([{ violations }, state]) => first === last || at(state).front.fateOf(violations),
    );
    // Those with few marks go first, since they bound the most.
    for (const [prefix, state] of kept.sort(([a], [b]) => sum(a.violations) - sum(b.violations)))
      for (const edge of edgesAt(state)) if (edge.to > last) send(prefix, edge);
  }
  return takeFresh(paths.end)
    .sort(({ violations: a }, { violations: b }) => {
      const c = constraints.find((each) => a[each] !== b[each])!;
      return a[c] - b[c];
    })
    .map((arrival) => ({ violations: arrival.violations, paths: () => pathsTo(arrival, paths) }));
}

/** The edges of one state, less those that have all the marks of another that goes the same way, and more. */
function unbounded(edges: readonly Edge[], constraints: readonly number[]): Edge[] {
  const bounds = (a: Weight, b: Weight): boolean =>
    constraints.every((c) => a[c] <= b[c]) && constraints.some((c) => a[c] < b[c]);
  return edges.filter(
    ({ from, to, weight }) =>
      (to !== from || constraints.every((c) => weight[c] === 0)) &&
      !edges.some((other) => other.to === to && bounds(other.weight, weight)),
  );
}

function pathsTo(last: Arrival, { end, cyclic }: Paths): Paths {
  const edges: Edge[] = [];
  const reached = new Set([last]);
  for (const { ways } of reached) {
    for (const [edge, before] of ways) {
      edges.push(edge);
      reached.add(before);
    }
  }
  return { edges: edges.sort((a, b) => a.from - b.from), end, cyclic };
}
