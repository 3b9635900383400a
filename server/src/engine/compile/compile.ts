import type { Constraint } from '../grammar/constraint';
import type { Grammar } from '../grammar/system';
import { markedTwoWays } from '../grammar/marking';
import { compose } from '../fst/compose';
import { TooLarge, type Fst } from '../fst/machine';
import { invert } from '../fst/regular';
import { shortestStrings } from '../fst/strings';
import { shortestChange } from '../fst/witness';
import type { Strata } from '../ot/model';
import { filterByCounting } from './counting';
import { markedInputs, withMarks, withoutMarks } from './marked';
import { filterByMatching, filterByMatchingInputs, stripped } from './matching';
import { cached } from '../lists';

/** Counting proves a stratum exact by composing a machine with itself. Above this size it does not, and doubts every input beyond the bound. */
const MAX_COMPARED = 1000;

export interface Method {
  readonly evaluator: 'matching' | 'counting';
  readonly precision: number;
  /** Whether matching sets the marks against the input, and not against what the candidates spell. */
  readonly onPairs?: boolean;
  /** How far counting counts, and how far either method counts gradient alignment. */
  readonly bound: number;
}

/** A stratum that has not been proved exact. */
export interface Doubt {
  readonly stratum: number;
  /** No shorter input can come out wrong because of it. */
  readonly fromLength: number;
  /** An input on which it lets a worse candidate through, where one is known. */
  readonly witness?: readonly string[];
  /** The only inputs that it can get wrong, where that is known. */
  readonly suspects?: Fst;
}

export interface Compilation {
  readonly fst: Fst;
  /** If there is no doubt, the transducer is exact. */
  readonly doubts: readonly Doubt[];
}

const spellers = new WeakMap<Grammar, boolean>();

/** Whether the candidates, structure aside, determine their input. If not, they cannot be matched by what they spell. */
export function spellsInput(grammar: Grammar): boolean {
  return cached(spellers, grammar, () => {
    if (grammar.isPaired) return false;
    const visible = stripped(grammar.gen, grammar.structure);
    return !shortestChange(compose(visible, invert(visible)));
  });
}

/** One transducer from each input to its winners, with each stratum summing its marks. */
export function compileHierarchy(grammar: Grammar, strata: Strata, method: Method): Compilation {
  const doubts: Doubt[] = [];
  let fst = grammar.gen;
  strata.forEach((stratum, index) => {
    const constraints = stratum.map((c) => grammar.constraints[c]);
    try {
      const step = filter(fst, constraints, grammar.structure, method);
      if (step.doubt) doubts.push({ stratum: index, ...step.doubt });
      fst = step.fst;
    } catch (error) {
      const lower = method.evaluator === 'counting' ? 'bound' : 'precision';
      const advice = method[lower] > 0 ? ` A lower ${lower} may do.` : '';
      if (error instanceof TooLarge)
        error.message += ` That is at the stratum ${constraints.map(({ name }) => name).join(', ')}.${advice} Showing the winners of a word list has no such limit.`;
      throw error;
    }
  });
  return { fst, doubts };
}

/** For a Gen that spells its input: a transducer that is proved exact, by matching each stratum at the least precision that is; nothing if one has none. */
export function provenTransducer(grammar: Grammar, strata: Strata, maxPrecision: number): Fst | undefined {
  if (!spellsInput(grammar)) return undefined;
  let fst = grammar.gen;
  for (const stratum of strata) {
    const constraints = stratum.map((c) => grammar.constraints[c]);
    let step = filter(fst, constraints, grammar.structure, { evaluator: 'matching', precision: 0, bound: 1 });
    for (
      let precision = 1;
      step.doubt && precision <= maxPrecision && !constraints.some(({ edge }) => edge);
      precision++
    ) {
      step = filter(fst, constraints, grammar.structure, { evaluator: 'matching', precision, bound: 1 });
    }
    if (step.doubt) return undefined;
    fst = step.fst;
  }
  return fst;
}

function filter(
  fst: Fst,
  stratum: readonly Constraint[],
  structure: ReadonlySet<string>,
  method: Method,
): { fst: Fst; doubt?: Omit<Doubt, 'stratum'> } {
  const aligns = stratum.some(({ edge }) => edge);
  if (aligns && !shortestChange(compose(invert(fst), fst))) return { fst };
  const marked = withMarks(fst, stratum, method.bound);
  const { survivors, beyond } =
    method.evaluator === 'counting'
      ? filterByCounting(marked, method.bound)
      : {
          survivors: method.onPairs
            ? filterByMatchingInputs(marked, method.precision)
            : filterByMatching(marked, structure, method.precision),
          beyond: undefined,
        };
  const [firstBeyond] = beyond ? shortestStrings(beyond, 1) : [];
  if (firstBeyond && !aligns && marked.arcs.length > MAX_COMPARED)
    return { fst: withoutMarks(survivors), doubt: { fromLength: firstBeyond.length, suspects: beyond } };
  // A best candidate always survives, so the filter is exact if all survivors of an input have equally many marks.
  const witness = markedTwoWays(markedInputs(beyond ? compose(beyond, marked) : survivors));
  if (aligns) return { fst: withoutMarks(survivors), doubt: { fromLength: 0, witness } };
  return {
    fst: withoutMarks(survivors),
    doubt: witness && { fromLength: witness.length, witness, suspects: beyond },
  };
}
