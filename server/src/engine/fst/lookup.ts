import { cached } from '../lists';
import { EPSILON, type Fst } from './machine';
import { topologicalOrder } from './order';
import { apply, shortestStrings } from './strings';

/** The states from which the rest of an input leads to the end, and the same with one more symbol in front. */
interface Suffix {
  readonly live: Uint8Array;
  readonly longer: (Suffix | undefined)[];
}

/** The most bytes of suffix tables to keep. */
const MEMORY = 200_000_000;

/**
 * Applies a transducer to many inputs. It reads each input backward through a lazily built deterministic machine,
 * and then forward along just the arcs that lead to the end, so it never backtracks in vain.
 */
export class Lookup {
  private readonly codes = new Map([[EPSILON, 0]]);
  // Arcs in flat arrays: those of state s are first[s] up to first[s + 1].
  private readonly first: Int32Array;
  private readonly reads: Int32Array;
  private readonly targets: Int32Array;
  private readonly writes: string[];
  /** By symbol and target: the states with such an arc. */
  private readonly sources: Map<number, number[]>[] = [];
  private readonly endless: boolean;
  private suffixes = new Map<string, Suffix>();
  private end: Suffix;

  constructor(private readonly fst: Fst) {
    const arcs = fst.arcs.flat();
    let count = 0;
    this.first = Int32Array.from([0, ...fst.arcs.map((from) => (count += from.length))]);
    this.reads = Int32Array.from(arcs, ({ input }) => cached(this.codes, input, () => this.codes.size));
    this.targets = Int32Array.from(arcs, ({ to }) => to);
    this.writes = arcs.map(({ output }) => output);
    for (const code of this.codes.values()) this.sources[code] = new Map();
    fst.arcs.forEach((from, state) =>
      from.forEach(({ input, to }) => cached(this.sources[this.codes.get(input)!], to, () => []).push(state)),
    );
    const silent = fst.arcs.map((from) =>
      from.filter(({ input }) => input === EPSILON).map((arc) => ({ ...arc, to: arc.to + 1 })),
    );
    const toEach = fst.arcs.map((_, state) => ({
      input: EPSILON,
      output: EPSILON,
      to: state + 1,
      weight: undefined,
    }));
    this.endless = topologicalOrder({ arcs: [toEach, ...silent], final: [] }).cyclic;
    this.end = this.restart();
  }

  /** The distinct outputs of an input, at most `limit` of them. */
  outputs(input: readonly string[], limit: number): string[] {
    if (this.endless)
      return shortestStrings(apply(this.fst, input), limit).map((symbols) => symbols.join(''));
    if (this.suffixes.size * this.first.length > MEMORY) this.end = this.restart();
    const { length } = input;
    const codes = new Array<number>(length);
    const rests = new Array<Suffix>(length + 1);
    rests[length] = this.end;
    for (let i = length - 1; i >= 0; i--) {
      const code = this.codes.get(input[i]);
      if (!code) return [];
      codes[i] = code;
      rests[i] = rests[i + 1].longer[code] ??= this.before(rests[i + 1], code);
    }

    const { first, reads, targets, writes } = this;
    const found: string[] = [];
    // Outputs are joined from pieces: adding to a string would keep a chain of parts alive for each.
    const forks: [state: number, at: number, written: string[]][] = rests[0].live[0] ? [[0, 0, []]] : [];
    while (forks.length > 0 && found.length < limit) {
      const fork = forks.pop()!;
      const written = fork[2];
      for (let [state, at] = fork; ;) {
        if (at === length && this.fst.final[state]) {
          const output = written.join('');
          if (!found.includes(output)) found.push(output);
        }
        let taken = -1;
        for (let arc = first[state]; arc < first[state + 1]; arc++) {
          const next = reads[arc] === 0 ? at : at + 1;
          if (
            (reads[arc] !== 0 && (at === length || reads[arc] !== codes[at])) ||
            !rests[next].live[targets[arc]]
          )
            continue;
          if (taken < 0) taken = arc;
          else forks.push([targets[arc], next, [...written, writes[arc]]]);
        }
        if (taken < 0) break;
        state = targets[taken];
        if (reads[taken] !== 0) at++;
        if (writes[taken] !== EPSILON) written.push(writes[taken]);
      }
    }
    return found;
  }

  private restart(): Suffix {
    this.suffixes = new Map();
    return this.suffixOf(this.fst.final.flatMap((isFinal, state) => (isFinal ? [state] : [])));
  }

  private before({ live }: Suffix, code: number): Suffix {
    const states: number[] = [];
    for (const [target, sources] of this.sources[code])
      if (live[target]) for (const source of sources) states.push(source);
    return this.suffixOf(states);
  }

  private suffixOf(states: number[]): Suffix {
    const live = new Uint8Array(this.fst.arcs.length);
    const members: number[] = [];
    for (const state of states) {
      if (live[state]) continue;
      live[state] = 1;
      members.push(state);
      for (const source of this.sources[0].get(state) ?? []) states.push(source);
    }
    return cached(this.suffixes, Int32Array.from(members).sort().join(), () => ({
      live,
      longer: new Array<Suffix | undefined>(this.codes.size).fill(undefined),
    }));
  }
}
