import { isSpent, spend } from '../effort';
import type { Updater, ExactValues } from '../learners/vector';
import { minBy, range } from '../lists';
import { fits, type Erc } from '../ot/erc';
import type { Random } from '../math/random';

/** An order of feeding, as the rows that cause updates, and how many updates it takes. */
export interface Order {
  readonly rows: readonly number[];
  readonly updates: number;
}

export interface Extremes {
  readonly fewest: Order;
  readonly most: Order;
  /** Whether every order was accounted for. If not, these are the best two that were found. */
  readonly complete: boolean;
}

const SAMPLED_ORDERS = 60;
const MAX_LENGTH = 2000;

/** The shortest and the longest way to convergence, over every order of feeding. Nothing if no run ended. */
export function extremeOrders(rows: readonly Erc[], updater: Updater, random: Random): Extremes | undefined {
  const misfits = (vector: ExactValues): number[] => {
    spend(rows.length);
    return range(rows.length).filter((row) => !fits(rows[row], vector));
  };
  const feed = (vector: ExactValues, row: number): { vector: ExactValues; updates: number } => {
    const next = [...vector];
    let updates = 0;
    do updater.update(next, rows[row]);
    while (++updates < MAX_LENGTH && updater.rule.repeats && !fits(rows[row], next));
    spend(vector.length * (2 + updates));
    return { vector: next, updates };
  };

  interface Way {
    readonly updates: number;
    readonly row?: number;
    readonly rest?: Way;
  }
  const known = new Map<string, [fewest: Way, most: Way]>();
  const ways = (vector: ExactValues, depth: number): [Way, Way] | undefined => {
    const key = vector.join();
    if (known.has(key)) return known.get(key);
    if (isSpent() || depth > MAX_LENGTH) return undefined;
    let extremes: [Way, Way] | undefined;
    for (const row of misfits(vector)) {
      const next = feed(vector, row);
      const onward = ways(next.vector, depth + 1);
      if (!onward) return undefined;
      const [short, long] = onward.map((rest): Way => ({ updates: rest.updates + next.updates, row, rest }));
      extremes = [
        extremes && extremes[0].updates <= short.updates ? extremes[0] : short,
        extremes && extremes[1].updates >= long.updates ? extremes[1] : long,
      ];
    }
    known.set(key, extremes ?? [{ updates: 0 }, { updates: 0 }]);
    return known.get(key);
  };
  const orderOf = (way: Way): Order => {
    const fed: number[] = [];
    for (let at = way; at.rest; at = at.rest) fed.push(at.row!);
    return { rows: fed, updates: way.updates };
  };
  const all = ways(updater.initial(), 0);
  if (all) return { fewest: orderOf(all[0]), most: orderOf(all[1]), complete: true };

  const sample = (trial: number): Order[] => {
    const fed: number[] = [];
    let [vector, updates] = [updater.initial(), 0];
    for (let open = misfits(vector); open.length > 0; open = misfits(vector)) {
      if (fed.length * rows.length > 50 * MAX_LENGTH) return [];
      // Rows with many L's make for short runs, and rows with few for long ones.
      const row = minBy(
        [random.pick(open), random.pick(open), random.pick(open)],
        (each) => rows[each].l.length * ((trial % 3) - 1),
      )!;
      const next = feed(vector, row);
      [vector, updates] = [next.vector, updates + next.updates];
      fed.push(row);
    }
    return [{ rows: fed, updates }];
  };
  const sampled = range(SAMPLED_ORDERS)
    .flatMap(sample)
    .sort((a, b) => a.updates - b.updates);
  return sampled.length > 0 ? { fewest: sampled[0], most: sampled.at(-1)!, complete: false } : undefined;
}
