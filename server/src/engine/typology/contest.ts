import { cached } from '../lists';
import type { Candidate } from '../ot/model';

/** For a count of marks on a constraint: the contenders with fewer, and those with just that many, as sets of bits. */
interface Level {
  readonly better: Int32Array;
  readonly equal: Int32Array;
}

/** One input's contenders, narrowed down as constraints are placed. Unlike a sieve, it remembers nothing. */
export class Contest {
  /** By contender and constraint. */
  private readonly levels: (readonly Level[])[];
  /** By constraint, from the fewest marks up. */
  private readonly scales: (readonly Level[])[];
  private own: readonly Level[] = [];
  /** The contenders still in the running: the words of the set that are not empty, and the place of each. */
  private readonly alive: Int32Array;
  private readonly places: Int32Array;
  words = 0;

  constructor(contenders: readonly Candidate[]) {
    const words = Math.ceil(contenders.length / 32);
    const levelOf = (c: number, marks: number): Level => {
      const [better, equal] = [new Int32Array(words), new Int32Array(words)];
      contenders.forEach(({ violations }, i) => {
        if (violations[c] <= marks) (violations[c] < marks ? better : equal)[i >> 5] |= 1 << i;
      });
      return { better, equal };
    };
    const known = contenders[0].violations.map(() => new Map<number, Level>());
    this.levels = contenders.map(({ violations }) =>
      violations.map((marks, c) => cached(known[c], marks, () => levelOf(c, marks))),
    );
    this.scales = known.map((own) => [...own].sort(([a], [b]) => a - b).map(([, level]) => level));
    this.alive = new Int32Array(words);
    this.places = new Int32Array(words);
  }

  /** The index of the contender that wins under a total ranking. */
  winner(order: readonly number[]): number {
    const { alive, places, scales } = this;
    this.start(0);
    for (let i = 0; i < order.length && (this.words > 1 || alive[0] & (alive[0] - 1)); i++) {
      const scale = scales[order[i]];
      let least = 0;
      while (!this.meets(scale[least].equal)) least++;
      this.keep(scale[least].equal);
    }
    return 32 * places[0] + 31 - Math.clz32(alive[0]);
  }

  /** Puts all back in the running, and names the one that is meant to win. */
  start(winner: number): void {
    this.own = this.levels[winner];
    this.words = this.alive.length;
    for (let i = 0; i < this.words; i++) {
      this.alive[i] = -1;
      this.places[i] = i;
    }
  }

  /** Whether a contender that is still in the running beats the intended winner on a constraint. */
  forbids(c: number): boolean {
    return this.meets(this.own[c].better);
  }

  place(c: number): void {
    this.keep(this.own[c].equal);
  }

  private meets(set: Int32Array): boolean {
    const { alive, places, words } = this;
    for (let i = 0; i < words; i++) if (alive[i] & set[places[i]]) return true;
    return false;
  }

  private keep(set: Int32Array): void {
    const { alive, places, words } = this;
    let kept = 0;
    for (let i = 0; i < words; i++) {
      const word = alive[i] & set[places[i]];
      alive[kept] = word;
      places[kept] = places[i];
      kept += (word | -word) >>> 31;
    }
    this.words = kept;
  }
}
