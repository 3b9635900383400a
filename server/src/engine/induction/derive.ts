/** Whether levels or serial steps would derive the forms that no one evaluation gives. */
import { learnDerivations, meets } from '../derivations/learn';
import type { Goal } from '../derivations/model';
import type { DerivationSpace } from '../derivations/search';
import type { Hierarchy } from '../ot/hierarchy';

/**
 * A ranking for each level that derives all the goals. Some may tie, as they did before.
 * @param conflict the goals that no one evaluation meets. A tie does not count as deriving those.
 */
export function rankingsDeriving(
  goals: readonly Goal[],
  conflict: readonly Goal[],
  space: DerivationSpace,
): readonly Hierarchy[] | undefined {
  const learnt = learnDerivations(goals, space);
  return learnt.kind === 'rankings' && conflict.every((goal) => meets(goal, space, learnt.hierarchies, 'all'))
    ? learnt.hierarchies
    : undefined;
}
