import { chanceOfSameClass, totalFrequency, type WordClass } from '../../../engine/cophonologies/partition';
import { type DecisionTree } from '../../../engine/cophonologies/tree';
import { groupBy, compact } from '../../../engine/lists';
import { plural } from '../../../formats/text';
import type { Block } from '../../../protocol';
import { actions, heading, table, text } from '../../views/blocks';
import { classTable, treeBlocks, uShape, type Member } from '../../views/classes';
import { classFiles } from './files';
import { namedStrata, numeral, some, namesAt } from '../../wording';
import { classMembers, type Classification } from './partition';

const unexplainedIn = ({ members }: Classification): Member[] =>
  members.filter((member) => member.class === undefined);

export function partitionJson(found: Classification): object {
  const { study, classes, members, p, mostP, greedy, total, tree, sourceOf } = found;
  const names = study.problem.constraints;
  const classesJson = (some: readonly WordClass[], theirs: readonly Member[]): object[] => {
    const byClass = groupBy(theirs, (member) => member.class);
    return some.map((each, k) => ({
      words: byClass.get(k)!.map(({ name }) => name),
      strata: namedStrata(each.hierarchy.strata, names),
      reading: each.hierarchy.reading,
      size: totalFrequency(each.data),
      hierarchy: sourceOf(each),
    }));
  };
  return {
    classes: classesJson(classes, members),
    unexplained: unexplainedIn(found).map(({ name }) => name),
    p,
    provedOptimal: found.proved,
    bound: mostP,
    tree: treeJson(tree, names),
    greedy: greedy && {
      classes: classesJson(greedy, classMembers(greedy, study)),
      p: chanceOfSameClass(greedy, total),
    },
    curve: found.acquisition?.accuracy,
  };
}

const sizesOf = (classes: readonly WordClass[]): string =>
  some(classes.map(({ data }) => numeral(totalFrequency(data))));

function verdict(found: Classification): Block {
  const { study, classes, offered, classed, total, p, mostP } = found;
  const unexplained = unexplainedIn(found);
  const all = totalFrequency(study.problem.data);
  const rest = `, which leaves ${numeral(all - classed)} of ${numeral(all)} unexplained. Over ${total === all ? 'all' : 'the other'} ${numeral(total)},`;
  const summary = `${plural(classes.length, 'class', 'classes')}${classes.length > 0 ? `, of ${sizesOf(classes)}` : ''}${unexplained.length > 0 ? rest : '.'} P = ${p.toFixed(4)}.`;
  if (found.proved && offered.length > 0 && unexplained.length > 0)
    return text(`${summary} None of these hierarchies explains the rest.`, 'warning');
  if (found.proved)
    return text(
      `${summary} No partition ${offered.length > 0 ? 'among these hierarchies' : 'over total rankings'} does better.`,
      unexplained.length > 0 ? 'warning' : 'good',
    );
  return text(
    mostP === null
      ? `${summary} This method does not promise the best partition.`
      : `${summary} It is not proved best: the search stopped at its limit, and P can be at most ${mostP.toFixed(4)}.`,
    'warning',
  );
}

/** @param stem starts the names of the files that the classes can be written as. */
export function partitionBlocks(found: Classification, stem: string): Block[] {
  const { study, classes, members, greedy, total, tree, labelOf } = found;
  const names = study.problem.constraints;
  const unexplained = unexplainedIn(found).map(({ name, entry }) => ({
    line: entry.span.line,
    cells: [name],
  }));
  return compact([
    verdict(found),
    text('P is the chance that two successive words use one hierarchy.', 'quiet'),
    greedy &&
      text(
        `Taking the largest class first gives ${sizesOf(greedy)}, with P = ${chanceOfSameClass(greedy, total).toFixed(4)}.`,
      ),
    classTable(classes, members, labelOf, names),
    study.document.kind === 'words' &&
      classes.length > 0 &&
      actions({
        kind: 'files',
        title: 'Write the classes as files',
        files: classFiles(study.document, stem, classes, members, names),
      }),
    ...(unexplained.length > 0
      ? [heading(`Not explained (${unexplained.length.toLocaleString('en')})`), table([], unexplained)]
      : []),
    ...(classes.length > 1 ? treeBlocks(tree, classes.map(labelOf), names) : []),
    found.acquisition && uShape(found.acquisition),
  ]);
}

function treeJson(tree: DecisionTree, names: readonly string[]): object {
  const shared = namedStrata(tree.shared, names);
  if ('classes' in tree) return { shared, classes: tree.classes };
  const [yes, no] = [treeJson(tree.yes, names), treeJson(tree.no, names)];
  return { shared, question: namesAt(tree.question, names), yes, no };
}
