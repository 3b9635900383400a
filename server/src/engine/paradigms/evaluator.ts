/**
 * Finds winners under constraints that see only windows, some hundred times as fast as a lattice does. It inserts one
 * segment at a time and tells some twenty ranks apart, so what is learnt with it is then checked over all of Gen.
 */
import type { Effort } from '../effort';
import { range } from '../lists';
import { NOTHING, type Link, type Phones } from './model';
import type { Proposal } from './proposals';
import {
  closed,
  EDGE,
  endsMorpheme,
  focusOf,
  INSERTED,
  onTier,
  opened,
  sourceOf,
  START,
  type Window,
} from './windows';

/** By segment. */
export interface Gen {
  /** Itself first. */
  readonly targets: readonly (readonly number[])[];
  readonly deletes: readonly boolean[];
  readonly inserts: readonly number[];
  readonly tiers: readonly (readonly boolean[])[];
}

/** How many marks of the next constraint one mark outweighs. */
const BASE = 6;
const MOST_VISITS = 30_000;

export class Evaluator {
  private readonly prices = new Map<Window, number>();
  private readonly weights: readonly number[];
  private readonly tiers: readonly (readonly boolean[] | undefined)[];

  constructor(
    private readonly order: readonly Proposal[],
    private readonly gen: Gen,
    private readonly effort: Effort,
  ) {
    this.weights = order.reduceRight<number[]>((weights) => [(weights[0] ?? 1) * BASE, ...weights], []);
    this.tiers = gen.tiers.map((members, t) => (order.some(({ tier }) => tier === t) ? members : undefined));
  }

  priceOf(windows: readonly Window[]): number {
    return windows.reduce((total, window) => total + this.price(window), 0);
  }

  private price(window: Window): number {
    let price = this.prices.get(window);
    if (price === undefined) {
      price = 0;
      for (let c = 0; c < this.order.length; c++)
        if (this.order[c].isViolated(window)) price += this.weights[c];
      this.prices.set(window, price);
      this.effort.spend(this.order.length / 4);
    }
    return price;
  }

  /**
   * Ever better candidates, none dearer than a bound, so that the last is the best.
   * @param shunned what they must not sound like.
   */
  better(slots: readonly Window[], bound: number, shunned?: Phones): Link[][] {
    const { targets, deletes, inserts } = this.gen;
    const [first, second] = this.tiers;
    const seen = range(slots.length + 1).map(() => new Map<number, number>());
    const found: Link[][] = [];
    const path: Link[] = [];
    let [most, visits] = [bound * (1 + 1e-14), 0];

    /** @param matched how much of the shunned form has been written, or −1 once something else has. */
    const visit = (
      at: number,
      open: Window,
      isCrossed: boolean,
      last: number,
      other: number,
      matched: number,
      cost: number,
    ): void => {
      if (cost > most || ++visits > MOST_VISITS) return;
      const key = open + 2 ** 31 * (last + 128 * (other + 128 * (Number(isCrossed) + 2 * (matched + 1))));
      if (seen[at].get(key)! <= cost) return;
      seen[at].set(key, cost);
      const slot: Window | undefined = slots[at];
      const write = (from: number, to: number): void => {
        const next = opened(open, to, from === NOTHING ? undefined : slot, isCrossed);
        let paid = cost + (open === START ? 0 : this.price(closed(open, to, isCrossed)));
        if (first?.[to]) paid += this.price(onTier(0, last, next));
        if (second?.[to]) paid += this.price(onTier(1, other, next));
        if (paid > most) return;
        path.push([from, to]);
        visit(
          from === NOTHING ? at : at + 1,
          next,
          from === NOTHING ? isCrossed : endsMorpheme(slot),
          first?.[to] ? to : last,
          second?.[to] ? to : other,
          matched >= 0 && shunned!.charCodeAt(matched) === to ? matched + 1 : -1,
          paid,
        );
        path.pop();
      };
      const isInserting = open !== START && sourceOf(open) === INSERTED;
      if (slot === undefined) {
        const total = cost + (open === START ? 0 : this.price(closed(open, EDGE, isCrossed)));
        if (total <= most && matched !== shunned?.length) {
          found.push([...path]);
          most = total - Math.max(0.5, total * 1e-14);
        }
      } else {
        const from = focusOf(slot);
        for (const to of targets[from]) write(from, to);
        if (deletes[from] && !isInserting) {
          path.push([from, NOTHING]);
          visit(at + 1, open, isCrossed || endsMorpheme(slot), last, other, matched, cost + this.price(slot));
          path.pop();
        }
      }
      if (!isInserting) for (const to of inserts) write(NOTHING, to);
    };
    visit(0, START, false, EDGE, EDGE, shunned === undefined ? -1 : 0, 0);
    this.effort.spend(10 + 3 * visits);
    return found;
  }
}
