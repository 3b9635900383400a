import { charge } from '../effort';
import { cached, groupBy } from '../lists';
import type { Filter } from './filter';
import type { Weight } from './weight';

/** The stretches of a candidate that an edge stands for: each a list of symbols, all with the same marks. */
export type Spellings = readonly (readonly string[])[];

export const SILENT: Spellings = [[]];
export const END = -1;

/** Says which edges a search has a use for, so that the others need not be worked out. */
export interface Gate {
  admits(weight: Weight): boolean;
}

export type Visit = (to: number, weight: Weight, spellings: Spellings) => void;

/**
 * Candidates as the paths from state 0 to `END`. The edges are worked out on request, and some may lead nowhere. With a
 * gate, just those that it admits are visited.
 */
export type Graph = (state: number, visit: Visit, gate?: Gate) => void;

/** The effort of working an edge out. To pass over one that is written out takes 1. */
export const VISIT = 10;

/** An edge with at most this many spellings is filtered afresh each time, which is quicker than a cache. */
const FEW = 8;

/** The part of a graph whose candidates a filter accepts. */
export function within(graph: Graph, filter: Filter): Graph {
  const width = filter.size;
  const follow = (start: number, symbols: readonly string[]): number | undefined => {
    let at: number | undefined = start;
    for (let i = 0; i < symbols.length && at !== undefined; i++) at = filter.next(at, symbols[i]);
    return at;
  };
  // The same few bundles of spellings come up at every state.
  const known: Map<Spellings, [number | undefined, Spellings][]>[] = [];
  return (state, visit, gate) => {
    const at = state % width;
    const pass = (to: number, next: number | undefined, weight: Weight, spellings: Spellings): void => {
      if (next === undefined) return;
      if (to !== END) visit(to * width + next, weight, spellings);
      else if (filter.accepts(next)) visit(END, weight, spellings);
    };
    const sift: Visit = (to, weight, spellings) => {
      if (at === filter.free) return pass(to, at, weight, spellings);
      if (spellings.length <= FEW) {
        const first = follow(at, spellings[0]);
        if (spellings.every((symbols, i) => i === 0 || follow(at, symbols) === first))
          return pass(to, first, weight, spellings);
      }
      const parts =
        (known[at] ??= new Map()).get(spellings) ??
        cached(known[at], spellings, () => [...groupBy(spellings, (symbols) => follow(at, symbols))]);
      for (const [next, part] of parts) pass(to, next, weight, part);
    };
    graph((state - at) / width, sift, gate);
  };
}

export function hasPath(graph: Graph): boolean {
  const seen = new Set([0]);
  for (const pending = [0]; pending.length > 0 && !seen.has(END);)
    graph(pending.pop()!, (to) => seen.size < seen.add(to).size && to !== END && pending.push(to));
  charge(VISIT * seen.size);
  return seen.has(END);
}
