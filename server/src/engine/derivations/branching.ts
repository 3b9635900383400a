/** The limit on a derivation whose steps tie. A word with n places to mend, in any order, passes through 2ⁿ forms. */
import { Random } from '../math/random';
import { Refusal } from '../refusal';
import type { Judge } from './judge';
import { MOST_STEPS, type Stage } from './model';

export const MOST_STAGES = 10_000;

/** A derivation that has reached so many stages is surveyed before it is followed further. No one branch is as long. */
export const WIDE = 2 * MOST_STEPS;

export class TooBranching extends Refusal {
  constructor({ input }: Stage) {
    super(`The derivation of /${input}/ branches into more than ${MOST_STAGES.toLocaleString('en')} forms.`);
  }
}

/**
 * Refuses a derivation as soon as too many of its forms have been seen. It follows branches at random, since neighbouring
 * ones lead mostly to the same forms. The judges remember what it has evaluated.
 * @param judges by level.
 */
export function survey(start: Stage, judges: readonly Judge[]): void {
  const random = new Random(1);
  const depths = new Map([[start, 1]]);
  for (const waiting = [start]; waiting.length > 0;) {
    const [stage] = waiting.splice(random.below(waiting.length), 1);
    const depth = depths.get(stage)!;
    for (const { next } of judges[stage.level].movesAt(stage)) {
      if (!next || depths.has(next) || depth >= MOST_STEPS || next.isTooLong) continue;
      if (depths.set(next, depth + 1).size > MOST_STAGES) throw new TooBranching(start);
      waiting.push(next);
    }
  }
}
