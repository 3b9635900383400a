import { compose } from '../fst/compose';
import { EPSILON, explore, symbolsOf, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { concat, oneOf, relabel, star, word } from '../fst/regular';
import { outputsOf } from '../fst/strings';
import { trim } from '../fst/trim';
import { machineOf, type ViolationCounter } from '../grammar/constraint';
import { bestFirst } from '../grammar/best-first';
import { within, type Graph } from '../grammar/graph';
import { Joint } from '../grammar/joint';
import { Lattice, type PathCandidate, type Surface } from '../grammar/lattice';
import { acceptorOf, pathsOf } from '../grammar/paths';
import { Product } from '../grammar/product';
import type { Grammar } from '../grammar/system';
import { cached, range } from '../lists';
import { inOrder, summed } from '../ot/hierarchy';
import { Refusal } from '../refusal';
import { counterFor, type ConjunctionAutomaton } from './constraints/conjunction';
import type { Definition } from './constraints/definition';
import { type Form, formOf } from './forms/form';
import { Gen } from './gen/gen';
import { subscriptsOf } from './gen/layers/correspondence/outputs';
import { ROOT } from './gen/layers/morphemes/layer';
import { MORPHEME_BOUNDARY, type Link } from './forms/links';
import { lociOf, type Locus } from './constraints/loci';
import { FaithfulnessTest, TIE_BREAKERS, type Measure } from './most-faithful';
import type { GenSpec } from './gen/spec';
import type { ConstraintAutomaton } from './constraints/automaton';

const FAITHFULNESS = inOrder(range(TIE_BREAKERS.length));

/** Constraints on segments at work. */
export class SegmentSystem {
  readonly gen: Gen;
  readonly linkOf: (symbol: string) => Link;
  private readonly automata: readonly (ConstraintAutomaton | ConjunctionAutomaton)[];
  /** The constraints; the tie-breakers of `mostFaithful`; and no constraints. */
  private readonly products: Record<'usual' | 'faithful' | 'bare', Product>;
  private readonly faithfulness: FaithfulnessTest;
  private readonly joints = new WeakMap<Gen, Map<Product, Joint>>();

  /** @param hear reads an overt form. It gives nothing for one that has a foreign segment. */
  constructor(
    readonly definitions: readonly Definition[],
    readonly spec: GenSpec,
    private readonly hear: (overt: string) => Form | undefined,
  ) {
    this.gen = new Gen(spec);
    this.linkOf = this.gen.alphabet.linkOf;
    this.automata = definitions.map((definition) => counterFor(definition, this.linkOf));
    this.faithfulness = new FaithfulnessTest(spec);
    this.products = {
      usual: new Product(this.automata),
      faithful: new Product(TIE_BREAKERS.map((measure) => this.measuring(measure))),
      bare: new Product([]),
    };
  }

  candidatesOf(input: Form): Lattice<Form> {
    const graph = this.graphOf(input, this.products.usual);
    return new Lattice(graph, this.surfaceFor(input), {
      strings: () => outputsOf(acceptorOf(pathsOf(this.graphOf(input, this.products.bare)))),
      distinct: () => graph,
      outline: () => this.graphOf(input, this.products.faithful),
    });
  }

  /** The parse that an output stands for. Of several that are equally faithful, it is one with the fewest marks. */
  mostFaithful(input: Form, output: Form): PathCandidate | undefined {
    const { usual, faithful } = this.products;
    const parses = within(this.graphOf(input, faithful), this.gen.parsesOf(output, input));
    const tied = bestFirst(parses, FAITHFULNESS);
    if (tied.edges.length === 0) return undefined;
    const marks = summed([range(this.definitions.length)]);
    return new Lattice(usual.counting(tied), this.surfaceFor(input)).best(marks).example();
  }

  /** A candidate's output, with nothing left open. */
  outputOf(symbols: readonly string[], input: Form): Form {
    const links = symbols.map(this.linkOf);
    const labels = subscriptsOf(links, input);
    return formOf(this.gen.shown(links).map((sound, i) => ({ ...sound, label: labels[i] })));
  }

  lociOf({ symbols }: PathCandidate, constraint: number): Locus[] {
    return lociOf(this.automata[constraint], symbols.map(this.linkOf));
  }

  /** The whole grammar as machines, which takes far longer than any search. */
  written(names: readonly string[]): Grammar {
    const { gen, spec } = this;
    if (gen.dependsOnInput)
      throw new Refusal('Gen is made anew for each input here, so no one machine holds the whole grammar.');
    const inputs = [EPSILON, ...gen.inputs.keys()];
    const machine = trim(
      explore<number>({
        start: 0,
        isFinal: (state) => gen.isFinal(state),
        expand: (state, add) =>
          inputs.forEach((input) =>
            gen.arcsOf(state, input).forEach(({ output, to }) => add(input, output, to)),
          ),
      }),
    );
    const symbols = [...symbolsOf(machine, 'output')];
    return {
      gen: spec.morphemes?.seesRoots ? compose(withOneRoot(gen), machine) : machine,
      constraints: this.automata.map((automaton, c) => ({
        name: names[c],
        aliases: [],
        description: '',
        machine: machineOf(automaton, symbols),
      })),
      surface: relabel(star(oneOf(symbols)), ({ input }) => [
        input,
        (input && this.linkOf(input).output?.segment.name) ?? EPSILON,
      ]),
      structure: new Set(),
      isPaired: true,
      sets: new Map(),
    };
  }

  private graphOf(input: Form, product: Product): Graph {
    const gen = this.gen.madeFor(input);
    const joint = cached(
      cached(this.joints, gen, () => new Map<Product, Joint>()),
      product,
      () => new Joint(gen, product),
    );
    return joint.graphOf(gen.symbolsOf(input));
  }

  private readonly overtOf = (symbols: readonly string[]): string => {
    let overt = '';
    for (const symbol of symbols) overt += this.linkOf(symbol).output?.segment.name ?? '';
    return overt;
  };

  private surfaceFor(input: Form): Surface<Form> {
    return {
      zero: this.products.usual.zero.marks,
      parseOf: (symbols) => this.spell(symbols, input),
      overtOf: this.overtOf,
      parsesOf: (heard) => {
        const output = typeof heard === 'string' ? this.hear(heard) : heard;
        return output
          ? this.gen.parsesOf(output, input)
          : { size: 1, next: () => undefined, accepts: () => false };
      },
    };
  }

  /** A typed form that stands for just this parse. It has subscripts where the parse is not the most faithful one. */
  private spell(symbols: readonly string[], input: Form): string {
    const { gen, linkOf } = this;
    const links = symbols.map(linkOf);
    let typed = gen.shown(links);
    if (this.faithfulness.passes(links, input)) return gen.spelled(typed);
    const labels = subscriptsOf(links, input);
    // With no dot to show, a form does not say that it is one syllable.
    if (!typed.slice(1).some(({ opens }) => opens))
      typed = typed.map((each) => ({ ...each, opens: undefined }));
    for (;;) {
      const read = subscriptsOf(this.mostFaithful(input, formOf(typed))!.symbols.map(linkOf), input);
      const wrong = labels.findIndex((label, i) => label !== read[i]);
      if (wrong < 0) return gen.spelled(typed);
      typed = typed.with(wrong, { ...typed[wrong], label: labels[wrong] });
    }
  }

  /** A tie-breaker as a constraint. Its state is how many consonants the margin has so far, up to two. */
  private measuring(measure: Measure): ViolationCounter {
    return {
      steps: (margin, symbol) => {
        const link = this.linkOf(symbol);
        const at = link.output?.position;
        const to = !at ? margin : at.role === 'nucleus' ? 0 : at.opens ? 1 : Math.min(2, margin + 1);
        return [{ to, marks: Number(measure(link, margin)) }];
      },
      ending: () => 0,
    };
  }
}

/** Accepts the inputs that have just one root. */
function withOneRoot({ inputs }: Gen): Fst {
  const morpheme = star(
    oneOf([...inputs.keys()].filter((symbol) => symbol !== MORPHEME_BOUNDARY && symbol !== ROOT)),
  );
  const [boundary, root] = [word([MORPHEME_BOUNDARY]), word([ROOT])];
  return minimize(concat(star(concat(morpheme, boundary)), root, morpheme, star(concat(boundary, morpheme))));
}
