import { Buckets, Flat, SILENT_LABEL } from './flat';
import { MAX_ARCS, MAX_STATES, TooLarge, type Fst } from './machine';

/** The subsets may hold this many states in all, which bounds the work where few subsets are each very large. */
const MAX_MEMBERS = 3 * MAX_ARCS;

/** The subset construction over pairs of symbols, step by step. Subsets are numbered as found, the start being 0. */
export class Subsets {
  readonly final: boolean[] = [];
  /** Subset n holds `members` from `starts[n]` up to `starts[n + 1]`. */
  private readonly members: number[] = [];
  private readonly starts = [0];
  private readonly byHash = new Map<number, number>();
  /** By state: the subset that it leads to alone, once known. */
  private readonly ofState: number[];
  private readonly visited: number[];
  private readonly arcsByLabel: Buckets;
  private readonly pending = [0];
  private readonly found: number[] = [];
  private visit = 0;
  private work = 0;

  constructor(private readonly source: Flat) {
    this.ofState = new Array<number>(source.size).fill(-1);
    this.visited = new Array<number>(source.size).fill(0);
    this.arcsByLabel = new Buckets(source.labels.inputs.length, source.label.length);
    this.close();
  }

  /** The labels on which a subset can move. The list is valid, and `after` is about this subset, until the next call. */
  open(subset: number): readonly number[] {
    const { first, label } = this.source;
    const { members, starts, arcsByLabel } = this;
    arcsByLabel.clear();
    for (let i = starts[subset]; i < starts[subset + 1]; i++)
      for (let a = first[members[i]]; a < first[members[i] + 1]; a++)
        if (label[a] !== SILENT_LABEL) arcsByLabel.add(label[a], a);
    return arcsByLabel.keys;
  }

  /** Where the open subset goes on a label: the empty subset, if it has no such arc. */
  after(label: number): number {
    const { arcsByLabel, pending, ofState } = this;
    for (let a = arcsByLabel.head(label); a >= 0; a = arcsByLabel.next[a])
      pending.push(this.source.target[a]);
    if (pending.length !== 1) return this.close();
    const state = pending[0];
    if (ofState[state] < 0) ofState[state] = this.close();
    else pending.pop();
    return ofState[state];
  }

  /** The subset of the pending states and all that they reach by silent arcs. */
  private close(): number {
    const { first, label, target, final } = this.source;
    const { pending, visited, found } = this;
    const visit = ++this.visit;
    let count = 0;
    let hash = 0;
    while (pending.length > 0) {
      const state = pending.pop()!;
      if (visited[state] === visit) continue;
      visited[state] = visit;
      let matters = final[state];
      for (let a = first[state]; a < first[state + 1]; a++) {
        if (label[a] === SILENT_LABEL) pending.push(target[a]);
        else matters = true;
      }
      if (!matters) continue;
      found[count++] = state;
      hash = (hash + scrambled(state)) & HASH_MASK;
    }
    if ((this.work += count) > MAX_MEMBERS) throw new TooLarge();
    for (let known; (known = this.byHash.get(hash)) !== undefined; hash++)
      if (this.wasJustVisited(known, count)) return known;

    const states = found.slice(0, count).sort((a, b) => a - b);
    for (const state of states) this.members.push(state);
    this.starts.push(this.members.length);
    this.byHash.set(hash, this.final.length);
    return this.final.push(states.some((state) => final[state])) - 1;
  }

  private wasJustVisited(subset: number, count: number): boolean {
    const { members, starts, visited, visit } = this;
    if (starts[subset + 1] - starts[subset] !== count) return false;
    for (let i = starts[subset]; i < starts[subset + 1]; i++) if (visited[members[i]] !== visit) return false;
    return true;
  }
}

/** Keeps a hash among the small integers, which a map looks up fastest. */
const HASH_MASK = 2 ** 29 - 1;

/** A state's part of a subset's hash. The parts are added, so their order does not matter. */
function scrambled(state: number): number {
  const mixed = Math.imul(state + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 3;
}

export function determinized(source: Flat): Flat {
  const subsets = new Subsets(source);
  const result = new Flat(source.labels);
  while (result.size < subsets.final.length) {
    for (const label of subsets.open(result.size)) result.addArc(label, subsets.after(label));
    result.endState(subsets.final[result.size]);
    if (subsets.final.length > MAX_STATES || result.label.length > MAX_ARCS) throw new TooLarge();
  }
  return result;
}

/** A deterministic machine with the same strings of symbol pairs. It takes no weights. */
export function determinize(fst: Fst): Fst {
  return determinized(Flat.of(fst)).toFst();
}
