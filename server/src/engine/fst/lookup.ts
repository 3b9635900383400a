import { cached } from '../lists';
import { arc, EPSILON, type Arc, type Fst } from './machine';
import { lastStatesFirst } from './order';
import { apply, shortestStrings } from './strings';

/** The states from which the rest of an input leads to the end, and the places one symbol earlier. */
interface Suffix {
  readonly live: Uint8Array;
  readonly before: Map<string, Place>;
  /** A quick index of `before`: the places met last, by the low bits of their symbol's first code unit. */
  readonly recent: (Place | undefined)[];
}

/** A place in an input, as far as the machine can tell: the next symbol, or ε at the end, and the suffixes with and without it. */
interface Place {
  readonly symbol: string;
  readonly here: Suffix;
  readonly after: Suffix;
  /** By state, once known: the moves from which the end can be reached. */
  readonly moves: Map<number, Move[]>;
  /** The same for the first few states, in an array, which is quicker than the map. */
  readonly low: (Move[] | undefined)[];
}

/** Arcs that follow each other without a choice. Only the last one may read a symbol or end the path. */
interface Move {
  /** In code units. */
  readonly written: readonly number[];
  readonly to: number;
  readonly advances: boolean;
}

const SLOTS = 16;
const START: Move = { written: [], to: 0, advances: false };

/** A call can take only so many arguments. */
const MOST_CODES = 10_000;

const codesOf = (text: string): number[] => text.split('').map((unit) => unit.charCodeAt(0));
const textOf = (codes: readonly number[]): string =>
  codes.length <= MOST_CODES
    ? String.fromCharCode(...codes)
    : codes.map((code) => String.fromCharCode(code)).join('');

/** The most bytes of tables to keep, and about what a place or a state's moves take. */
const MEMORY = 200_000_000;
const ENTRY_BYTES = 250;

/**
 * Applies a transducer to many inputs. It reads each input backward through a lazily built deterministic machine,
 * and then forward along just the arcs that lead to the end, so it never backtracks in vain.
 */
export class Lookup {
  /** By symbol and target: the states with such an arc. */
  private readonly sources = new Map<string, Map<number, number[]>>();
  private readonly endless: boolean;
  private readonly places: Place[] = [];
  /** Scratch space: the output so far in code units, and the moves yet to be tried, each with where it starts. */
  private readonly codes: number[] = [];
  private readonly forks: { move: Move; left: number; length: number }[] = [];
  private suffixes = new Map<string, Suffix>();
  private bytes = 0;
  private end: Place;

  constructor(private readonly fst: Fst) {
    fst.arcs.forEach((from, state) => {
      for (const { input, to } of from)
        cached(
          cached(this.sources, input, () => new Map<number, number[]>()),
          to,
          () => [],
        ).push(state);
    });
    const silent = fst.arcs.map((from) =>
      from.filter(({ input }) => input === EPSILON).map(({ to }) => arc(EPSILON, EPSILON, to + 1)),
    );
    const toEach = fst.arcs.map((_, state) => arc(EPSILON, EPSILON, state + 1));
    this.endless = !lastStatesFirst([toEach, ...silent]);
    this.end = this.restart();
  }

  /** The distinct outputs of an input, at most `limit` of them. */
  outputs(input: readonly string[], limit: number): string[] {
    if (this.endless)
      return shortestStrings(apply(this.fst, input), limit).map((symbols) => symbols.join(''));
    if (this.bytes > MEMORY) this.end = this.restart();
    const { places } = this;
    // Places count from the end, so a move that advances goes down the list.
    places[0] = this.end;
    for (let left = 1; left <= input.length; left++) {
      const { here } = places[left - 1];
      const symbol = input[input.length - left];
      const slot = symbol.charCodeAt(0) & (SLOTS - 1);
      const recent = here.recent[slot];
      places[left] =
        recent !== undefined && recent.symbol === symbol
          ? recent
          : (here.recent[slot] = here.before.get(symbol) ?? this.placeBefore(here, symbol));
    }

    if (!places[input.length].here.live[0]) return [];
    const { forks, codes } = this;
    let found: string[] | undefined;
    let length = 0;
    let left = input.length;
    for (let move = START; ;) {
      const { written } = move;
      for (let i = 0; i < written.length; i++) codes[length++] = written[i];
      if (move.advances) left--;
      if (left >= 0) {
        const place = places[left];
        const moves = place.low[move.to] ?? place.moves.get(move.to) ?? this.newMoves(place, move.to);
        for (let i = 1; i < moves.length; i++) forks.push({ move: moves[i], left, length });
        move = moves[0];
        continue;
      }
      const output = textOf(codes.slice(0, length));
      if (!found) found = [output];
      else if (!found.includes(output)) found.push(output);
      if (found.length >= limit) forks.length = 0;
      if (forks.length === 0) return found;
      ({ move, left, length } = forks.pop()!);
    }
  }

  private newMoves(place: Place, state: number): Move[] {
    const moves = this.steps(place, state).map((first) => {
      let move = first;
      for (let next; !move.advances && (next = this.steps(place, move.to)).length === 1;)
        move = { ...next[0], written: move.written.concat(next[0].written) };
      return move;
    });
    this.bytes += ENTRY_BYTES;
    if (state < SLOTS) place.low[state] = moves;
    else place.moves.set(state, moves);
    return moves;
  }

  /** The moves of one arc each. */
  private steps({ symbol, here, after }: Place, state: number): Move[] {
    const leadsOn = ({ input, to }: Arc): boolean =>
      (input === EPSILON ? here.live[to] : input === symbol && after.live[to]) === 1;
    const ends = symbol === EPSILON && this.fst.final[state];
    return [
      ...(ends ? [{ written: [], to: state, advances: true }] : []),
      ...this.fst.arcs[state]
        .filter(leadsOn)
        .map(({ input, output, to }) => ({ written: codesOf(output), to, advances: input !== EPSILON })),
    ];
  }

  private restart(): Place {
    this.suffixes = new Map();
    this.bytes = 0;
    const here = this.suffixOf(this.fst.final.flatMap((isFinal, state) => (isFinal ? [state] : [])));
    return { symbol: EPSILON, here, after: here, moves: new Map<number, Move[]>(), low: [] };
  }

  private placeBefore(after: Suffix, symbol: string): Place {
    const states: number[] = [];
    for (const [target, sources] of this.sources.get(symbol) ?? [])
      if (after.live[target]) for (const source of sources) states.push(source);
    const place = { symbol, here: this.suffixOf(states), after, moves: new Map<number, Move[]>(), low: [] };
    after.before.set(symbol, place);
    this.bytes += ENTRY_BYTES;
    return place;
  }

  private suffixOf(states: number[]): Suffix {
    const live = new Uint8Array(this.fst.arcs.length);
    const members: number[] = [];
    const silent = this.sources.get(EPSILON);
    for (const state of states) {
      if (live[state]) continue;
      live[state] = 1;
      members.push(state);
      for (const source of silent?.get(state) ?? []) states.push(source);
    }
    return cached(this.suffixes, Int32Array.from(members).sort().join(), () => {
      this.bytes += live.length + ENTRY_BYTES;
      return { live, before: new Map(), recent: new Array<undefined>(SLOTS) };
    });
  }
}
