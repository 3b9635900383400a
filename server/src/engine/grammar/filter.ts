import type { Fst } from '../fst/machine';
import { StateTable } from '../fst/state-table';
import { cached } from '../lists';

/** A deterministic acceptor whose moves are worked out on request. Its states run from 0, the start, to below its size. */
export interface Filter<Read = string> {
  readonly size: number;
  /** A state that accepts whatever follows. */
  readonly free?: number;
  next(state: number, symbol: Read): number | undefined;
  accepts(state: number): boolean;
  /** The bits of the sounds that may be written next, which spares asking about the others. See `Generator.soundOf`. */
  expects?(state: number): number;
}

export const ANY_SOUND = -1;

/** The bit of a stretch that writes no sound, or none that is told apart. Every filter expects it. */
export const NO_SOUND = 1;

export function filterOf({ arcs, final }: Fst): Filter {
  const targets: (Map<string, number> | undefined)[] = [];
  return {
    size: arcs.length,
    next: (state, symbol) =>
      (targets[state] ??= new Map(arcs[state].map(({ input, to }) => [input, to]))).get(symbol),
    accepts: (state) => final[state],
  };
}

export function passes(filter: Filter, symbols: readonly string[]): boolean {
  const last = symbols.reduce<number | undefined>(
    (at, symbol) => (at === undefined ? at : filter.next(at, symbol)),
    0,
  );
  return last !== undefined && filter.accepts(last);
}

/** Accepts what two filters both accept. The second is asked only about what the first lets through. */
export function both<Read>(one: Filter<Read>, other: Filter<Read>): Filter<Read> {
  const width = other.size;
  return {
    size: one.size * width,
    next(state, symbol) {
      const first = one.next(Math.floor(state / width), symbol);
      const second = first === undefined ? first : other.next(state % width, symbol);
      return second === undefined ? second : first! * width + second;
    },
    accepts: (state) => one.accepts(Math.floor(state / width)) && other.accepts(state % width),
    expects: (state) =>
      (one.expects?.(Math.floor(state / width)) ?? ANY_SOUND) & (other.expects?.(state % width) ?? ANY_SOUND),
  };
}

const MOST_COMBINED = 2 ** 14;

/** Accepts what none of some filters does, and also what one of the exceptions does. */
export function allBut(filters: readonly Filter[], exceptions: readonly Filter[] = []): Filter {
  const all = [...filters, ...exceptions];
  const table = new StateTable<{ each: (number | undefined)[]; moves: Map<string, number> }>(MOST_COMBINED);
  const { states } = table;
  const numberOf = (each: (number | undefined)[]): number =>
    table.numberOf(each.join(), () => ({ each, moves: new Map() }));
  numberOf(all.map(() => 0));
  const free = numberOf(all.map(() => undefined));
  const after = (state: number, symbol: string): number => {
    const next = states[state].each.map((own, i) => (own === undefined ? own : all[i].next(own, symbol)));
    return next.every((own) => own === undefined) ? free : numberOf(next);
  };
  return {
    size: MOST_COMBINED,
    free,
    next: (state, symbol) =>
      states[state].moves.get(symbol) ?? cached(states[state].moves, symbol, () => after(state, symbol)),
    accepts(state) {
      const accepting = states[state].each.findLastIndex(
        (own, i) => own !== undefined && all[i].accepts(own),
      );
      return accepting < 0 || accepting >= filters.length;
    },
  };
}
