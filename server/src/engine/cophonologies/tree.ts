import { minBy, range } from '../lists';
import type { Hierarchy } from '../ot/hierarchy';
import type { Restriction } from '../ot/model';

/** `shared` holds what all hierarchies below have in common and no node above has said (Bíró 2002, §5.3). */
export type DecisionTree = { readonly shared: readonly Restriction[] } & (
  | { readonly classes: readonly number[] }
  | { readonly question: Restriction; readonly yes: DecisionTree; readonly no: DecisionTree }
);

/** Each node asks the restriction that splits its hierarchies most evenly, which keeps the tree shallow. */
export function decisionTree(hierarchies: readonly Hierarchy[], size: number): DecisionTree {
  const fromTop = range(size).sort(
    (a, b) => (hierarchies[0]?.values[b] ?? 0) - (hierarchies[0]?.values[a] ?? 0),
  );
  const pairs = fromTop.flatMap((a) => fromTop.flatMap((b): Restriction[] => (a === b ? [] : [[a, b]])));
  const holds = (k: number, [a, b]: Restriction): boolean =>
    hierarchies[k].values[a] > hierarchies[k].values[b];
  const grow = (classes: number[], open: readonly Restriction[]): DecisionTree => {
    const everywhere = (pair: Restriction): boolean => classes.every((k) => holds(k, pair));
    const isImplied = ([a, b]: Restriction): boolean =>
      range(size).some((c) => everywhere([a, c]) && everywhere([c, b]));
    const shared = open.filter((pair) => everywhere(pair) && !isImplied(pair));
    const dividing = open.filter((pair) => !everywhere(pair) && classes.some((k) => holds(k, pair)));
    const imbalance = (pair: Restriction): number =>
      Math.abs(2 * classes.filter((k) => holds(k, pair)).length - classes.length);
    const question = minBy(dividing, (pair) => imbalance(pair) - Number(holds(classes[0], pair)) / 2);
    if (!question) return { shared, classes };
    const rest = dividing.filter((pair) => pair !== question);
    const yes = classes.filter((k) => holds(k, question));
    const no = classes.filter((k) => !holds(k, question));
    return { shared, question, yes: grow(yes, rest), no: grow(no, rest) };
  };
  return hierarchies.length > 0 ? grow(range(hierarchies.length), pairs) : { shared: [], classes: [] };
}
