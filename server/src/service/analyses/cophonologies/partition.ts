import {
  chanceOfSameClass,
  greedily,
  totalFrequency,
  type WordClass,
} from '../../../engine/cophonologies/partition';
import { decisionTree, type DecisionTree } from '../../../engine/cophonologies/tree';
import { type Member } from '../../views/classes';
import { type Found } from './methods';
import type { Study } from '../../study/study';

/** The classes that were found, with the file's words sorted into them. */
export interface Classification extends Found {
  readonly study: Study;
  /** The class of each hierarchy that was given, before any is chosen. Empty where none was. */
  readonly offered: readonly WordClass[];
  readonly members: readonly Member[];
  /** The frequency that is in some class, and the frequency that P is taken over. */
  readonly classed: number;
  readonly total: number;
  readonly p: number;
  readonly mostP: number | null;
  readonly greedy?: readonly WordClass[];
  readonly tree: DecisionTree;
  readonly sourceOf: (each: WordClass) => string | undefined;
  readonly labelOf: (each: WordClass, k: number) => string;
}

export function classificationOf(
  found: Found,
  study: Study,
  offered: readonly WordClass[],
  files: readonly { readonly name: string }[],
): Classification {
  const { classes } = found;
  const { data, constraints } = study.problem;
  const sourceOf = ({ hierarchy }: WordClass): string | undefined =>
    files[offered.findIndex((each) => each.hierarchy === hierarchy)]?.name;
  // Words that no ranking explains can be in no class. Those that only the given hierarchies miss count against them.
  const classed = totalFrequency(classes.flatMap((each) => each.data));
  const hierarchies = classes.map(({ hierarchy }) => hierarchy);
  const total = offered.length > 0 ? totalFrequency(data) : classed;
  return {
    ...found,
    study,
    offered,
    classed,
    total,
    sourceOf,
    members: classMembers(classes, study),
    p: chanceOfSameClass(classes, total),
    mostP: found.bound === undefined || classes.length === 0 ? null : found.bound / total ** 2,
    greedy: offered.length > 0 ? greedily(offered) : undefined,
    tree: decisionTree(hierarchies, constraints.length),
    labelOf: (each, k) => sourceOf(each) ?? `class ${k + 1}`,
  };
}

export function classMembers(some: readonly WordClass[], study: Study): Member[] {
  const classOf = new Map(some.flatMap(({ data }, k) => data.map((datum) => [datum, k] as const)));
  return study.entries.flatMap((entry) =>
    entry.data
      .filter(({ frequency }) => frequency > 0)
      .map((datum) => ({
        entry,
        datum,
        name: entry.word ? entry.text : study.nameOf(datum),
        class: classOf.get(datum),
      })),
  );
}
