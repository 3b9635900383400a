import { extremeOrders, type Order } from './orders';
import type { Run } from '../learners/learner';
import { RULES, type Rule } from '../learners/rules';
import { restrictionRows, type Erc, type Pair, type Row } from '../ot/erc';
import type { Problem } from '../ot/model';
import { fromStrata, type Hierarchy } from '../ot/hierarchy';
import { upTo } from '../effort';
import { Updater } from '../learners/vector';
import type { Solver } from '../math/linear';
import { sum, range } from '../lists';
import { conflictUnder } from '../ot/conflict';
import { rcd } from '../ot/rcd';
import { comparativeRows } from '../ot/rows';
import { Random } from '../math/random';
import { type Reachability, reachability } from './reachable';

/** The best that a search over the orders of feeding found. */
export interface Extreme {
  readonly found: number;
  /** The same number, if it is proved that no order goes beyond it. */
  readonly exactly?: number;
  /** The comparative rows, numbered from 1. */
  readonly order: readonly number[];
}

/** What can be said in advance of an online learner on a problem. */
export interface Outlook {
  /** The rows that can cause an update. */
  readonly rows: readonly Pair[];
  readonly conflict?: readonly Row[];
  /** Whether the learner can reach a ranking that fits; null if that is undecided. */
  readonly reachable: boolean | null;
  /** The proof, for a learner whose steps do not depend on its values. */
  readonly linear?: Reachability;
  /** Whether the answer rests on one run. */
  readonly tried: boolean;
  /** Whether the theorems on convergence apply. They are proved only for problems without restrictions. */
  readonly lawful: boolean;
  readonly bound?: number;
  readonly counts?: {
    readonly fewest: Extreme;
    readonly most: Extreme;
    readonly atLeast: number;
    readonly atMost?: number;
  };
  readonly shape: ReturnType<typeof rcd>['blocks'];
  /** Where minimal demotion ends. */
  readonly end: Hierarchy;
}

export interface Means {
  readonly effort: number;
  readonly rivalsOf: Run['rivalsOf'];
  readonly solver: () => Promise<Solver>;
  /** Runs the learner once, on the rows in their order. */
  readonly convergesInOrder: () => boolean;
}

export async function outlookOf(problem: Problem, rule: Rule, means: Means): Promise<Outlook> {
  const { restrictions, constraints } = problem;
  const size = constraints.length;
  const pairs = comparativeRows(problem, means.rivalsOf);
  const rows = pairs.filter(({ l }) => l.length > 0);
  const { strata, blocks: shape, stuck } = rcd<Row>([...rows, ...restrictionRows(restrictions)], size);
  const lawful = restrictions.length === 0;
  const known = { rows, lawful, shape, end: fromStrata(strata, size) };
  const unmet = stuck.filter(({ datum }) => datum);
  const conflict = conflictUnder(restrictions, unmet, size);
  if (conflict) return { ...known, conflict, reachable: false, tried: false };

  const isGla =
    rule === RULES.gla || (rule === RULES['gla-minimal'] && rows.every(({ l }) => l.length === 1));
  const solver = isGla && lawful ? await means.solver() : undefined;
  const linear = solver && upTo(5e6 * means.effort, () => reachability(rows, size, solver));
  const tried = !linear && !(rule.converges && lawful);
  const reachable = linear ? linear.reachable : !tried || means.convergesInOrder() || null;
  const bound = lawful ? generalBound(rule, rows, size) : undefined;
  const outlook = { ...known, reachable, linear, tried, bound };
  if (!rule.converges) return outlook;

  const updater = new Updater(rule, rows, range(size).fill(0), restrictions);
  const extremes = upTo(5e5 * means.effort, () => extremeOrders(rows, updater, new Random(1)));
  if (!extremes) return outlook;

  const { fewest, most, complete } = extremes;
  // Under demotion alone each stratum takes an update of its own, and no constraint falls below its stratum.
  const onlyDemotes = lawful && !rule.promotion;
  const atLeast = onlyDemotes ? strata.length - 1 : Math.min(1, fewest.updates);
  const atMost =
    onlyDemotes && bound !== undefined ? sum(strata.map((stratum, depth) => depth * stratum.length)) : bound;
  const extreme = ({ updates, rows: fed }: Order, limit?: number): Extreme => ({
    found: updates,
    exactly: complete || updates === limit ? updates : undefined,
    order: fed.map((row) => pairs.indexOf(rows[row]) + 1),
  });
  const counts = { fewest: extreme(fewest, atLeast), most: extreme(most, atMost), atLeast, atMost };
  return { ...outlook, counts };
}

/** The most updates that a rule needs on these rows from zero, where a bound is known. */
export function generalBound({ worstCase }: Rule, rows: readonly Erc[], size: number): number | undefined {
  const widest = rows.reduce((most, { w, l }) => (l.length > 0 ? Math.max(most, w.length) : most), 0);
  return worstCase && (worstCase(widest) * size * (size - 1)) / 2;
}
