import { compose } from '../fst/compose';
import { EPSILON, explore, symbolsOf, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { concat, oneOf, relabel, star, word } from '../fst/regular';
import { outputsOf } from '../fst/strings';
import { trim } from '../fst/trim';
import { machineOf, type ViolationCounter } from '../grammar/constraint';
import type { Filter } from '../grammar/filter';
import { Joint } from '../grammar/joint';
import { Lattice, PathCandidate, type Surface } from '../grammar/lattice';
import { acceptorOf, pathsOf } from '../grammar/paths';
import { Product } from '../grammar/product';
import type { Grammar } from '../grammar/system';
import { range } from '../lists';
import { summed } from '../ot/hierarchy';
import type { Cost } from '../ot/model';
import { counterFor, type Conjoiner } from './constraints/conjoiner';
import type { Definition } from './constraints/definition';
import { spelled, type Sound, type Form, formOf } from './forms/form';
import { BOUNDARY, Gen, ROOT } from './gen/gen';
import { lists, markOf } from './forms/indices';
import type { Link } from './gen/links';
import { outputSounds, parsesOf } from './gen/outputs';
import { lociOf, type Locus } from './constraints/loci';
import { TIE_BREAKERS, isMostFaithful, type Measure } from './most-faithful';
import type { GenSpec } from './gen/spec';
import type { ConstraintAutomaton } from './constraints/automaton';

/** Constraints on segments at work. */
export class SegmentSystem {
  readonly gen: Gen;
  readonly linkOf: (symbol: string) => Link;
  private readonly automata: readonly (ConstraintAutomaton | Conjoiner)[];
  private readonly product: Product;
  private readonly joint: Joint;
  /** With the measures of plainness after the constraints. */
  private readonly fussy: { product: Product; joint: Joint; costs: Cost[] };
  private readonly bare: Joint;

  /** @param hear reads an overt form. It gives nothing for one that has a foreign segment. */
  constructor(
    readonly definitions: readonly Definition[],
    readonly spec: GenSpec,
    private readonly hear: (overt: string) => Form | undefined,
  ) {
    this.gen = new Gen(spec);
    this.linkOf = this.gen.alphabet.linkOf;
    this.automata = definitions.map((definition) => counterFor(definition, this.linkOf));
    this.product = new Product(this.automata);
    this.joint = new Joint(this.gen, this.product);
    this.bare = new Joint(this.gen, new Product([]));
    const product = new Product([
      ...this.automata,
      ...TIE_BREAKERS.map((measure) => this.measuring(measure)),
    ]);
    const costs = summed([
      ...TIE_BREAKERS.map((_, i) => [definitions.length + i]),
      range(definitions.length),
    ]);
    this.fussy = { product, joint: new Joint(this.gen, product), costs };
  }

  /** Only what some constraint can see of the morphemes. */
  symbolsOf(input: Form): string[] {
    const seen = this.spec.morphemes;
    return input.morphemes.reduce<string[]>(
      (symbols, { sounds, isRoot }, m) =>
        symbols.concat(
          m > 0 && seen !== 'none' ? [BOUNDARY] : [],
          isRoot && seen === 'roots' ? [ROOT] : [],
          this.spec.indices.filter((index) => lists(index, input, m)).map(markOf),
          sounds.map(({ segment }) => segment.name),
        ),
      [],
    );
  }

  candidatesOf(input: Form): Lattice<Form> {
    const symbols = this.symbolsOf(input);
    const graph = this.joint.graphOf(symbols);
    const strings = (): Fst => outputsOf(acceptorOf(pathsOf(this.bare.graphOf(symbols))));
    return new Lattice(graph, this.surfaceFor(input), { strings, distinct: () => graph });
  }

  parsesOf(output: Form, input: Form): Filter {
    return parsesOf(output, input, this.linkOf);
  }

  /** The reading that a form stands for. Of several that are as plain, it is one with the fewest marks. */
  mostFaithful(input: Form, output: Form): PathCandidate | undefined {
    const { product, joint, costs } = this.fussy;
    const surface = this.surfaceFor(input);
    const best = new Lattice(joint.graphOf(this.symbolsOf(input)), { ...surface, zero: product.zero })
      .within(this.parsesOf(output, input))
      .best(costs);
    if (best.isEmpty) return undefined;
    const { symbols, violations } = best.example();
    return new PathCandidate(symbols, violations.slice(0, this.definitions.length), surface);
  }

  lociOf({ symbols }: PathCandidate, constraint: number): Locus[] {
    return lociOf(this.automata[constraint], symbols.map(this.linkOf));
  }

  /** The whole grammar as machines, which takes far longer than any search. */
  written(names: readonly string[]): Grammar {
    const { gen, spec } = this;
    const marks = { none: [], boundaries: [BOUNDARY], roots: [BOUNDARY, ROOT] }[spec.morphemes];
    const inputs = [
      EPSILON,
      ...marks,
      ...spec.indices.map(markOf),
      ...spec.inventory.map(({ name }) => name),
    ];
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
      gen: spec.morphemes === 'roots' ? compose(withOneRoot(spec), machine) : machine,
      constraints: this.automata.map((watcher, c) => ({
        name: names[c],
        aliases: [],
        description: '',
        machine: machineOf(watcher, symbols),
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

  private readonly overtOf = (symbols: readonly string[]): string =>
    symbols.map((symbol) => this.linkOf(symbol).output?.segment.name ?? '').join('');

  private surfaceFor(input: Form): Surface<Form> {
    return {
      zero: this.product.zero,
      parseOf: (symbols) => this.spell(symbols, input),
      overtOf: this.overtOf,
      parsesOf: (heard) => {
        const output = typeof heard === 'string' ? this.hear(heard) : heard;
        return output
          ? this.parsesOf(output, input)
          : { size: 1, next: () => undefined, accepts: () => false };
      },
    };
  }

  /** A form that stands for just this reading: its sounds and dots, and subscripts where it is not the plainest. */
  private spell(symbols: readonly string[], input: Form): string {
    const links = symbols.map(this.linkOf);
    let typed: readonly Sound[] = links
      .filter(({ output }) => output)
      .map(({ output }) => ({ segment: output!.segment, opens: output!.position?.opens }));
    if (isMostFaithful(links, input, this.spec)) return spelled(typed);
    const full = outputSounds(links, input);
    // With no dot to show, a form does not say that it is one syllable.
    if (!typed.slice(1).some(({ opens }) => opens)) typed = typed.map(({ segment }) => ({ segment }));
    for (;;) {
      const read = outputSounds(this.mostFaithful(input, formOf(typed))!.symbols.map(this.linkOf), input);
      const wrong = full.findIndex(({ label }, i) => label !== read[i].label);
      if (wrong < 0) return spelled(typed);
      typed = typed.with(wrong, { ...typed[wrong], label: full[wrong].label });
    }
  }

  /** Its state is how many consonants the margin has so far, up to two. */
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
function withOneRoot({ inventory, indices }: GenSpec): Fst {
  const morpheme = star(oneOf([...indices.map(markOf), ...inventory.map(({ name }) => name)]));
  const [boundary, root] = [word([BOUNDARY]), word([ROOT])];
  return minimize(concat(star(concat(morpheme, boundary)), root, morpheme, star(concat(boundary, morpheme))));
}
