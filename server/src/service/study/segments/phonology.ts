import { optimaUnder } from '../../../engine/eval/evaluate';
import { EPSILON, type Fst } from '../../../engine/fst/machine';
import { minimize } from '../../../engine/fst/minimize';
import { relabel, word } from '../../../engine/fst/regular';
import { filterOf, passes, type Filter } from '../../../engine/grammar/filter';
import type { Lattice, PathCandidate } from '../../../engine/grammar/lattice';
import type { Grammar } from '../../../engine/grammar/system';
import { minBy } from '../../../engine/lists';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import { tellingFeatures } from '../../../engine/phonology/gen/changes';
import type { Definition } from '../../../engine/phonology/constraints/definition';
import { differOn, isVowel } from '../../../engine/phonology/features/segment';
import type { Input, Output } from '../../../engine/phonology/forms/form';
import { changesIn, labelOf, type Link } from '../../../engine/phonology/gen/links';
import type { GenSpec } from '../../../engine/phonology/gen/spec';
import { SegmentSystem } from '../../../engine/phonology/system';
import { bareForm } from '../../../formats/notation/forms';
import { readForm } from '../../../formats/segments/form';
import type { Sounds } from '../../../formats/segments/sounds';
import { faultIn, inputOf, outputOf } from '../../../formats/segments/transcription';
import { quoted, tokenAt } from '../../../formats/text';
import { BadInput, Memo, type Phonology } from '../phonology';

const NO_INPUT: Input = { morphemes: [], root: 0, labels: [] };

/** The phonology of a file with `segments:`. It takes forms as they are typed. */
export class SegmentalPhonology implements Phonology {
  readonly system: SegmentSystem;
  private machines?: Grammar;
  private readonly lattices = new Memo<Lattice>(5000);
  private readonly readings = new Memo<PathCandidate | undefined>(5000);
  private readonly lists = new Memo<readonly PathCandidate[]>(500);
  private readonly groups = new Memo<readonly Lattice[]>(5000);

  constructor(
    readonly sounds: Sounds,
    readonly names: readonly string[],
    definitions: readonly Definition[],
    readonly spec: GenSpec,
  ) {
    this.system = new SegmentSystem(definitions, spec, (overt) => this.outputIn(overt));
  }

  get grammar(): Grammar {
    return (this.machines ??= this.system.written(this.names));
  }

  get seesSyllables(): boolean {
    return this.spec.divisions !== undefined;
  }

  inputOf(form: string): string {
    return bareForm(form);
  }

  overtOf(form: string): string {
    return (
      this.outputIn(form)
        ?.map(({ segment }) => segment.name)
        .join('') ?? form
    );
  }

  symbolsOf(input: string): string[] {
    return this.system.symbolsOf(this.inputIn(input));
  }

  candidatesOf(input: string): Lattice {
    return this.lattices.of(input, () => this.system.candidatesOf(this.inputIn(input)));
  }

  meaningsOf(form: string, lattice: Lattice): Filter {
    return lattice.parsesOf(form);
  }

  labelOf(symbol: string): string {
    return symbol && labelOf(this.system.linkOf(symbol));
  }

  legible(fst: Fst): Fst {
    const soundOf = (symbol: string): string =>
      (symbol && this.system.linkOf(symbol).output?.segment.name) ?? EPSILON;
    return minimize(relabel(fst, ({ input, output }) => [input, soundOf(output)]));
  }

  unusedAgainst(input: string, rival: string, winner: string): string[] {
    const [theirs, ours] = [rival, winner].map((form) => this.linksOf(this.mostFaithful(input, form)!));
    const tests = new Map<string, (links: readonly Link[]) => number>();
    for (const feature of changesIn(theirs).flatMap((pair) => tellingFeatures(...pair).slice(0, 2)))
      tests.set(
        `Ident(${feature})`,
        (links) => changesIn(links).filter((pair) => differOn(...pair, feature)).length,
      );
    for (const [family, tape, fate] of [
      ['Max', 'input', 'deleted'],
      ['Dep', 'output', 'inserted'],
    ] as const)
      for (const kind of 'CV')
        tests.set(
          `${family}(${kind})`,
          (links) =>
            links.filter(
              (link) => link[tape]?.fate === fate && isVowel(link[tape].segment) === (kind === 'V'),
            ).length,
        );
    return [...tests].filter(([, count]) => count(ours) < count(theirs)).map(([name]) => name);
  }

  /** Whether a candidate has a form's sounds and dots, whatever it makes of which input. */
  fits(form: string, { symbols }: PathCandidate): boolean {
    const output = this.outputIn(form)?.map(({ segment, opens }) => ({ segment, opens }));
    return output !== undefined && passes(this.system.parsesOf(output, NO_INPUT), symbols);
  }

  linksOf({ symbols }: PathCandidate): Link[] {
    return symbols.map(this.system.linkOf);
  }

  /** The reading that a form stands for, if Gen has any. */
  mostFaithful(input: string, form: string): PathCandidate | undefined {
    return this.readings.of(`${input}\n${form}`, () => {
      const output = this.outputIn(form);
      return output && this.system.mostFaithful(this.inputIn(input), output);
    });
  }

  parsesOf(input: string, form: string): Lattice {
    return this.lattices.of(`${input}\n${form}`, () => this.candidatesOf(input).heardAs(form));
  }

  /** The reading of a form that departs from some marks on the fewest constraints, and the plainest if that is among them. */
  nearest(
    input: string,
    form: string,
    typed: readonly (readonly [constraint: number, marks: number])[],
  ): PathCandidate {
    const misses = ({ violations }: PathCandidate): number =>
      typed.filter(([c, marks]) => violations[c] !== marks).length;
    const plainest = this.mostFaithful(input, form)!;
    if (misses(plainest) === 0) return plainest;
    const others = this.lists.of(`${input}\n${form}`, () => this.parsesOf(input, form).profiles());
    return minBy([plainest, ...others], misses)!;
  }

  /** An input's candidates, of which the readings of some forms are only those given. */
  rivalling(input: string, forms: readonly string[], readings: readonly PathCandidate[]): Lattice {
    return this.lattices.of(
      [input, ...forms, '', ...readings.flatMap(({ symbols }) => symbols)].join('\n'),
      () => {
        const lattice = this.candidatesOf(input);
        return lattice.without(
          forms.map((form) => lattice.parsesOf(form)),
          readings.map(({ symbols }) => filterOf(word(symbols))),
        );
      },
    );
  }

  /** What wins under some order that a ranking allows. */
  optima(input: string, ranking: Hierarchy): readonly Lattice[] {
    const key = [input, ranking.strata.join(' '), ranking.above?.join(' ')].join('\n');
    return this.groups.of(key, () => optimaUnder(this.candidatesOf(input), ranking));
  }

  inputIn(text: string): Input {
    const { sounds } = this;
    const form = readForm(text, sounds.names);
    const fault = faultIn(form, tokenAt(0, 0, text), sounds, true);
    if (fault) throw new BadInput(fault.message);
    const stranger = form.pieces.find((piece) => !this.spec.inventory.includes(sounds.find(piece.text)!));
    if (stranger) throw new BadInput(`${quoted(stranger.text)} is not in the file’s inventory.`);
    return inputOf(form, sounds)!;
  }

  private outputIn(text: string): Output | undefined {
    return outputOf(readForm(text, this.sounds.names), this.sounds);
  }
}
