/** Rankings that derive all the data, through forms that nobody gave. */
import { isSpent, onPart, OutOfEffort, unlessSpent } from '../effort';
import { minBy, range, sum } from '../lists';
import { fits, restrictionRows, type Erc } from '../ot/erc';
import { fromOrder, fromStrata, type Hierarchy } from '../ot/hierarchy';
import { isCompatible, rcd } from '../ot/rcd';
import { MOST_STAGES, TooBranching } from './branching';
import { Derivation } from './derive';
import type { Goal } from './model';
import {
  contestAt,
  JUDGING,
  searchDerivations,
  type FittingRankings,
  type DerivationSpace,
  type Ties,
} from './search';
import { sameViolations } from '../ot/model';

export type Learnt =
  /** By level. They work in every order of their strata. */
  | { readonly kind: 'rankings'; readonly hierarchies: readonly Hierarchy[] }
  /** If `minimal`, some rankings derive the rest as soon as any of these is dropped. */
  | { readonly kind: 'conflict'; readonly goals: readonly Goal[]; readonly minimal: boolean }
  | { readonly kind: 'undecided' };

/** With several levels, so many analyses are compared for how alike their levels are. */
const MOST_COMPARED = 200;

/** Whether some hierarchies meet a goal. */
export function meets(goal: Goal, space: DerivationSpace, fixed: readonly Hierarchy[], ties: Ties): boolean {
  let isMet = false;
  const search = (): boolean => searchDerivations([goal], { ...space, fixed }, ties, () => (isMet = true));
  if (!onPart(MOST_STAGES * JUDGING, Infinity, search))
    throw isSpent() ? new OutOfEffort() : new TooBranching(goal.start);
  return isMet;
}

/** 3 if every branch meets a goal, 1 if some does or it has unseen rivals, and else 0. */
export function scoreOf(goal: Goal, space: DerivationSpace, fixed: readonly Hierarchy[]): 0 | 1 | 3 {
  return !goal.hasUnseenRivals && meets(goal, space, fixed, 'all')
    ? 3
    : meets(goal, space, fixed, 'any')
      ? 1
      : 0;
}

/** A total ranking that meets some conditions, and keeps as near to another as they let it. */
function nearest(model: readonly number[], rows: readonly Erc[]): number[] {
  return rcd(rows, model.length, (free) => [minBy(free, (c) => model.indexOf(c))!]).strata.flat();
}

const inversions = (a: readonly number[], b: readonly number[]): number =>
  sum(a.map((c, i) => a.slice(i + 1).filter((other) => b.indexOf(other) < b.indexOf(c)).length));

/** A total ranking for each level, as like its neighbours as can be found. */
function ordersFor(
  bases: FittingRankings['bases'],
  { constraints: { length: size }, fixed }: DerivationSpace,
): number[][] {
  const whole = ({ strata }: Hierarchy): number[] => [...new Set([...strata.flat(), ...range(size)])];
  // The model meets as many of all the levels' conditions as go together.
  const shared = bases
    .flat()
    .reduce<Erc[]>((kept, row) => (isCompatible([...kept, row], size) ? [...kept, row] : kept), []);
  const given = fixed.find((hierarchy) => hierarchy !== undefined);
  let model = given ? whole(given) : nearest(range(size), shared);
  return fixed.map(
    (hierarchy, level) => (model = hierarchy ? whole(hierarchy) : nearest(model, bases[level])),
  );
}

/** The fewest strata that a total ranking can be cut into, so that each order of them meets some conditions. */
function loosened(order: readonly number[], rows: readonly Erc[]): Hierarchy {
  let strata = order.map((c) => [c]);
  for (let at = 1; at < strata.length;) {
    const merged = strata.toSpliced(at - 1, 2, [...strata[at - 1], ...strata[at]]);
    const { values } = fromStrata(merged, order.length, 'any-order');
    if (rows.every((row) => fits(row, values))) strata = merged;
    else at++;
  }
  return fromStrata(strata, order.length, 'any-order');
}

/** Strata under which the data have the derivations that they have under some total rankings. */
function strataFor(goals: readonly Goal[], space: DerivationSpace, total: readonly Hierarchy[]): Hierarchy[] {
  const size = space.constraints.length;
  const rows = total.map((): Erc[] => restrictionRows(space.restrictions));
  for (const [stage, [{ candidate }]] of new Map(
    goals.flatMap(({ start }) => [...new Derivation(start, total).moves]),
  )) {
    if (space.fixed[stage.level]) continue;
    const { options } = contestAt(stage, size);
    rows[stage.level].push(
      ...options.find(({ winner }) => sameViolations(winner.violations, candidate.violations))!.needs(),
    );
  }
  return total.map(({ strata }, level) => {
    const own = space.fixed[level];
    if (own) return own;
    return total.length > 1
      ? loosened(strata.flat(), rows[level])
      : fromStrata(rcd(rows[level], size).strata, size, 'any-order');
  });
}

/** It searches on a few data at a time, adding one that the last rankings get wrong. */
function learnWith(ties: Ties, goals: readonly Goal[], space: DerivationSpace): Learnt {
  const wanted = space.fixed.length > 1 ? MOST_COMPARED : 1;
  const rankingsFor = (some: readonly Goal[], most: number): Hierarchy[] | 'none' | 'undecided' => {
    const all: number[][][] = [];
    const finished = searchDerivations(
      some,
      space,
      ties,
      ({ bases }) => all.push(ordersFor(bases, space)) >= most,
    );
    const best = minBy(all, (orders) => sum(orders.slice(1).map((order, i) => inversions(orders[i], order))));
    return (
      best?.map((order, level) => space.fixed[level] ?? fromOrder(order)) ?? (finished ? 'none' : 'undecided')
    );
  };
  const core: Goal[] = [];
  for (;;) {
    const total = rankingsFor(core, wanted);
    if (total === 'undecided') return { kind: 'undecided' };
    if (total === 'none') break;
    const wrong = goals.find((goal) => !core.includes(goal) && !meets(goal, space, total, ties));
    if (!wrong) return { kind: 'rankings', hierarchies: strataFor(goals, space, total) };
    core.push(wrong);
  }
  let [needed, minimal] = [core, true];
  for (const goal of core) {
    const rest = needed.filter((other) => other !== goal);
    const total = rankingsFor(rest, 1);
    if (total === 'none') needed = rest;
    else if (total === 'undecided') minimal = false;
  }
  return { kind: 'conflict', goals: goals.filter((goal) => needed.includes(goal)), minimal };
}

/** How many of the goals one grammar meets. That is `proved` to be the most unless the goals conflict with each other. */
export function mostDerived(
  goals: readonly Goal[],
  space: DerivationSpace,
): { weight: number; proved: boolean } {
  const learnt = learnDerivations(goals, space);
  if (learnt.kind !== 'conflict')
    return { weight: learnt.kind === 'rankings' ? goals.length : 0, proved: learnt.kind === 'rankings' };
  const { weight, proved } = mostDerived(
    goals.filter((goal) => goal !== learnt.goals.at(-1)),
    space,
  );
  return { weight, proved: proved && (learnt.goals.length === 1 || weight === goals.length - 1) };
}

/** Rankings under which each datum is the only end. Failing that, under which it is one of those that tie. */
export function learnDerivations(goals: readonly Goal[], space: DerivationSpace): Learnt {
  return unlessSpent<Learnt>(
    () => {
      const strictly = learnWith('all', goals, space);
      return strictly.kind === 'conflict' ? learnWith('any', goals, space) : strictly;
    },
    () => ({ kind: 'undecided' }),
  );
}
