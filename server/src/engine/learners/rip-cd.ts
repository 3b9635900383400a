import { bestBySums, bestInOrder, isExplained } from '../eval/evaluate';
import { Sieve } from '../eval/sieve';
import { range } from '../lists';
import { highest, pairOf, type Erc } from '../ot/erc';
import { fromOrder, fromValues, strataOf, type Hierarchy, type TieRule } from '../ot/hierarchy';
import { sameViolations, type Candidate, type Candidates, type Problem, type Restriction } from '../ot/model';
import type { Random } from '../math/random';
import { demote, restrict } from './demotion';
import { endingWith, type Outcome, type Run, startingValues } from './learner';

const PASSES = 5;
const STEPS_PER_WORD = 5;

type Values = readonly number[];

/** What the three versions of Bíró (2002, §2.3, §2.4) do differently. */
export interface RipVariant {
  readonly reading: TieRule;
  start(values: Values, restrictions: readonly Restriction[], random: Random): Values;
  /** The best of some candidates, one for each violation profile. */
  best(candidates: Candidates, values: Values, random: Random): readonly Candidate[];
  demote(values: Values, row: Erc, restrictions: readonly Restriction[]): Values;
}

const refinement = (values: Values, random: Random): number[] =>
  strataOf(values).flatMap((stratum) => random.shuffle(stratum));

function bestInRefinement(candidates: Candidates, values: Values, random: Random): Candidate[] {
  const order = refinement(values, random);
  return [
    candidates.isVast
      ? bestInOrder(candidates, order).example()
      : candidates.contenders()[Sieve.of(candidates).winner(order)],
  ];
}

/** Ranks 0, −1, −2, … in the order of the values, once the restrictions hold. */
function total(values: number[], restrictions: readonly Restriction[]): Values {
  restrict(values, restrictions, 0.001);
  return fromOrder(strataOf(values).flat()).values;
}

/** Strata sum their marks. */
export const STRATIFIED: RipVariant = {
  reading: 'sum',
  start(values, restrictions) {
    const start = [...values];
    restrict(start, restrictions);
    return start;
  },
  best: (candidates, values) => bestBySums(candidates, strataOf(values)).profiles(),
  demote,
};

/** Each evaluation draws a total ranking within the strata. */
export const REFINED: RipVariant = { ...STRATIFIED, reading: 'any-order', best: bestInRefinement };

/** The hierarchy is always total, and a demoted constraint goes right under the W. */
export const RANKED: RipVariant = {
  reading: 'any-order',
  start: (values, restrictions, random) =>
    total([...fromOrder(refinement(values, random)).values], restrictions),
  best: bestInRefinement,
  demote(values, { w, l }, restrictions) {
    const top = values[highest(w, values)];
    // The fractions keep the demoted constraints in their old order.
    const lowered = values.map((value, c) =>
      l.includes(c) && value > top ? top - 0.5 + value / (4 * values.length) : value,
    );
    return total(lowered, restrictions);
  },
};

/** Constraint demotion with robust interpretive parsing (Tesar and Smolensky 2000), in Bíró's passes. */
export function learnByRipCd(problem: Problem, run: Run, variant: RipVariant): Outcome {
  const { random, record } = run;
  const words = problem.data.filter(({ acceptable }) => !acceptable.isEmpty);
  let values = variant.start(startingValues(run, problem), problem.restrictions, random);
  const hierarchy = (): Hierarchy => fromValues(values, variant.reading);
  let updates = 0;
  let data = 0;

  const learn = (w: number, parse: Candidate): void => {
    const initial = values;
    for (let step = 0; ; step++) {
      const wrong = variant
        .best(words[w].tableau.candidates, values, random)
        .filter(({ violations }) => !sameViolations(violations, parse.violations));
      if (wrong.length === 0) return;
      const row = pairOf(words[w], parse, random.pick(wrong));
      const before = values;
      if (step === STEPS_PER_WORD) {
        values = initial;
        if (before !== initial) record?.({ kind: 'undo', updates, data, row, before, after: values });
        return;
      }
      if (row.w.length > 0) {
        values = variant.demote(values, row, problem.restrictions);
        updates++;
      }
      record?.({ kind: row.w.length > 0 ? 'update' : 'stuck', updates, data, row, before, after: values });
    }
  };

  for (let pass = 0; pass < PASSES && data < run.maxData; pass++) {
    const current = hierarchy();
    if (words.every((word) => isExplained(word, current))) break;
    run.progress?.(pass / PASSES);
    const parses = words.map(({ acceptable }) => random.pick(variant.best(acceptable, values, random)));
    const order = run.order === 'random' ? random.shuffle(range(words.length)) : range(words.length);
    for (const w of order.slice(0, run.maxData - data)) {
      data++;
      learn(w, parses[w]);
    }
  }
  const last = hierarchy();
  const unexplained = problem.data.filter((datum) => !isExplained(datum, last));
  return { ...endingWith(unexplained), updates, data, hierarchy: last };
}
