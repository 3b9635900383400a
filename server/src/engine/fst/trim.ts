import { arc, NOTHING, type Fst } from './machine';

/** Drops the states that lead to no final one. */
export function trim(fst: Fst): Fst {
  const sources = fst.arcs.map((): number[] => []);
  fst.arcs.forEach((from, state) => from.forEach(({ to }) => sources[to].push(state)));
  const live = [...fst.final];
  const pending = live.flatMap((isFinal, state) => (isFinal ? [state] : []));
  for (const state of pending) {
    for (const source of sources[state]) {
      if (!live[source]) pending.push(source);
      live[source] = true;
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
