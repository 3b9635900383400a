/** Why no ranking gives a serial derivation. */
import { minimalConflict } from '../ot/conflict';
import { restrictionRows, type Erc } from '../ot/erc';
import type { Goal, Move, Stage } from './model';
import { contestAt, type Option, type DerivationSpace } from './search';

const MOST_STAGES = 2000;

/** A condition of one step, counted from 0, or else of a restriction. */
export interface Need extends Erc {
  readonly step?: number;
}

export type Obstacle =
  /** Each step of the shortest way can win, but not all under one ranking. */
  | { readonly kind: 'steps'; readonly way: readonly Move[]; readonly needs: readonly Need[] }
  /** No way is made of steps that can win. These are all the forms that such steps lead to. */
  | { readonly kind: 'unreached'; readonly reached: readonly Move[] }
  /** A step that is given cannot win, or is no candidate. */
  | { readonly kind: 'typed'; readonly step: number; readonly isCandidate: boolean };

export function obstacleTo(
  goal: Goal,
  { constraints: { length: size }, restrictions }: DerivationSpace,
): Obstacle | undefined {
  const { start, steps } = goal;
  const ways = new Map<Stage, readonly (readonly [Move, Option])[]>([[start, []]]);
  const reached: Move[] = [];
  let last = start;
  for (const [stage, way] of ways) {
    if (ways.size > MOST_STAGES) return undefined;
    last = stage;
    const step = steps?.[way.length];
    for (const option of contestAt(stage, size).options)
      for (const move of option.moves()) {
        const longer = [...way, [move, option] as const];
        if (!move.next && !step && goal.isEnd(move)) {
          const rows = longer.flatMap(([, own], i) =>
            own.needs().map(({ w, l }): Need => ({ w, l, step: i })),
          );
          const needs = minimalConflict<Need>([...rows, ...restrictionRows(restrictions)], size);
          return needs && { kind: 'steps', way: longer.map(([each]) => each), needs };
        }
        if (!move.next || move.next.isTooLong || ways.has(move.next) || (steps && !step?.(move))) continue;
        ways.set(move.next, longer);
        reached.push(move);
      }
  }
  if (!steps) return { kind: 'unreached', reached };
  const { length: at } = ways.get(last)!;
  const isMeant = steps[at] ?? goal.isEnd.bind(goal);
  const isCandidate =
    !last.candidates.isListable || last.candidates.all().some((each) => isMeant(last.moveOf(each)));
  return { kind: 'typed', step: at, isCandidate };
}
