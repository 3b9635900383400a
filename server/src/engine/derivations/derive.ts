import { uniqueBy } from '../lists';
import type { Hierarchy } from '../ot/hierarchy';
import { NoCandidate } from '../grammar/phonology';
import { MOST_STAGES, survey, TooBranching, WIDE } from './branching';
import { judgeOf } from './judge';
import { MOST_STEPS, outcomeOf, type Move, type Stage, type Goal } from './model';

const MOST_CHAINS = 1000;

export function firstOf<T>(items: Iterable<T>, most: number): T[] {
  const some: T[] = [];
  for (const item of items) if (some.push(item) >= most) break;
  return some;
}

/** Why a branch was given up: it came back to an earlier form, or grew past `MOST_STEPS` or the longest form. */
export type Stop = 'loops' | 'grows';

/** All that can become of an input. Branches that meet again share their rest. */
export class Derivation {
  /** In the order in which they are first reached. */
  readonly moves = new Map<Stage, readonly Move[]>();
  readonly stopped = new Map<Move, Stop>();
  /** Every move that ends it, with each way to divide a form. */
  readonly lastMoves: Move[] = [];

  /** @param hierarchies by level. */
  constructor(
    readonly start: Stage,
    readonly hierarchies: readonly Hierarchy[],
  ) {
    const judges = hierarchies.map(judgeOf);
    const path = new Set<Stage>();
    const visit = (stage: Stage): void => {
      const all = judges[stage.level].movesAt(stage);
      if (all.length === 0) throw new NoCandidate(stage.input);
      this.lastMoves.push(...all.filter(({ next }) => !next));
      const moves = uniqueBy(all, outcomeOf);
      if (this.moves.set(stage, moves).size > MOST_STAGES) throw new TooBranching(start);
      if (this.moves.size === WIDE) survey(start, judges);
      path.add(stage);
      for (const move of moves) {
        if (!move.next) continue;
        if (path.has(move.next)) this.stopped.set(move, 'loops');
        else if (path.size >= MOST_STEPS || move.next.isTooLong) this.stopped.set(move, 'grows');
        else if (!this.moves.has(move.next)) visit(move.next);
      }
      path.delete(stage);
    };
    visit(start);
  }

  /** The last moves, one for each form. */
  get ends(): Move[] {
    return uniqueBy(this.lastMoves, outcomeOf);
  }

  /** A way to a goal's end, by its steps if it has any. Failing that, the first way. */
  chainTo(goal?: Goal): readonly Move[] {
    const chains = firstOf(this.chains(), goal ? MOST_CHAINS : 1);
    const ending = chains.filter((chain) => !chain.at(-1)!.next && goal?.isEnd(chain.at(-1)!));
    const follows = (chain: readonly Move[]): boolean =>
      goal!.steps?.every((isStep, i) => i < chain.length && isStep(chain[i])) ?? true;
    return ending.find(follows) ?? ending.at(0) ?? chains[0];
  }

  /** Each way from the input to an end or a stop. There can be very many. */
  *chains(stage = this.start, before: readonly Move[] = []): Generator<readonly Move[]> {
    for (const move of this.moves.get(stage)!) {
      if (!move.next || this.stopped.has(move)) yield [...before, move];
      else yield* this.chains(move.next, [...before, move]);
    }
  }
}
