/**
 * Finds winners under constraints that see only windows, far faster than a lattice does. It inserts at most
 * two segments in a row and tells some twenty ranks apart, so what is learnt with it is then checked over all of Gen.
 */
import { spend } from '../effort';
import { cached, range } from '../lists';
import type { CodedGen } from './gens';
import { NO_SEGMENT, type CodedLink, type Phones } from '../induction/space/phones';
import { FIRST_ONSET, NO_ONSET, type Onsets } from '../induction/space/onsets';
import type { Proposal } from '../induction/space/proposals';
import {
  closed,
  EDGE,
  endsMorpheme,
  focusOf,
  inCoda,
  leftOf,
  NONE,
  onTier,
  opened,
  pushed,
  START,
  UNTOUCHED,
  type Window,
} from '../induction/space/windows';

/** How many marks of the next constraint one mark outweighs. */
const BASE = 6;
const NO_TARGETS: readonly number[] = [];
const MOST_INSERTED = 2;
const MOST_VISITS = 30_000;

/** Remembers which constraints each window violates, from one ranking to the next. */
export class WindowMarks {
  private readonly proposals: Proposal[] = [];
  private readonly known = new Map<Window, { tested: number; violated: number[] }>();

  numberOf(proposal: Proposal): number {
    const number = this.proposals.indexOf(proposal);
    return number < 0 ? this.proposals.push(proposal) - 1 : number;
  }

  /** The numbers of the constraints that a window violates. */
  on(window: Window): readonly number[] {
    const own = this.known.get(window) ?? cached(this.known, window, () => ({ tested: 0, violated: [] }));
    spend(1 + (this.proposals.length - own.tested) / 4);
    for (; own.tested < this.proposals.length; own.tested++)
      if (this.proposals[own.tested].isViolated(window)) own.violated.push(own.tested);
    return own.violated;
  }
}

export class Evaluator {
  private readonly prices = new Map<Window, number>();
  private readonly weights: (number | undefined)[] = [];
  private readonly isFar: boolean;
  /** The onsets that Gen allows. They are kept only if some constraint is about codas. */
  private readonly onsets?: Onsets;
  private readonly tiers: readonly (readonly boolean[] | undefined)[];

  constructor(
    order: readonly Proposal[],
    private readonly gen: CodedGen,
    onsets: Onsets,
    private readonly marks: WindowMarks,
  ) {
    order.reduceRight((weight, each) => (this.weights[marks.numberOf(each)] = weight) * BASE, 1);
    this.isFar = order.some(({ isFar }) => isFar);
    this.onsets = order.some(({ isOnCodas }) => isOnCodas) ? onsets : undefined;
    this.tiers = gen.tiers.map((members, t) => (order.some(({ tier }) => tier === t) ? members : undefined));
  }

  priceOf(windows: readonly Window[]): number {
    return windows.reduce((total, window) => total + this.price(window), 0);
  }

  /** What a segment costs whatever follows it, as a window with nothing to its right shows. */
  private leastOf(open: Window): number {
    return this.price(closed(open, NONE, false));
  }

  /** What the last segment costs as a coda, given the next. The cost is infinite where it cannot be a coda. */
  private asCoda(open: Window, onset: number, following: number): number {
    return this.onsets?.mayClose(onset, focusOf(open), following)
      ? this.price(inCoda(leftOf(open), focusOf(open)))
      : Infinity;
  }

  /** The state of the onset if the last segment is no coda. */
  private onsetAfter(open: Window, onset: number, following: number): number | undefined {
    return this.onsets && open !== START ? this.onsets.after(onset, focusOf(open), following) : onset;
  }

  private price(window: Window): number {
    let price = this.prices.get(window);
    if (price === undefined) {
      price = 0;
      for (const number of this.marks.on(window)) price += this.weights[number] ?? 0;
      this.prices.set(window, price);
    }
    return price;
  }

