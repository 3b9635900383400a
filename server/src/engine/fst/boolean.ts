import { compose } from './compose';
import { determinized, Subsets } from './determinize';
import { Flat } from './flat';
import { MAX_ARCS, MAX_STATES, TooLarge, type Fst } from './machine';
import { merged } from './minimize';
import { project, union } from './regular';
import { isEmpty } from './trim';

/**
 * The minimal acceptor of the strings of one acceptor that another does not accept. The latter is determinized only
 * along those strings.
 */
export function subtract(kept: Fst, dropped: Fst): Fst {
  const { size, first, label, target, final, labels } = determinized(Flat.of(kept));
  const filter = new Subsets(Flat.of(dropped, labels));
  const steps = new Map<number, number>();
  const numbers = new Map([[0, 0]]);
  const result = new Flat(labels);
  // A map's iterator also reaches the pairs that are added on the way.
  for (const pair of numbers.keys()) {
    const state = pair % size;
    const subset = (pair - state) / size;
    let isOpen = false;
    for (let a = first[state]; a < first[state + 1]; a++) {
      const step = subset * labels.inputs.length + label[a];
      let next = steps.get(step);
      if (next === undefined) {
        if (!isOpen) filter.open(subset);
        isOpen = true;
        steps.set(step, (next = filter.after(label[a])));
      }
      const to = next * size + target[a];
      if (!numbers.has(to)) numbers.set(to, numbers.size);
      result.addArc(label[a], numbers.get(to)!);
    }
    result.endState(final[state] && !filter.final[subset]);
    if (numbers.size > MAX_STATES || result.label.length > MAX_ARCS) throw new TooLarge();
  }
  return merged(result);
}

/** `first` where it takes the input, and `second` elsewhere (Kaplan 1987). */
export function priorityUnion(first: Fst, second: Fst): Fst {
  return union(first, compose(subtract(project(second, 'input'), project(first, 'input')), second));
}

/** Composition that lets an input's outputs through untouched if the filter would leave it none (Karttunen 1998). */
export function lenientCompose(source: Fst, filter: Fst): Fst {
  return priorityUnion(compose(source, filter), source);
}

export function sameStrings(a: Fst, b: Fst): boolean {
  return isEmpty(subtract(a, b)) && isEmpty(subtract(b, a));
}
