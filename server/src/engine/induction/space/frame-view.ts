import { cached } from '../../lists';
import type { Frame } from './templates';
import type { Window } from './windows';

/** A winner against a loser: by window, how many more the loser has. */
export interface Contrast {
  readonly surplus: ReadonlyMap<Window, number>;
  /** What it is worth to prefer the winner; 0 where it is enough not to prefer the loser. */
  readonly worth: number;
}

/** By frame and window: the atoms that hold of it, as bits. */
const known = new WeakMap<Frame, Map<Window, Int32Array>>();

/** Contrasts as a frame sees them: an entry for each window that one side has more of. It weighs 32 atoms at a time. */
export class FrameView {
  readonly all: readonly number[];
  private readonly owners: number[] = [];
  private readonly surpluses: number[] = [];
  private readonly masks: Int32Array[] = [];
  private readonly words: number;

  constructor(
    private readonly frame: Frame,
    private readonly contrasts: readonly Contrast[],
  ) {
    const { counts, seen, atoms } = frame;
    const masks = cached(known, frame, () => new Map<Window, Int32Array>());
    this.words = Math.ceil(atoms.length / 32);
    const maskOf = (window: Window): Int32Array => {
      const mask = new Int32Array(this.words);
      atoms.forEach(({ test }, a) => (mask[a >> 5] |= Number(test(window)) << a));
      return mask;
    };
    contrasts.forEach(({ surplus }, owner) => {
      for (const [window, more] of surplus) {
        if (!counts(window)) continue;
        this.owners.push(owner);
        this.surpluses.push(more);
        this.masks.push(masks.get(seen(window)) ?? cached(masks, seen(window), () => maskOf(window)));
      }
    });
    this.all = [...this.owners.keys()];
  }

  narrowed(entries: readonly number[], atom: number): number[] {
    const kept: number[] = [];
    for (let at = 0; at < entries.length; at++)
      if ((this.masks[entries[at]][atom >> 5] & (1 << atom)) !== 0) kept.push(entries[at]);
    return kept;
  }

  /** An upper bound on the worth of any constraint that matches only some of these entries. */
  reachOf(entries: readonly number[]): number {
    let [reach, last] = [0, -1];
    for (const e of entries)
      if (this.surpluses[e] > 0 && this.owners[e] !== last)
        reach += this.contrasts[(last = this.owners[e])].worth;
    return reach;
  }

  /** By atom: the worth of the winners that the entries would prefer with it, and how many losers. */
  tally(entries: readonly number[]): { gains: Float64Array; losses: Int32Array } {
    const { owners, surpluses, masks, words } = this;
    const [gains, losses] = [
      new Float64Array(this.frame.atoms.length),
      new Int32Array(this.frame.atoms.length),
    ];
    for (let start = 0, end = 0; start < entries.length; start = end) {
      const owner = owners[entries[start]];
      while (end < entries.length && owners[entries[end]] === owner) end++;
      const { worth } = this.contrasts[owner];
      for (let word = 0; word < words; word++) {
        // Each atom's net count, in two's complement, with one bit of it in each of these.
        let ones = 0;
        let twos = 0;
        let fours = 0;
        let sign = 0;
        for (let at = start; at < end; at++) {
          const e = entries[at];
          const flip = surpluses[e] < 0 ? -1 : 0;
          for (let times = Math.abs(surpluses[e]); times > 0; times--) {
            const first = masks[e][word];
            const second = first & (ones ^ flip);
            const third = second & (twos ^ flip);
            sign ^= third & (fours ^ flip);
            fours ^= third;
            twos ^= second;
            ones ^= first;
          }
        }
        for (let bits = worth > 0 ? (ones | twos | fours) & ~sign : 0; bits !== 0; bits &= bits - 1)
          gains[32 * word + 31 - Math.clz32(bits & -bits)] += worth;
        for (let bits = sign; bits !== 0; bits &= bits - 1)
          losses[32 * word + 31 - Math.clz32(bits & -bits)]++;
      }
    }
    return { gains, losses };
  }
}
