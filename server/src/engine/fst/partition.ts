/** Blocks of numbers that can be split in time proportional to the smaller part (Valmari and Lehtinen 2008). */
export class RefinablePartition {
  /** Block b holds `members` from `starts[b]` up to `ends[b]`, with its marked ones first. */
  readonly members: Int32Array;
  readonly starts = [0];
  readonly ends: number[];
  readonly blockOf: Int32Array;
  private readonly places: Int32Array;
  private readonly marked = [0];
  private readonly touched: number[] = [];

  /** One block of some numbers below `limit`. The others are in the block −1. */
  constructor(members: readonly number[], limit: number) {
    this.members = Int32Array.from(members);
    this.ends = [members.length];
    this.blockOf = new Int32Array(limit).fill(-1);
    this.places = new Int32Array(limit);
    members.forEach((member, place) => {
      this.blockOf[member] = 0;
      this.places[member] = place;
    });
  }

  /** Marks a member that is not marked yet. */
  mark(member: number): void {
    const { members, places } = this;
    const block = this.blockOf[member];
    if (this.marked[block] === 0) this.touched.push(block);
    const front = this.starts[block] + this.marked[block]++;
    const displaced = members[front];
    members[(places[displaced] = places[member])] = displaced;
    members[(places[member] = front)] = member;
  }

  /** Parts the marked from the unmarked in each block. The smaller part becomes a new, last block. */
  split(): void {
    const { starts, ends, marked, touched } = this;
    while (touched.length > 0) {
      const block = touched.pop()!;
      const middle = starts[block] + marked[block];
      marked[block] = 0;
      if (middle === ends[block]) continue;
      const added = marked.push(0) - 1;
      if (middle - starts[block] <= ends[block] - middle) {
        starts.push(starts[block]);
        ends.push((starts[block] = middle));
      } else {
        ends.push(ends[block]);
        starts.push((ends[block] = middle));
      }
      for (let place = starts[added]; place < ends[added]; place++) this.blockOf[this.members[place]] = added;
    }
  }
}
