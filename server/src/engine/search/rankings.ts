import { isSpent, spend } from '../effort';
import { Table } from '../eval/table';
import { packed, range } from '../lists';
import type { Datum, Problem } from '../ot/model';
import { Prospect } from './prospect';

/** The rankings to search: those of these constraints that respect these restrictions. */
export type Space = Pick<Problem, 'constraints' | 'restrictions'>;

export interface SearchGoal {
  weightOf(datum: Datum): number;
  /** Whether a ranking that explains data of this total weight would be of interest. It may grow stricter. */
  wants(weight: number): boolean;
  found(order: number[], explained: Datum[], weight: number): void;
}

/** The most characters of state keys to remember. Past it, the search may visit a state twice, and is still right. */
const MEMORY = 10_000_000;

/**
 * Reports total rankings until every set of data that one ranking explains, and that the goal wants, lies within a
 * reported set. It places constraints from the top. One that removes no surviving parse of any datum goes next
 * without branching, and no state is visited twice. Returns whether it finished within the effort.
 */
export function searchRankings(
  data: readonly Datum[],
  { constraints, restrictions }: Space,
  goal: SearchGoal,
): boolean {
  const above = constraints.map((_, c) =>
    restrictions.filter(([, lower]) => lower === c).map(([higher]) => higher),
  );
  const placed = constraints.map(() => false);
  const order: number[] = [];
  const won: Prospect[] = [];
  const seen = new Set<string>();
  let remembered = 0;

  const available = (): number[] =>
    range(placed.length).filter((c) => !placed[c] && above[c].every((higher) => placed[higher]));
  const place = (c: number): void => {
    placed[c] = true;
    order.push(c);
  };
  /** For each constraint that could go next: the weight of the data that would live on, and whether all parses would. */
  const movesFrom = (open: readonly Prospect[]): { c: number; weight: number; harmless: boolean }[] => {
    const moves = available().map((c) => ({ c, weight: 0, harmless: true }));
    for (const prospect of open) {
      const weight = goal.weightOf(prospect.datum);
      for (const move of moves) {
        const parses = prospect.parsesAfter(move.c);
        if (parses > 0) move.weight += weight;
        if (parses < prospect.parses) move.harmless = false;
      }
    }
    return moves;
  };
  const isNew = (open: readonly Prospect[]): boolean => {
    const settled = Int32Array.from(won.map(({ origin }) => origin)).sort();
    const key = packed([
      ...(restrictions.length > 0 ? placed.map(Number) : []),
      open.length,
      ...open.map(({ id }) => id),
      ...settled,
    ]);
    spend(2 * key.length);
    if (seen.has(key)) return false;
    if ((remembered += key.length) < MEMORY) seen.add(key);
    return true;
  };

  /** Goes on from the constraints placed so far, and leaves `order` and `won` for the caller to cut back. */
  const visit = (start: readonly Prospect[], startWeight: number): boolean => {
    let wonWeight = startWeight;
    for (let alive = start; ;) {
      const open: Prospect[] = [];
      for (const prospect of alive) {
        if (prospect.won) {
          won.push(prospect);
          wonWeight += goal.weightOf(prospect.datum);
        } else if (prospect.parses > 0) open.push(prospect);
      }
      if (open.length === 0) {
        for (let free = available(); free.length > 0; free = available()) free.forEach(place);
        if (!goal.wants(wonWeight)) return true;
        spend(10 * won.length);
        goal.found(
          [...order],
          won.map(({ datum }) => datum),
          wonWeight,
        );
        return true;
      }
      const moves = movesFrom(open);
      const inBudget = spend(moves.length * (open.length + 12));
      const harmless = moves.filter((move) => move.harmless).map(({ c }) => c);
      if (harmless.length > 0) {
        harmless.forEach(place);
        alive = open.map((prospect) => harmless.reduce((next, c) => next.after(c), prospect));
        continue;
      }
      const promising = moves
        .filter(({ weight }) => goal.wants(wonWeight + weight))
        .sort((a, b) => b.weight - a.weight);
      if (promising.length === 0 || !isNew(open)) return true;
      const [depth, wonCount] = [order.length, won.length];
      for (const { c, weight } of promising) {
        if (!goal.wants(wonWeight + weight)) break;
        // Out of budget, it still follows the best move down, so that a search for the largest set finds one.
        if (c !== promising[0].c && (!inBudget || isSpent())) return false;
        place(c);
        const finished = visit(
          open.map((prospect) => prospect.after(c)),
          wonWeight,
        );
        for (const undone of order.splice(depth)) placed[undone] = false;
        won.length = wonCount;
        if (!finished) return false;
      }
      return true;
    }
  };
  return visit(
    data.map((datum) => Prospect.of(datum)),
    0,
  );
}

/** A total ranking that explains all the data. */
export function rankingFor(data: readonly Datum[], space: Space): number[] | 'none' | 'undecided' {
  let result: number[] | undefined;
  const goal: SearchGoal = {
    weightOf: () => 1,
    wants: (weight) => !result && weight === data.length,
    found: (order) => (result = order),
  };
  const finished = searchRankings(data, space, goal);
  return result ?? (finished ? 'none' : 'undecided');
}

/** A total ranking that explains one datum. The search for a single parse never branches, so it ends on any effort. */
export function rankingForOne(datum: Datum, space: Space): number[] | undefined {
  for (const parse of datum.acceptable.contenders()) {
    const order = rankingFor([{ ...datum, acceptable: new Table([parse]) }], space);
    if (typeof order !== 'string') return order;
  }
  return undefined;
}

export interface Covered {
  readonly order: number[];
  readonly data: Datum[];
  readonly weight: number;
}

/** The data of the greatest total frequency that one ranking explains, and whether that is proved. */
export function largestClass(data: readonly Datum[], space: Space): Covered & { proved: boolean } {
  let best: Covered = { order: [], data: [], weight: -1 };
  const goal: SearchGoal = {
    weightOf: ({ frequency }) => frequency,
    wants: (weight) => weight > best.weight,
    found: (order, explained, weight) => (best = { order, data: explained, weight }),
  };
  const proved = searchRankings(data, space, goal);
  return { ...best, proved };
}
