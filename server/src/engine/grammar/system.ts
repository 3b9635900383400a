import { Lookup } from '../fst/lookup';
import { EPSILON, explore, symbolsOf, type Fst, type Marks } from '../fst/machine';
import { invert, relabel } from '../fst/regular';
import { apply, splitSymbols } from '../fst/strings';
import { counterOf, type Constraint } from './constraint';
import { exactly, filterOf } from './filter';
import type { Graph } from './graph';
import { generatorOf, Joint } from './joint';
import { Lattice, type Surface } from './lattice';
import { Product } from './product';

export interface Grammar {
  /** From an input to its candidates. */
  readonly gen: Fst;
  readonly constraints: readonly Constraint[];
  /** From a candidate to what is heard of it. */
  readonly surface: Fst;
  /** The symbols that evaluation by matching sets aside. */
  readonly structure: ReadonlySet<string>;
  /** Whether each symbol of a candidate is a whole input–output pair, so that no two candidates are spelled alike. */
  readonly isPaired?: boolean;
  /** Named selections of the constraints. The first is the default. */
  readonly sets: ReadonlyMap<string, readonly string[]>;
}

/** A grammar at work: it gives the candidates of any input, with their marks. */
export class System {
  readonly inputSymbols: ReadonlySet<string>;
  private readonly product: Product;
  private readonly joint: Joint;
  private readonly surface: Surface;

  constructor(readonly grammar: Grammar) {
    this.inputSymbols = symbolsOf(grammar.gen, 'input');
    this.product = new Product(grammar.constraints.map(counterOf));
    this.joint = new Joint(
      generatorOf(grammar.gen),
      this.product,
      grammar.constraints.map(({ edge }) => edge),
    );
    this.surface = surfaceOf(grammar.surface, this.product.zero.marks);
  }

  candidatesOf(input: readonly string[]): Lattice {
    const graph = this.joint.graphOf(input);
    const strings = (): Fst => apply(this.grammar.gen, input);
    // Under gradient alignment, two ways to one string may earn different marks, and so are two candidates.
    const distinct = (): Graph =>
      this.grammar.constraints.some(({ edge }) => edge)
        ? graph
        : new Joint(generatorOf(relabel(strings(), ({ output }) => [EPSILON, output])), this.product).graphOf(
            [],
          );
    return new Lattice(graph, this.surface, { strings, distinct });
  }
}

function surfaceOf(machine: Fst, zero: Marks): Surface {
  const inverse = invert(machine);
  const [written, audible] = [symbolsOf(machine, 'input'), symbolsOf(machine, 'output')];
  const isSequential = machine.arcs.every(
    (from) => new Set([EPSILON, ...from.map(({ input }) => input)]).size > from.length,
  );
  const lookup = new Lookup(machine);
  return {
    zero,
    parseOf: (symbols) => symbols.join(''),
    overtOf: (parse) => lookup.outputs(parse, 1)[0] ?? '',
    parsesOf(overt) {
      const { symbols, rest } = splitSymbols(overt, audible);
      if (rest === '') return filterOf(isSequential ? sourcesOf(machine, symbols) : apply(inverse, symbols));
      // A form with symbols that are never heard can only be a parse.
      const parse = splitSymbols(overt, written);
      return exactly(parse.rest ? [parse.rest] : parse.symbols);
    },
  };
}

/** What a machine reads when it writes a string. If each symbol read settles its next arc, this is deterministic. */
function sourcesOf({ arcs, final }: Fst, written: readonly string[]): Fst {
  const width = arcs.length;
  return explore<number>({
    start: 0,
    isFinal: (both) => Math.floor(both / width) === written.length && final[both % width],
    expand(both, add) {
      const place = Math.floor(both / width);
      for (const { input, output, to } of arcs[both % width]) {
        if (output === EPSILON) add(input, input, place * width + to);
        else if (output === written[place]) add(input, input, (place + 1) * width + to);
      }
    },
  });
}
