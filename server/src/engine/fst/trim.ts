import { Buckets } from './flat';
import { arc, countArcs, NOTHING, type Fst } from './machine';

/** Drops the states that lead to no final one. */
export function trim(fst: Fst): Fst {
  const incoming = new Buckets(fst.arcs.length, countArcs(fst));
  const sources: number[] = [];
  const pending: number[] = [];
  fst.arcs.forEach((from, state) => {
    if (fst.final[state]) pending.push(state);
    for (const { to } of from) incoming.add(to, sources.push(state) - 1);
  });
  const live = [...fst.final];
  for (const state of pending) {
    for (let a = incoming.head(state); a >= 0; a = incoming.next[a]) {
      if (!live[sources[a]]) pending.push(sources[a]);
      live[sources[a]] = true;
    }
  }
  if (!live[0]) return NOTHING;
  if (pending.length === live.length) return fst;
  let next = 0;
  const numbers = live.map((isLive) => (isLive ? next++ : -1));
  return {
    arcs: fst.arcs
      .filter((_, state) => live[state])
      .map((from) =>
        from.filter(({ to }) => live[to]).map((a) => arc(a.input, a.output, numbers[a.to], a.weight)),
      ),
    final: fst.final.filter((_, state) => live[state]),
  };
}

/** Whether a trimmed machine has no path. */
export function isEmpty(fst: Fst): boolean {
  return !fst.final.includes(true);
}
