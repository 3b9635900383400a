import { compose } from '../fst/compose';
import { arc, EPSILON, symbolsOf, type Fst, type Weight } from '../fst/machine';
import { invert, word } from '../fst/regular';
import { apply, shortestStrings, splitSymbols } from '../fst/strings';
import { cached } from '../lists';
import { Lattice, type Surface } from './lattice';

export interface Constraint {
  readonly name: string;
  /** Other names that it answers to. */
  readonly aliases: readonly string[];
  readonly description: string;
  /** Accepts each candidate along one path, which has the weight [n] where it earns n marks. */
  readonly machine: Fst;
  /** For gradient alignment: each mark stands at the side of its match that faces this edge, and counts once for every input symbol between them. */
  readonly edge?: 'left' | 'right';
}

export interface Grammar {
  /** From an input to its candidates. */
  readonly gen: Fst;
  readonly constraints: readonly Constraint[];
  /** From a candidate to what is heard of it. */
  readonly surface: Fst;
  /** The symbols that evaluation by matching sets aside. */
  readonly structure: ReadonlySet<string>;
  /** Named selections of the constraints. The first is the default. */
  readonly sets: ReadonlyMap<string, readonly string[]>;
}

/** Gives the lattice of any input. Gen and the constraints are composed once, since no ranking changes that. */
export class Generator {
  readonly inputSymbols: ReadonlySet<string>;
  private readonly machine: Fst;
  private readonly surface: Surface;
  private readonly zero: Weight;

  constructor(private readonly grammar: Grammar) {
    const { gen, constraints } = grammar;
    this.zero = constraints.map(() => 0);
    this.inputSymbols = symbolsOf(gen, 'input');
    this.machine = constraints.reduce((all, { machine }, c) => compose(all, this.inColumn(machine, c)), gen);
    this.surface = surfaceOf(grammar.surface);
  }

  latticeOf(input: readonly string[]): Lattice {
    return Lattice.of(
      this.aligned(compose(word(input), this.machine), input.length),
      this.zero,
      this.surface,
    );
  }

  private inColumn({ arcs, final }: Fst, column: number): Fst {
    const weights = new Map<number, Weight>();
    const moved = ([marks]: Weight): Weight => cached(weights, marks, () => this.zero.with(column, marks));
    return {
      final,
      arcs: arcs.map((from) => from.map((a) => arc(a.input, a.output, a.to, a.weight && moved(a.weight)))),
    };
  }

  /** Scales alignment marks by their distance from the edge, which is known once the input is. */
  private aligned(fst: Fst, length: number): Fst {
    const { constraints } = this.grammar;
    if (!constraints.some(({ edge }) => edge)) return fst;
    const position = new Int32Array(fst.arcs.length);
    const arcs = fst.arcs.map((from, state) =>
      from.map(({ input, output, to, weight }) => {
        // States are numbered breadth first, so each has its position before its own arcs are reached.
        const at = (position[to] = position[state] + Number(input !== EPSILON));
        const distance = { left: position[state], right: length - at, none: 1 };
        return arc(
          input,
          output,
          to,
          weight?.map((marks, c) => marks * distance[constraints[c].edge ?? 'none']),
        );
      }),
    );
    return { arcs, final: fst.final };
  }
}

function surfaceOf(machine: Fst): Surface {
  const inverse = invert(machine);
  const audible = symbolsOf(machine, 'output');
  return {
    machine,
    overtOf: (parse) => shortestStrings(apply(machine, parse), 1)[0]?.join('') ?? '',
    parsesOf(overt) {
      const { symbols, rest } = splitSymbols(overt, audible);
      return apply(inverse, rest ? [rest] : symbols);
    },
  };
}
