import { arcsByInput } from '../fst/compose';
import { EPSILON, MAX_STATES, type Arc, type Fst, type Marks } from '../fst/machine';
import { StateTable } from '../fst/state-table';
import { cached } from '../lists';
import type { Constraint } from './constraint';
import { END, SILENT, type Graph } from './graph';
import type { Product } from './product';

/** Gen as a machine whose arcs are made on request. It starts in state 0, and has fewer than `MAX_STATES`. */
export interface Generator {
  /** The arcs that read a symbol, or that read nothing. */
  arcsOf(state: number, input: string): readonly Arc[];
  isFinal(state: number): boolean;
  /** The arc that must come next, and reads nothing. */
  soleArcOf?(state: number): Arc | undefined;
}

export function generatorOf(gen: Fst): Generator {
  return {
    arcsOf: (state, input) => arcsByInput(gen)(state).get(input) ?? [],
    isFinal: (state) => gen.final[state],
    soleArcOf(state) {
      const [first, second] = gen.arcs[state];
      return !second && !gen.final[state] && first?.input === EPSILON ? first : undefined;
    },
  };
}

interface Move {
  readonly to: number;
  readonly weight: Marks;
  readonly spellings: (readonly string[])[];
}

interface State {
  readonly gen: number;
  readonly constraints: number;
  /** By the input symbol that they read. */
  readonly moves: Map<string, readonly Move[]>;
  readonly ending: Marks | undefined;
}

/** The most arcs that one move runs through. */
const LONGEST_RUN = 16;

/**
 * Gen and the constraints as one machine, built as far as inputs lead into it. Arcs that follow each other without a
 * choice are one move, and so are those that differ only in what they write.
 */
export class Joint {
  private readonly table = new StateTable<State>();
  private readonly singles = new Map<string, readonly string[]>();
  private readonly aligns: boolean;

  /** @param edges by constraint: the edge that it aligns with, if any. */
  constructor(
    private readonly gen: Generator,
    private readonly product: Product,
    private readonly edges: readonly Constraint['edge'][] = [],
  ) {
    this.aligns = edges.some(Boolean);
    this.numberOf(0, 0);
  }

  /** Its states are this machine's at each place in the input. */
  graphOf(input: readonly string[]): Graph {
    const places = input.length + 1;
    const { states } = this.table;
    return (both, visit) => {
      const place = both % places;
      const state = states[(both - place) / places];
      for (let next = place; next <= Math.min(place + 1, input.length); next++) {
        for (const { to, weight, spellings } of this.movesOf(state, next > place ? input[place] : EPSILON))
          visit(to * places + next, this.aligned(weight, place, input.length - next), spellings);
      }
      if (place === input.length && state.ending) visit(END, this.aligned(state.ending, place, 0), SILENT);
    };
  }

  /** Scales alignment marks by their distance from the edge, which is known once the input is. */
  private aligned(weight: Marks, left: number, right: number): Marks {
    const { product, edges } = this;
    if (!this.aligns || weight.every((marks, c) => marks === 0 || !edges[c])) return weight;
    return product.shared(weight.map((marks, c) => marks * { left, right, none: 1 }[edges[c] ?? 'none']));
  }

  private movesOf(state: State, input: string): readonly Move[] {
    return state.moves.get(input) ?? cached(state.moves, input, () => this.newMoves(state, input));
  }

  private newMoves(state: State, input: string): Move[] {
    const { product } = this;
    const moves = new Map<number, Map<Marks, Move>>();
    const follow = (
      arc: Arc,
      from: number,
      before: Marks,
      written: readonly string[],
      length: number,
    ): void => {
      const isSilent = arc.output === EPSILON;
      const symbols = isSilent ? written : this.extended(written, arc.output);
      // Alignment needs to see where in the input each mark stands.
      const next = length < LONGEST_RUN && !this.aligns && this.gen.soleArcOf?.(arc.to);
      for (const step of isSilent ? [{ to: from, weight: product.zero }] : product.after(from, arc.output)) {
        const weight = product.plus(before, step.weight);
        if (next) follow(next, step.to, weight, symbols, length + 1);
        else {
          const to = this.numberOf(arc.to, step.to);
          const alike = cached(moves, to, () => new Map<Marks, Move>());
          cached(alike, weight, () => ({ to, weight, spellings: [] })).spellings.push(symbols);
        }
      }
    };
    for (const arc of this.gen.arcsOf(state.gen, input)) follow(arc, state.constraints, product.zero, [], 1);
    // A list that grew by pushing keeps room for more, which a copy does not.
    return [...moves.values()]
      .flatMap((alike) => [...alike.values()])
      .map(({ to, weight, spellings }) => ({ to, weight, spellings: spellings.slice() }));
  }

  /** Most moves write just one symbol, and those share its list. */
  private extended(written: readonly string[], symbol: string): readonly string[] {
    return written.length > 0 ? written.concat(symbol) : cached(this.singles, symbol, () => [symbol]);
  }

  private numberOf(gen: number, constraints: number): number {
    return this.table.numberOf(constraints * MAX_STATES + gen, () => {
      const ending = this.gen.isFinal(gen) ? this.product.ending(constraints) : undefined;
      return { gen, constraints, moves: new Map(), ending };
    });
  }
}
