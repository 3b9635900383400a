import { Incoming } from './flat';
import { arc, countArcs, NOTHING, type Fst } from './machine';

/** Drops the states that lead to no final one. */
export function trim(fst: Fst): Fst {
  const incoming = new Incoming(fst.arcs.length, countArcs(fst));
  fst.arcs.forEach((from, state) => {
    for (const { to } of from) incoming.addArc(state, to);
  });
  const { isLive: live, states } = incoming.leadingTo(fst.final);
  if (!live[0]) return NOTHING;
  if (states.length === live.length) return fst;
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
