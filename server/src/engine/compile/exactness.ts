import { isSpent, spend } from '../effort';
import { bestBySums } from '../eval/evaluate';
import { System, type Grammar } from '../grammar/system';
import { sameStrings, subtract } from '../fst/boolean';
import { compose } from '../fst/compose';
import { countArcs, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { project, union } from '../fst/regular';
import { apply, shortestStrings, stringsByLength } from '../fst/strings';

import { minBy } from '../lists';
import type { Strata } from '../ot/model';
import { unlessRefused } from '../refusal';
import { provenTransducer, type Compilation } from './compile';

export const MAX_PRECISION = 3;

export type Exactness =
  | { readonly exact: true }
  | { readonly exact: false; readonly counterexample: readonly string[]; readonly shortest: boolean }
  /** No wrong input was found, and this stratum could not be proved exact. */
  | { readonly exact: null; readonly stratum: number };

/** Decides whether compiled transducers agree with exact evaluation under one hierarchy. */
export class ExactnessChecker {
  private readonly system: System;
  private proven?: Fst | null;

  constructor(
    private readonly grammar: Grammar,
    private readonly strata: Strata,
  ) {
    this.system = new System(grammar);
  }

  /** The right winners of an input, as an acceptor. */
  winners(input: readonly string[]): Fst {
    return bestBySums(this.system.candidatesOf(input), this.strata).strings();
  }

  judge({ fst, doubts }: Compilation): Exactness {
    const earliest = minBy(doubts, ({ fromLength }) => fromLength);
    if (!earliest) return { exact: true };
    const wrong = (counterexample: readonly string[], shortest = true): Exactness => ({
      exact: false,
      counterexample,
      shortest,
    });
    const isWrong = (input: readonly string[]): boolean => {
      const [given, right] = [apply(fst, input), this.winners(input)];
      spend(2000 + 1000 * input.length + countArcs(given));
      return !sameStrings(given, right);
    };
    if (earliest.witness?.length === earliest.fromLength && isWrong(earliest.witness))
      return wrong(earliest.witness);

    // A later stratum may mend what an earlier one lets through. Against a proven transducer that can be decided.
    const reference = this.reference();
    if (reference) {
      const [ours, theirs] = [fst, reference].map((each) => minimize(project(each, 'output')));
      const differing = compose(
        this.grammar.gen,
        minimize(union(subtract(ours, theirs), subtract(theirs, ours))),
      );
      const [input] = shortestStrings(minimize(project(differing, 'input')), 1);
      return input ? wrong(input) : { exact: true };
    }

    const suspects = minimize(
      union(...doubts.map((doubt) => doubt.suspects ?? project(this.grammar.gen, 'input'))),
    );
    for (const input of stringsByLength(suspects, earliest.fromLength)) {
      if (isWrong(input)) return wrong(input);
      if (!isSpent()) continue;
      const witness = minBy(
        doubts.flatMap((doubt) => (doubt.witness && isWrong(doubt.witness) ? [doubt.witness] : [])),
        ({ length }) => length,
      );
      return witness
        ? wrong(witness, witness.length <= input.length)
        : { exact: null, stratum: earliest.stratum };
    }
    return { exact: true };
  }

  private reference(): Fst | null {
    if (this.proven === undefined)
      this.proven = unlessRefused(
        () => provenTransducer(this.grammar, this.strata, MAX_PRECISION) ?? null,
        () => null,
      );
    return this.proven;
  }
}
