import type { Rational } from '../math/rational';

/**
 * How an error changes ranking values, after Magri's class on the OT online model. An L is undominated when its
 * value is at least that of the highest W.
 */
export interface Rule {
  readonly demotes: 'undominated' | 'all';
  /** `one`: each demoted L loses 1. `below-w`: it goes to 1 below the highest W. */
  readonly fall: 'one' | 'below-w';
  /** What each W gains, given the number of undominated L's and of W's. */
  readonly promotion?: (l: bigint, w: bigint) => Rational;
  /** Whether the update is repeated until the row fits. */
  readonly repeats?: boolean;
  /** Whether it is proved to converge on all compatible data. */
  readonly converges?: boolean;
  /** The most updates that it needs from zero, as a multiple of n(n−1)/2, given the most W's in a row. */
  readonly worstCase?: (widest: number) => number;
}

const CALIBRATED: Rule = {
  demotes: 'undominated',
  fall: 'one',
  promotion: (l, w) => [l, w + 1n],
  converges: true,
  worstCase: (widest) => widest + 1,
};

export const RULES = {
  'demote-minimal': { demotes: 'undominated', fall: 'one', converges: true, worstCase: () => 1 },
  'demote-maximal': { demotes: 'all', fall: 'one', converges: true },
  cd: { demotes: 'undominated', fall: 'below-w', converges: true, worstCase: () => 1 },
  gla: { demotes: 'all', fall: 'one', promotion: () => [1n, 1n] },
  'gla-minimal': { demotes: 'undominated', fall: 'one', promotion: () => [1n, 1n] },
  calibrated: CALIBRATED,
  cautious: { demotes: 'undominated', fall: 'one', promotion: (l, w) => [l, w], converges: true },
  'calibrated-jump': { ...CALIBRATED, repeats: true },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

/** What each W gains: an amount, times l if `perL`, and divided by w plus `overW` where that is given. */
export interface Promotion {
  readonly amount: Rational;
  readonly perL: boolean;
  readonly overW?: bigint;
}

/** A rule with another promotion. Nothing is proved of it. */
export function promoting({ demotes, fall, repeats }: Rule, { amount, perL, overW }: Promotion): Rule {
  const [numerator, denominator] = amount;
  return {
    demotes,
    fall,
    repeats,
    promotion: (l, w) => [numerator * (perL ? l : 1n), denominator * (overW === undefined ? 1n : w + overW)],
  };
}
