import type { Sieve } from './sieve';

const UNKNOWN = 0;

/**
 * Sieves laid out in one flat array as evaluations reach them, for those that evaluate millions of times. A node is
 * the place of its cells: a count of constraints, then each of them with the node that it leads to. A negative node
 * is the complement of a winner's index.
 */
export class DecisionGraph {
  private cells = new Int32Array(16);
  private used = 1;
  private readonly nodes = new Map<Sieve, number>();
  private readonly sieves = new Map<number, Sieve>();

  nodeOf(sieve: Sieve): number {
    if (sieve.members.length === 1) return ~sieve.members[0];
    return this.nodes.get(sieve) ?? this.add(sieve);
  }

  /** The index of the contender that wins if constraints rank by these values, the first of equal ones higher. */
  winner(start: number, values: Float64Array): number {
    let node = start;
    while (node > 0) {
      const { cells } = this;
      const end = node + 2 * cells[node];
      let top = node + 1;
      let highest = values[cells[top]];
      for (let at = top + 2; at < end; at += 2) {
        const value = values[cells[at]];
        if (value > highest) {
          top = at;
          highest = value;
        }
      }
      node = cells[top + 1] === UNKNOWN ? this.follow(node, top) : cells[top + 1];
    }
    return ~node;
  }

  private follow(node: number, at: number): number {
    const next = this.nodeOf(this.sieves.get(node)!.after(this.cells[at]));
    this.cells[at + 1] = next;
    return next;
  }

  private add(sieve: Sieve): number {
    const { distinguishing } = sieve;
    const node = this.used;
    this.used += 1 + 2 * distinguishing.length;
    if (this.used > this.cells.length) {
      const wider = new Int32Array(2 * this.used);
      wider.set(this.cells);
      this.cells = wider;
    }
    this.cells[node] = distinguishing.length;
    distinguishing.forEach((c, i) => (this.cells[node + 1 + 2 * i] = c));
    this.nodes.set(sieve, node);
    this.sieves.set(node, sieve);
    return node;
  }
}
