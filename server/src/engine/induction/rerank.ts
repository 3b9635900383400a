/** The least change to a ranking that lets a winner beat a rival: constraint demotion (Tesar and Smolensky 1998). */
import { highest, type Erc } from '../ot/erc';
import { fromStrata, type Hierarchy } from '../ot/hierarchy';
import { fromPairs, outranks, pairsIn, pairsOfChain } from '../ot/partial-order';

export interface Demotion {
  /** The constraints that prefer the winner and would do. */
  readonly helpers: readonly number[];
  /** The highest of those, and the constraints that must go below it. */
  readonly top: number;
  readonly demoted: readonly number[];
}

/**
 * @param condition has some W.
 * @param fitting an order that gives all the data. A W that is above all the L's there is sure to break nothing else.
 */
export function demotionFor({ w, l }: Erc, claim: Hierarchy, fitting?: readonly number[]): Demotion {
  const safe = fitting
    ? w.filter((c) => l.every((other) => fitting.indexOf(c) < fitting.indexOf(other)))
    : [];
  const helpers = safe.length > 0 ? safe : w;
  const top = highest(helpers, claim.values);
  return { helpers, top, demoted: l.filter((c) => !outranks(claim, top, c)) };
}

export function afterDemotion(claim: Hierarchy, { top, demoted }: Demotion): Hierarchy {
  const { strata, values, above } = claim;
  if (!above) {
    const tiers = strata
      .flatMap((tier) => [tier.filter((c) => !demoted.includes(c)), tier.includes(top) ? demoted : []])
      .filter(({ length }) => length > 0);
    return fromStrata(tiers, values.length, 'any-order');
  }
  const kept = pairsIn(claim).filter(
    ([high, low]) => !demoted.includes(high) || (low !== top && !above[top].includes(low)),
  );
  return fromPairs([...kept, ...pairsOfChain([[top], demoted])], strata.flat(), values.length);
}
