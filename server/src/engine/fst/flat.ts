import { arc, EPSILON, type Arc, type Fst } from './machine';

/** The label of an arc that neither reads nor writes. */
export const SILENT_LABEL = 0;

/** Gives each pair of symbols a number. */
export class Labels {
  readonly inputs = [EPSILON];
  readonly outputs = [EPSILON];
  private readonly numbers = new Map([[EPSILON, new Map([[EPSILON, SILENT_LABEL]])]]);

  of({ input, output }: Arc): number {
    let byOutput = this.numbers.get(input);
    if (!byOutput) this.numbers.set(input, (byOutput = new Map<string, number>()));
    let label = byOutput.get(output);
    if (label === undefined) {
      byOutput.set(output, (label = this.inputs.push(input) - 1));
      this.outputs.push(output);
    }
    return label;
  }
}

/**
 * A machine without weights, as arrays of numbers: the arcs of state s are those from `first[s]` up to `first[s + 1]`.
 * The large machines that arise within an operation take this form, since it leaves little garbage to collect.
 */
export class Flat {
  readonly first = [0];
  readonly final: boolean[] = [];
  readonly label: number[] = [];
  readonly target: number[] = [];

  constructor(readonly labels: Labels) {}

  static of({ arcs, final }: Fst, labels = new Labels()): Flat {
    const flat = new Flat(labels);
    for (let state = 0; state < arcs.length; state++) {
      for (const each of arcs[state]) {
        if (each.weight) throw new Error('A flat machine has no room for weights.');
        flat.addArc(labels.of(each), each.to);
      }
      flat.endState(final[state]);
    }
    return flat;
  }

  /** The number of states that are complete, and so the number of the one that arcs are added to. */
  get size(): number {
    return this.final.length;
  }

  addArc(label: number, target: number): void {
    this.label.push(label);
    this.target.push(target);
  }

  endState(final: boolean): void {
    this.final.push(final);
    this.first.push(this.label.length);
  }

  toFst(): Fst {
    const { first, label, target, final } = this;
    const { inputs, outputs } = this.labels;
    const arcs = final.map((_, state) => {
      const from = new Array<Arc>(first[state + 1] - first[state]);
      for (let i = 0, a = first[state]; i < from.length; i++, a++)
        from[i] = arc(inputs[label[a]], outputs[label[a]], target[a]);
      return from;
    });
    return { arcs, final };
  }
}

/** Numbers from 0, each in the list of one key. A list is followed through `next`, and ends with −1. */
export class Buckets {
  /** The keys that have a list, in the order of their first use. */
  readonly keys: number[] = [];
  readonly next: number[];
  private readonly heads: number[];

  constructor(keyCount: number, itemCount: number) {
    this.heads = new Array<number>(keyCount).fill(-1);
    this.next = new Array<number>(itemCount).fill(-1);
  }

  add(key: number, item: number): void {
    if ((this.next[item] = this.heads[key]) < 0) this.keys.push(key);
    this.heads[key] = item;
  }

  head(key: number): number {
    return this.heads[key];
  }

  clear(): void {
    while (this.keys.length > 0) this.heads[this.keys.pop()!] = -1;
  }
}

/** A machine's arcs, numbered as they are added, in lists by the state that they lead to. */
export class Incoming extends Buckets {
  /** By arc: the state that it leaves. */
  readonly source: number[] = [];

  addArc(from: number, to: number): void {
    this.add(to, this.source.push(from) - 1);
  }

  /** The states from which a final one can be reached: as a list, and as a flag for each state. */
  leadingTo(final: readonly boolean[]): { states: number[]; isLive: boolean[] } {
    const isLive = [...final];
    const states: number[] = [];
    for (let state = 0; state < final.length; state++) if (final[state]) states.push(state);
    for (const state of states) {
      for (let a = this.head(state); a >= 0; a = this.next[a]) {
        if (!isLive[this.source[a]]) states.push(this.source[a]);
        isLive[this.source[a]] = true;
      }
    }
    return { states, isLive };
  }
}
