import { cached } from '../lists';
import { arc, EPSILON, type Arc, type Fst } from './machine';
import { topologicalOrder } from './order';
import { apply, shortestStrings } from './strings';

/** The states from which the rest of an input leads to the end, and the places one symbol earlier. */
interface Suffix {
  readonly live: Uint8Array;
  readonly before: Map<string, Place>;
}

/** A place in an input, as far as the machine can tell: the next symbol, if any, and the suffixes with and without it. */
interface Place {
  readonly symbol?: string;
  readonly here: Suffix;
  readonly after: Suffix;
  /** By state, once known: the ways on that lead to the end. */
  readonly moves: Map<number, Move[]>;
}

/** Arcs that follow each other without a choice. At most the last one reads, or else the move may end the path. */
interface Move {
  readonly written: string;
  readonly to: number;
  readonly advances: boolean;
}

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
    this.endless = topologicalOrder({ arcs: [toEach, ...silent], final: [] }).cyclic;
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
      places[left] = here.before.get(symbol) ?? this.placeBefore(here, symbol);
    }

    const found: string[] = [];
    // Outputs are joined from pieces: adding to a string would keep a chain of parts alive for each.
    const forks = places[input.length].here.live[0] ? [{ state: 0, left: input.length, pieces: [''] }] : [];
    while (forks.length > 0 && found.length < limit) {
      const fork = forks.pop()!;
      const { pieces } = fork;
      for (let { state, left } = fork; left >= 0;) {
        const moves = this.movesAt(places[left], state);
        for (let i = 1; i < moves.length; i++)
          forks.push({
            state: moves[i].to,
            left: left - Number(moves[i].advances),
            pieces: [...pieces, moves[i].written],
          });
        pieces.push(moves[0].written);
        state = moves[0].to;
        if (moves[0].advances) left--;
      }
      const output = pieces.join('');
      if (!found.includes(output)) found.push(output);
    }
    // A copy has no room to spare, which counts where many results are kept.
    return found.slice();
  }

  private movesAt(place: Place, state: number): Move[] {
    let moves = place.moves.get(state);
    if (moves) return moves;
    moves = this.steps(place, state).map((first) => {
      let move = first;
      for (let next; !move.advances && (next = this.steps(place, move.to)).length === 1;)
        move = { ...next[0], written: move.written + next[0].written };
      return move;
    });
    this.bytes += ENTRY_BYTES;
    place.moves.set(state, moves);
    return moves;
  }

  /** The moves of one arc each. */
  private steps({ symbol, here, after }: Place, state: number): Move[] {
    const leadsOn = ({ input, to }: Arc): boolean =>
      (input === EPSILON ? here.live[to] : input === symbol && after.live[to]) === 1;
    const ends = symbol === undefined && this.fst.final[state];
    return [
      ...(ends ? [{ written: '', to: state, advances: true }] : []),
      ...this.fst.arcs[state]
        .filter(leadsOn)
        .map(({ input, output, to }) => ({ written: output, to, advances: input !== EPSILON })),
    ];
  }

  private restart(): Place {
    this.suffixes = new Map();
    this.bytes = 0;
    const here = this.suffixOf(this.fst.final.flatMap((isFinal, state) => (isFinal ? [state] : [])));
    return { symbol: undefined, here, after: here, moves: new Map() };
  }

  private placeBefore(after: Suffix, symbol: string): Place {
    const states: number[] = [];
    for (const [target, sources] of this.sources.get(symbol) ?? [])
      if (after.live[target]) for (const source of sources) states.push(source);
    const place = { symbol, here: this.suffixOf(states), after, moves: new Map<number, Move[]>() };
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
      this.bytes += live.length;
      return { live, before: new Map() };
    });
  }
}
