/** The candidates of a few paths, read off without an acceptor. That needs each to have just one path. */
import type { Paths } from './paths';

/** At a state with more ways to go on, it would take too long to see that they all begin differently. */
const MOST_WAYS = 30;

/** How many candidates some paths have. Nothing if there is a cycle, or if two ways to go on from a state may begin alike. */
export function countSpellings({ edges, end, cyclic }: Paths): number | undefined {
  if (cyclic || edges.length === 0) return undefined;
  const counts = new Array<number>(end + 1).fill(0);
  counts[end] = 1;
  // The first symbols of the ways to go on from one state. A silent way to the end has none.
  const firsts: (string | undefined)[] = [];
  for (let e = edges.length - 1, ways = 0; e >= 0; e--) {
    const { from, to, spellings } = edges[e];
    const isLast = edges[e + 1]?.from !== from;
    const isAlone = isLast && spellings.length === 1 && (e === 0 || edges[e - 1].from !== from);
    if (isLast) ways = 0;
    for (let s = 0; s < spellings.length && !isAlone; s++) {
      const first: string | undefined = spellings[s][0];
      if (ways === MOST_WAYS || (first === undefined && to !== end)) return undefined;
      for (let way = 0; way < ways; way++) if (firsts[way] === first) return undefined;
      firsts[ways++] = first;
    }
    counts[from] += spellings.length * counts[to];
  }
  return Number.isSafeInteger(counts[0]) ? counts[0] : undefined;
}

/** All the candidates of paths that `countSpellings` can count, the shortest first. */
export function spellingsOf({ edges, end }: Paths): string[][] {
  const firstEdges = new Array<number>(end + 1).fill(0);
  for (let e = edges.length - 1; e >= 0; e--) firstEdges[edges[e].from] = e;
  const found: string[][] = [];
  const written: string[] = [];
  const follow = (state: number, length: number): void => {
    if (state === end) return void found.push(written.slice(0, length));
    for (let e = firstEdges[state]; e < edges.length && edges[e].from === state; e++)
      for (const symbols of edges[e].spellings) {
        for (let i = 0; i < symbols.length; i++) written[length + i] = symbols[i];
        follow(edges[e].to, length + symbols.length);
      }
  };
  follow(0, 0);
  return found.length > 1 ? found.sort((a, b) => a.length - b.length) : found;
}
