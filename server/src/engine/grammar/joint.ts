import { arcsByInput } from '../fst/compose';
import { EPSILON, MAX_STATES, type Arc, type Fst } from '../fst/machine';
import { StateTable } from '../fst/state-table';
import { cached } from '../lists';
import type { Constraint } from './constraint';
import { END, SILENT, type Graph } from './graph';
import type { Product } from './product';
import type { Weight } from './weight';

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
  readonly weight: Weight;
  readonly spellings: (readonly string[])[];
}

interface State {
  readonly gen: number;
  readonly constraints: number;
  /** By the number of the input symbol that they read. */
  readonly moves: (readonly Move[] | undefined)[];
  readonly ending: Weight | undefined;
}

/** The most arcs that one move runs through. */
const LONGEST_RUN = 16;

/**
 * Gen and the constraints as one machine, built as far as inputs lead into it. Arcs that follow each other without a
 * choice are one move, and so are those that differ only in what they write.
 */
export class Joint {
  private readonly table = new StateTable<State>();
  /** The input symbols that it has met. Number 0 reads nothing. */
  private readonly inputs = new StateTable<string>();
  private readonly singles = new Map<string, readonly string[]>();
  private readonly aligns: boolean;

  /** @param edges by constraint: the edge that it aligns with, if any. */
  constructor(
    private readonly gen: Generator,
    private readonly product: Product,
    private readonly edges: readonly Constraint['edge'][] = [],
  ) {
    this.aligns = edges.some(Boolean);
    this.inputs.numberOf(EPSILON, () => EPSILON);
    this.numberOf(0, 0);
  }

  /** Its states are this machine's at each place in the input. */
  graphOf(input: readonly string[]): Graph {
    const places = input.length + 1;
    const symbols = input.map((symbol) => this.inputs.numberOf(symbol, () => symbol));
    return (both, visit, gate) => {
      const place = both % places;
      const state = this.table.states[(both - place) / places];
      for (let next = place; next <= place + 1 && next < places; next++) {
        const symbol = next > place ? symbols[place] : 0;
        const moves = (state.moves[symbol] ??= this.newMoves(state, this.inputs.states[symbol]));
        for (let m = 0; m < moves.length; m++) {
          const move = moves[m];
          const weight = this.aligns ? this.aligned(move.weight, place, places - 1 - next) : move.weight;
          if (!gate || gate.admits(weight)) visit(move.to * places + next, weight, move.spellings);
        }
      }
      if (place < places - 1 || !state.ending) return;
      const weight = this.aligned(state.ending, place, 0);
      if (!gate || gate.admits(weight)) visit(END, weight, SILENT);
    };
  }

  /** Scales alignment marks by their distance from the edge, which is known once the input is. */
  private aligned(weight: Weight, left: number, right: number): Weight {
    const { product, edges } = this;
    if (!this.aligns || weight.violated.every((c) => !edges[c])) return weight;
    return product.shared(
      weight.marks.map((marks, c) => marks * { left, right, none: 1 }[edges[c] ?? 'none']),
    );
  }

  private newMoves(state: State, input: string): Move[] {
    const { product } = this;
    const moves = new Map<number, Map<Weight, Move>>();
    const follow = (
      arc: Arc,
      from: number,
      before: Weight,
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
          const alike = cached(moves, to, () => new Map<Weight, Move>());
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
      return { gen, constraints, moves: [], ending };
    });
  }
}
