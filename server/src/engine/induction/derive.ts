/** Whether levels or serial steps would derive the forms that no one evaluation gives. */
import { onPart } from '../effort';
import { Derivation } from '../derivations/derive';
import { learnDerivations, meets } from '../derivations/learn';
import type { Goal, Move } from '../derivations/model';
import type { DerivationSpace } from '../derivations/search';
import type { Hierarchy } from '../ot/hierarchy';
import { profileKey, type Candidates } from '../ot/model';

/** Whether a goal is derived alone, or beside just forms that no constraint tells from it in one evaluation either. */
function isSetApart(
  goal: Goal,
  atOnce: Candidates,
  space: DerivationSpace,
  rankings: readonly Hierarchy[],
): boolean {
  if (meets(goal, space, rankings, 'all')) return true;
  const { lastMoves, stopped } = new Derivation(goal.start, rankings);
  const own = lastMoves.find((end) => goal.isEnd(end));
  const others = lastMoves.filter((end) => !goal.isEnd(end));
  const marksOf = ({ form }: Move): string =>
    atOnce.heardAs(form).contenders().map(profileKey).sort().join(' ');
  const isTwin = (other: Move): boolean => other.form !== own!.form && marksOf(other) === marksOf(own!);
  return (
    own !== undefined &&
    stopped.size === 0 &&
    marksOf(own) !== '' &&
    others.length > 0 &&
    others.every(isTwin)
  );
}

/** The work on lattices that the few words of a conflict may take. */
const FIRST_LOOK = 3_000_000;

/**
 * A ranking for each level that derives all the goals. Some may tie, as they did before.
 * @param conflict the goals that no one evaluation meets, each with its candidates there.
 */
export function rankingsDeriving(
  goals: readonly Goal[],
  conflict: ReadonlyMap<Goal, Candidates>,
  space: DerivationSpace,
): readonly Hierarchy[] | undefined {
  // Unless the words of the conflict are soon derived, the others need not be tried.
  if (
    onPart(Infinity, FIRST_LOOK, () => learnDerivations([...conflict.keys()].slice(0, 5), space)).kind !==
    'rankings'
  )
    return undefined;
  const learnt = learnDerivations(goals, space);
  return learnt.kind === 'rankings' &&
    [...conflict].every(([goal, atOnce]) => isSetApart(goal, atOnce, space, learnt.hierarchies))
    ? learnt.hierarchies
    : undefined;
}