  /**
   * Candidates that cost no more than a bound, each better than the one before, so that the last is the best.
   * @param shunned the sounds that none of them may have.
   */
  better(slots: readonly Window[], bound: number, shunned?: Phones): CodedLink[][] {
    const { targets, deletes, inserts } = this.gen;
    const [first, second] = this.tiers;
    const width = (shunned?.length ?? 0) + 2;
    const layer = (slots.length + 1) * width * (MOST_INSERTED + 1);
    const seen: (Map<number, number> | undefined)[] = [];
    const found: CodedLink[][] = [];
    const path: number[] = [];
    let [most, visits, steps] = [bound * (1 + 1e-14), 0, 0];

    /**
     * @param recent the last two segments of the first tier, and `other` the last of the second.
     * @param onset the state of the onset before the last segment.
     * @param matched how much of the shunned form has been written, or −1 once something else has.
     */
    const visit = (
      at: number,
      open: Window,
      isCrossed: boolean,
      recent: number,
      other: number,
      onset: number,
      matched: number,
      inserted: number,
      cost: number,
    ): void => {
      if (cost > most || ++visits > MOST_VISITS) return;
      const known = (seen[onset * layer + (at * width + matched + 1) * (MOST_INSERTED + 1) + inserted] ??=
        new Map<number, number>());
      const key = open + 2 ** 31 * (Number(isCrossed) + 2 * (other + 128 * recent));
      if (known.get(key)! <= cost) return;
      known.set(key, cost);
      const slot: Window | undefined = slots[at];
      const kept = slot === undefined ? NO_TARGETS : targets[focusOf(slot)];
      if (slot === undefined) {
        const last = this.onsetAfter(open, onset, EDGE) === undefined ? this.asCoda(open, onset, EDGE) : 0;
        const total = cost + last + (open === START ? 0 : this.price(closed(open, EDGE, isCrossed)));
        if (total <= most && matched !== shunned?.length) {
          found.push(range(path.length / 2).map((i) => [path[2 * i], path[2 * i + 1]]));
          most = total - Math.max(0.5, total * 1e-14);
        }
      }
      for (let n = 0; n < kept.length + (inserted < MOST_INSERTED ? inserts.length : 0); n++, steps++) {
        const source = n < kept.length ? slot : undefined;
        const to = n < kept.length ? kept[n] : inserts[n - kept.length];
        const next = opened(open, to, source, isCrossed);
        let paid = cost + (open === START ? 0 : this.price(closed(open, to, isCrossed)));
        if (first?.[to]) paid += this.price(onTier(0, recent, next));
        if (second?.[to]) paid += this.price(onTier(1, pushed(UNTOUCHED, other), next));
        if (paid + this.leastOf(next) > most) continue;
        path.push(source === undefined ? NO_SEGMENT : focusOf(source), to);
        // The last segment is tried outside a coda, and then in one.
        for (let turn = 0; turn < (this.onsets ? 2 : 1); turn++) {
          const state = turn === 0 ? this.onsetAfter(open, onset, to) : NO_ONSET;
          if (state === undefined) continue;
          visit(
            source === undefined ? at : at + 1,
            next,
            source === undefined ? isCrossed : endsMorpheme(source),
            first?.[to] ? pushed(this.isFar ? recent : UNTOUCHED, to) : recent,
            second?.[to] ? to : other,
            state,
            matched >= 0 && shunned!.charCodeAt(matched) === to ? matched + 1 : -1,
            source === undefined ? inserted + 1 : 0,
            turn === 0 ? paid : paid + this.asCoda(open, onset, to),
          );
        }
        path.length -= 2;
      }
      if (slot !== undefined && deletes[focusOf(slot)] && inserted === 0) {
        path.push(focusOf(slot), NO_SEGMENT);
        visit(
          at + 1,
          open,
          isCrossed || endsMorpheme(slot),
          recent,
          other,
          onset,
          matched,
          0,
          cost + this.price(slot),
        );
        path.length -= 2;
      }
    };
    visit(
      0,
      START,
      false,
      UNTOUCHED,
      EDGE,
      this.onsets ? FIRST_ONSET : NO_ONSET,
      shunned === undefined ? -1 : 0,
      0,
      0,
    );
    spend(10 + 2 * visits + steps / 2);
    return found;
  }
}
