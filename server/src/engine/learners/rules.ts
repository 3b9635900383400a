import type { Rational } from '../rational';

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
}

export const RULES = {
  'demote-minimal': { demotes: 'undominated', fall: 'one' },
  'demote-maximal': { demotes: 'all', fall: 'one' },
  cd: { demotes: 'undominated', fall: 'below-w' },
  gla: { demotes: 'all', fall: 'one', promotion: () => [1n, 1n] },
  'gla-minimal': { demotes: 'undominated', fall: 'one', promotion: () => [1n, 1n] },
  calibrated: { demotes: 'undominated', fall: 'one', promotion: (l, w) => [l, w + 1n] },
  cautious: { demotes: 'undominated', fall: 'one', promotion: (l, w) => [l, w] },
  'calibrated-jump': { demotes: 'undominated', fall: 'one', promotion: (l, w) => [l, w + 1n], repeats: true },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
