import { cached } from '../lists';
import { compose } from './compose';
import { determinize } from './determinize';
import type { Fst } from './machine';
import { lastStatesFirst } from './order';
import { project, word } from './regular';
import { isEmpty, trim } from './trim';

/** The deterministic, trimmed acceptor of all that a machine writes. */
export function outputsOf(fst: Fst): Fst {
  return trim(determinize(project(fst, 'output')));
}

/** What a transducer writes for one string, as a deterministic acceptor. */
export function apply(fst: Fst, symbols: readonly string[]): Fst {
  return outputsOf(compose(word(symbols), fst));
}

/** How many strings a deterministic, trimmed acceptor has. */
export function countStrings(fst: Fst): bigint | 'infinite' {
  const order = lastStatesFirst(fst.arcs);
  if (!order) return 'infinite';
  const counts: bigint[] = fst.final.map((isFinal) => (isFinal ? 1n : 0n));
  for (const state of order) for (const { to } of fst.arcs[state]) counts[state] += counts[to];
  return counts[0];
}

/** The strings of a deterministic, trimmed acceptor, the shortest first. It never enters a dead end. */
export function* stringsByLength(fst: Fst, minLength = 0): Generator<string[]> {
  if (isEmpty(fst)) return;
  const sources = fst.arcs.map((): number[] => []);
  fst.arcs.forEach((from, state) => from.forEach(({ to }) => sources[to].push(state)));
  // finishing[n] holds the states from which a final state is exactly n symbols away.
  const finishing = [new Set(fst.final.flatMap((isFinal, state) => (isFinal ? [state] : [])))];
  for (let length = 0; finishing[length].size > 0; length++) {
    const path: string[] = [];
    const pending =
      length >= minLength && finishing[length].has(0) ? [{ state: 0, depth: 0, symbol: '' }] : [];
    while (pending.length > 0) {
      const { state, depth, symbol } = pending.pop()!;
      path[depth] = symbol;
      if (depth === length) yield path.slice(1);
      else {
        for (const { to, output } of fst.arcs[state].toReversed()) {
          if (finishing[length - depth - 1].has(to))
            pending.push({ state: to, depth: depth + 1, symbol: output });
        }
      }
    }
    finishing.push(new Set([...finishing[length]].flatMap((state) => sources[state])));
  }
}

export function shortestStrings(fst: Fst, limit: number): string[][] {
  const strings: string[][] = [];
  for (const symbols of limit > 0 ? stringsByLength(fst) : []) if (strings.push(symbols) === limit) break;
  return strings;
}

/** For a set of symbols, by code unit: those that begin with it, the longest first. */
const initials = new WeakMap<ReadonlySet<string>, (string[] | undefined)[]>();

function byInitial(symbols: ReadonlySet<string>): string[][] {
  const table: string[][] = [];
  for (const symbol of [...symbols].sort((a, b) => b.length - a.length))
    if (symbol) (table[symbol.charCodeAt(0)] ??= []).push(symbol);
  return table;
}

/** Splits text into symbols by longest match. `rest` starts where no symbol matches, and is empty on success. */
export function splitSymbols(
  text: string,
  symbols: ReadonlySet<string>,
): { symbols: string[]; rest: string } {
  const table = initials.get(symbols) ?? cached(initials, symbols, () => byInitial(symbols));
  const found: string[] = [];
  let at = 0;
  while (at < text.length) {
    const options = table[text.charCodeAt(at)];
    let i = 0;
    while (options && i < options.length && options[i].length > 1 && !text.startsWith(options[i], at)) i++;
    const symbol = options?.[i];
    if (symbol) found.push(symbol);
    else if (text[at] !== ' ') break;
    at += symbol?.length ?? 1;
  }
  return { symbols: found, rest: text.slice(at) };
}
