import { compose } from '../../engine/fst/compose';
import { EPSILON, symbolsOf, type Fst } from '../../engine/fst/machine';
import { oneOf, rewrite, star, union } from '../../engine/fst/regular';
import { splitSymbols } from '../../engine/fst/strings';
import { exactly, type Filter } from '../../engine/grammar/filter';
import { PathCandidate, type Lattice, type Surface } from '../../engine/grammar/lattice';
import { System, type Grammar } from '../../engine/grammar/system';
import { cached, range, recentOnly } from '../../engine/lists';
import { LIMITS } from '../../formats/limits';
import { bareForm } from '../../formats/notation/forms';
import { keyOf, listed, quoted } from '../../formats/text';
import { readSyllables, stressInputOf } from '../../formats/words/stress-word';
import { inSymbols, isOfStress } from './grammars';
import { BadInput, NoCandidate, type Phonology, onInput } from '../../engine/grammar/phonology';

/** The phonology of a `.fsot` grammar. */
export class FsotPhonology implements Phonology<string> {
  readonly grammar: Grammar;
  private readonly system: System;
  private readonly written: ReadonlySet<string>;
  private readonly audible: ReadonlySet<string>;
  private readonly isOfStress: boolean;
  private readonly bareLetters: RegExp;
  private readonly lattices = recentOnly<Lattice>(20_000);

  private constructor(
    private readonly whole: Grammar,
    private readonly chosen: readonly number[],
    surface: Fst,
    private readonly muted?: string,
  ) {
    this.grammar = { ...whole, surface, constraints: chosen.map((c) => whole.constraints[c]) };
    this.system = new System(this.grammar);
    this.written = symbolsOf(whole.gen, 'output');
    this.audible = symbolsOf(surface, 'output');
    this.isOfStress = isOfStress(whole);
    const letters = [...this.system.inputSymbols].filter((symbol) => /^\p{L}$/u.test(symbol));
    this.bareLetters = new RegExp(`^[${letters.join('')}]+$`, 'u');
  }

  private static readonly known = new WeakMap<Grammar, Map<string, FsotPhonology>>();

  /** @param muted a symbol that the overt forms leave out. */
  static of(grammar: Grammar, chosen: readonly number[], muted?: string): FsotPhonology {
    return cached(
      cached(FsotPhonology.known, grammar, () => new Map<string, FsotPhonology>()),
      `${chosen.join()} ${muted}`,
      () => {
        const audible = [...symbolsOf(grammar.surface, 'output')].filter((symbol) => symbol !== muted);
        const surface = muted
          ? compose(grammar.surface, star(union(oneOf(audible), rewrite(muted, EPSILON))))
          : grammar.surface;
        return new FsotPhonology(grammar, chosen, surface, muted);
      },
    );
  }

  inputOf(form: string): string {
    // To tidy a form that needs none would take longer than to look it up in a transducer.
    if (this.bareLetters.test(form)) return form;
    const { inputSymbols } = this.system;
    const input = inSymbols(form, inputSymbols);
    // Open syllables with short vowels are light under any rule, so σσσ and pataka need none.
    const syllables =
      this.isOfStress && splitSymbols(input, inputSymbols).rest ? readSyllables(input, {}) : '';
    return typeof syllables !== 'string' && syllables.every(({ rhyme }) => rhyme === 'V')
      ? stressInputOf(syllables)
      : input;
  }

  overtOf(form: string): string {
    return inSymbols(form, this.audible);
  }

  /** What is heard of a typed output that is a parse of an input. Nothing for an overt form, or for no candidate. */
  soundOfParse(input: string, form: string): string | undefined {
    if (splitSymbols(form, this.audible).rest === '') return undefined;
    const parses = onInput(
      () => this.candidatesOf(input).heardAs(form),
      () => undefined,
    );
    return parses && !parses.isEmpty ? parses.example().overt : undefined;
  }

  symbolsOf(input: string): string[] {
    const known = this.system.inputSymbols;
    const { symbols, rest } = splitSymbols(input, known);
    if (rest)
      throw new BadInput(
        `Gen knows no symbol at ${quoted(rest)}. It reads ${listed([...known].slice(0, 60))}.`,
      );
    if (symbols.length > LIMITS.inputLength)
      throw new BadInput(`An input has at most ${LIMITS.inputLength.toLocaleString('en')} symbols.`);
    return symbols;
  }

  candidatesOf(input: string): Lattice {
    return cached(this.lattices, input, () => {
      const lattice = this.system.candidatesOf(this.symbolsOf(input));
      if (lattice.isEmpty) throw new NoCandidate(input);
      return this.isOfStress && !this.audible.has('(')
        ? lattice.listing([], (usual) => this.readingFeet(usual))
        : lattice;
    });
  }

  /** A stress word that is typed with its feet stands for just that parse. */
  private readingFeet(usual: Surface): Surface {
    const footed = (parse: string): Filter => ({
      size: parse.length + 1,
      next: (at, symbol) => (symbol === parse[at] ? at + 1 : symbol === this.muted ? at : undefined),
      accepts: (at) => at === parse.length,
    });
    return { ...usual, parsesOf: (form) => (form.includes('(') ? footed(form) : usual.parsesOf(form)) };
  }

  meaningsOf(form: string, lattice: Lattice): Filter {
    const spellings = new Set([keyOf(form), inSymbols(form, this.written), bareForm(form)]);
    const asParse = [...spellings]
      .map((text) => splitSymbols(text, this.written))
      .filter(({ rest }) => rest === '')
      .map(({ symbols }) => exactly(symbols));
    return asParse.find((filter) => !lattice.within(filter).isEmpty) ?? lattice.parsesOf(this.overtOf(form));
  }

  labelOf(symbol: string): string {
    return symbol;
  }

  legible(fst: Fst): Fst {
    return fst;
  }

  unusedAgainst(input: string, rival: PathCandidate, winner: PathCandidate): string[] {
    const { whole, chosen } = this;
    const unused = range(whole.constraints.length).filter((c) => !chosen.includes(c));
    if (unused.length === 0) return [];
    const lattice = FsotPhonology.of(whole, unused).candidatesOf(input);
    const [theirs, ours] = [rival, winner].map(
      ({ symbols }) => lattice.within(exactly(symbols)).example().violations,
    );
    return unused.filter((_, i) => ours[i] < theirs[i]).map((c) => whole.constraints[c].name);
  }
}
