import type { Strata, Violations } from '../ot/model';

/** A front with this many members is pruned before it grows. */
const MANY = 512;

// Scratch space: the members that are still in the running, as a set of bits, and the constraints yet to be ranked.
let rivals = new Int32Array(0);
let open = new Int32Array(0);

/** A set of violation profiles with whole marks. It is indexed so as to tell quickly whether another profile could win among them. */
export class Front<T extends { readonly violations: Violations }> {
  private members: T[] = [];
  /** By constraint, for one count after another: the members with at most that many marks, in `room` words of bits. The last set has them all. */
  private readonly atMost: number[][] = [];
  private room = 1;

  constructor(private readonly strata: Strata) {}

  /** The length of each set of bits, which is a measure of the work of `fateOf`. */
  get words(): number {
    return this.members.length >> 5;
  }

  add(member: T): void {
    if (this.members.length === 32 * this.room) this.makeRoom();
    const place = this.members.push(member) - 1;
    // Most fronts never get a second member, and one alone needs no sets.
    if (place === 0) return;
    if (place === 1) {
      for (const c of this.strata.flat()) this.atMost[c] = new Array<number>(this.room).fill(0);
      this.enter(0);
    }
    this.enter(place);
  }

  /**
   * Whether some ranking within the strata lets a profile beat all the members. If it ties with one, that member is returned.
   * A constraint on which no rival that is left does better can go next at no risk, so a greedy order decides.
   */
  fateOf(own: Violations): boolean | T {
    const { atMost, members, room } = this;
    if (members.length === 0) return true;
    if (members.length === 1) return this.fateAgainst(members[0], own);
    if (rivals.length < this.room) rivals = new Int32Array(this.room);
    if (open.length < own.length) open = new Int32Array(own.length);
    const [alive, waiting] = [rivals, open];
    let first = 0;
    let last = (members.length - 1) >> 5;
    for (let word = 0; word < last; word++) alive[word] = -1;
    alive[last] = -1 >>> (31 - ((members.length - 1) & 31));
    for (const stratum of this.strata) {
      let count = 0;
      for (const c of stratum) waiting[count++] = c;
      // Round and round, until all are placed or a whole round has placed none.
      for (let i = 0, failed = 0; count > 0; i = i < count ? i : 0) {
        const sets = atMost[waiting[i]];
        const asGood = own[waiting[i]] * room;
        if (asGood > 0) {
          const better = Math.min(asGood, sets.length) - room;
          let word = first;
          while (word <= last && (alive[word] & sets[better + word]) === 0) word++;
          if (word <= last) {
            if (++failed === count) return false;
            i++;
            continue;
          }
        }
        waiting[i] = waiting[--count];
        failed = 0;
        if (asGood >= sets.length - room) continue;
        for (let word = first; word <= last; word++) alive[word] &= sets[asGood + word];
        while (first <= last && alive[first] === 0) first++;
        if (first > last) return true;
        while (alive[last] === 0) last--;
      }
    }
    return members[32 * last + 31 - Math.clz32(alive[last])];
  }

  private fateAgainst(member: T, own: Violations): boolean | T {
    const { violations } = member;
    for (const stratum of this.strata) {
      if (stratum.some((c) => own[c] < violations[c])) return true;
      if (stratum.some((c) => own[c] > violations[c])) return false;
    }
    return member;
  }

  private enter(place: number): void {
    const { violations } = this.members[place];
    const { room } = this;
    this.atMost.forEach((sets, c) => {
      const own = violations[c] * room;
      while (sets.length < own + room) sets.push(sets[sets.length - room]);
      for (let word = own + (place >> 5); word < sets.length; word += room) sets[word] |= 1 << place;
    });
  }

  /** In a large front, the members that later ones have bounded are dropped, since each slows every question. */
  private makeRoom(): void {
    const kept =
      this.members.length < MANY
        ? this.members
        : this.members.filter(({ violations }) => this.fateOf(violations));
    this.room = Math.ceil(kept.length / 16);
    this.members = [];
    for (const member of kept) this.add(member);
  }
}
