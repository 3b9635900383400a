import { cached, groupBy, range } from '../lists';
import { determinize, labelOf } from './determinize';
import { explore, type Fst } from './machine';
import { trim } from './trim';

/** The least deterministic machine with the same strings of symbol pairs (Hopcroft 1971). It ignores weights. */
export function minimize(source: Fst): Fst {
  const fst = trim(determinize(source));
  const incoming = fst.arcs.map((): { label: string; from: number }[] => []);
  fst.arcs.forEach((arcs, from) =>
    arcs.forEach((arc) => incoming[arc.to].push({ label: labelOf(arc), from })),
  );

  const blocks = [...groupBy(range(fst.arcs.length), (state) => fst.final[state]).values()].map(
    (b) => new Set(b),
  );
  const blockOf = new Int32Array(fst.arcs.length);
  blocks.forEach((block, b) => block.forEach((state) => (blockOf[state] = b)));

  // A split leaves the larger half in place and appends the smaller, which this loop then reaches in its turn.
  for (const splitter of blocks) {
    const sources = new Map<string, number[]>();
    for (const state of splitter) {
      for (const { label, from } of incoming[state]) cached(sources, label, () => []).push(from);
    }
    for (const states of sources.values()) {
      for (const [b, inside] of groupBy(states, (state) => blockOf[state])) {
        const block = blocks[b];
        if (inside.length === block.size) continue;
        let smaller = new Set(inside);
        if (2 * inside.length > block.size)
          smaller = new Set([...block].filter((state) => !smaller.has(state)));
        for (const state of smaller) {
          block.delete(state);
          blockOf[state] = blocks.length;
        }
        blocks.push(smaller);
      }
    }
  }
  return explore({
    start: 0,
    key: (state) => blockOf[state],
    isFinal: (state) => fst.final[state],
    expand: (state, add) => fst.arcs[state].forEach(({ input, output, to }) => add(input, output, to)),
  });
}
