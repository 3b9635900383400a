import { compose } from '../../engine/fst/compose';
import { symbolsOf, EPSILON } from '../../engine/fst/machine';
import { star, union, oneOf, rewrite } from '../../engine/fst/regular';
import { splitSymbols } from '../../engine/fst/strings';
import type { Lattice } from '../../engine/grammar/lattice';
import { System, type Grammar } from '../../engine/grammar/system';
import { cached } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import { LIMITS } from '../../formats/limits';
import { quoted, listed } from '../../formats/text';
import { inSymbols } from './grammars';

/** An input that the grammar cannot take. Whoever knows where it stands adds the place. */
class BadInput extends Refusal {}

/** The result of some work on an input, or else of `otherwise`, which is told what is wrong with the input. */
export function onInput<T, U>(work: () => T, otherwise: (message: string) => U): T | U {
  try {
    return work();
  } catch (error) {
    if (error instanceof BadInput) return otherwise(error.message);
    throw error;
  }
}

/** For `onInput`: refuses the whole job, and names the place. */
export const refuseAt =
  (place: string) =>
  (message: string): never => {
    throw new Refusal(`${place}: ${message}`);
  };

/** The most lattices that are kept for reuse between runs. */
const KEPT_LATTICES = 20_000;

/** A grammar with some of its constraints. It remembers its lattices, so an edit costs only the new inputs. */
export class Evaluator {
  private readonly system: System;
  private readonly audible: ReadonlySet<string>;
  private readonly lattices = new Map<string, Lattice>();

  private constructor(readonly grammar: Grammar) {
    this.system = new System(grammar);
    this.audible = symbolsOf(grammar.surface, 'output');
  }

  private static readonly known = new WeakMap<Grammar, Map<string, Evaluator>>();

  /** @param muted a symbol that the overt forms leave out. */
  static of(grammar: Grammar, chosen: readonly number[], muted?: string): Evaluator {
    return cached(
      cached(Evaluator.known, grammar, () => new Map<string, Evaluator>()),
      `${chosen.join()} ${muted}`,
      () => {
        const audible = [...symbolsOf(grammar.surface, 'output')].filter((symbol) => symbol !== muted);
        const surface = muted
          ? compose(grammar.surface, star(union(oneOf(audible), rewrite(muted, EPSILON))))
          : grammar.surface;
        return new Evaluator({ ...grammar, surface, constraints: chosen.map((c) => grammar.constraints[c]) });
      },
    );
  }

  /** An input, and an overt form, as the grammar spells them. */
  inputOf(form: string): string {
    return inSymbols(form, this.system.inputSymbols);
  }

  overtOf(form: string): string {
    return inSymbols(form, this.audible);
  }

  /** The input as Gen's symbols. */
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
    if (this.lattices.size > KEPT_LATTICES) this.lattices.clear();
    return cached(this.lattices, input, () => {
      const lattice = this.system.candidatesOf(this.symbolsOf(input));
      if (lattice.isEmpty) throw new BadInput(`Gen gives no candidate for /${input}/.`);
      return lattice;
    });
  }
}
