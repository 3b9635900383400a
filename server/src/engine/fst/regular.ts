import { arc, EPSILON, type Arc, type Fst } from './machine';

/** The acceptor of one string. */
export function word(symbols: readonly string[]): Fst {
  return {
    arcs: [...symbols.map((symbol, i) => [arc(symbol, symbol, i + 1)]), []],
    final: [...symbols.map(() => false), true],
  };
}

export const EMPTY_STRING = word([]);

/** The acceptor of any one of the symbols. */
export function oneOf(symbols: Iterable<string>): Fst {
  return { arcs: [[...symbols].map((symbol) => arc(symbol, symbol, 1)), []], final: [false, true] };
}

export function rewrite(input: string, output: string): Fst {
  return { arcs: [[arc(input, output, 1)], []], final: [false, true] };
}

const skip = (to: number): Arc => arc(EPSILON, EPSILON, to);

/** The machine that runs the same paths from their ends to their starts. */
export function reverse({ arcs, final }: Fst): Fst {
  const turned: Arc[][] = [
    final.flatMap((isFinal, state) => (isFinal ? [skip(state + 1)] : [])),
    ...arcs.map(() => []),
  ];
  arcs.forEach((from, state) => {
    for (const { input, output, to, weight } of from)
      turned[to + 1].push(arc(input, output, state + 1, weight));
  });
  return { arcs: turned, final: turned.map((_, state) => state === 1) };
}

/** Lays machines side by side after a new start state. `exit` gives the state that follows a part, if any. */
function join(parts: readonly Fst[], entries: number[], exit: (part: number) => number | undefined): Fst {
  let size = 1;
  const starts = parts.map((part) => (size += part.arcs.length) - part.arcs.length);
  const arcs = [entries.map((part) => skip(starts[part]))];
  const final = [false];
  parts.forEach((part, i) => {
    const next = exit(i);
    part.arcs.forEach((from, state) => {
      const moved = from.map((a) => arc(a.input, a.output, a.to + starts[i], a.weight));
      if (part.final[state] && next !== undefined) moved.push(skip(starts[next]));
      arcs.push(moved);
      final.push(part.final[state] && next === undefined);
    });
  });
  return { arcs, final };
}

export function concat(...parts: Fst[]): Fst {
  if (parts.length === 0) return EMPTY_STRING;
  return join(parts, [0], (i) => (i + 1 < parts.length ? i + 1 : undefined));
}

export function union(...parts: Fst[]): Fst {
  return join(parts, [...parts.keys()], () => undefined);
}

export function optional(fst: Fst): Fst {
  return union(fst, EMPTY_STRING);
}

export function star(fst: Fst): Fst {
  const { arcs, final } = join([EMPTY_STRING, fst], [0], (i) => 1 - i);
  return { arcs, final: final.with(1, true) };
}

export function relabel(fst: Fst, change: (arc: Arc) => readonly [input: string, output: string]): Fst {
  const changed = (old: Arc): Arc => {
    const [input, output] = change(old);
    return input === old.input && output === old.output ? old : arc(input, output, old.to, old.weight);
  };
  return { final: fst.final, arcs: fst.arcs.map((from) => from.map(changed)) };
}

export function invert(fst: Fst): Fst {
  return relabel(fst, ({ input, output }) => [output, input]);
}

export function project(fst: Fst, side: 'input' | 'output'): Fst {
  return relabel(fst, (a) => [a[side], a[side]]);
}

/** Writes each string of an acceptor and reads nothing. */
export function insert(fst: Fst): Fst {
  return relabel(fst, ({ output }) => [EPSILON, output]);
}
