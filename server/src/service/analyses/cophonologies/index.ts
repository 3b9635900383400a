import * as z from 'zod';
import { optimalAmong } from '../../../engine/cophonologies/optimal';
import { chanceOfSameClass, greedily, sizeOf, type WordClass } from '../../../engine/cophonologies/partition';
import { decisionTree, type DecisionTree } from '../../../engine/cophonologies/tree';
import { Effort } from '../../../engine/effort';
import { explains, score, winners } from '../../../engine/eval/evaluate';
import { groupBy } from '../../../engine/lists';
import type { Restriction } from '../../../engine/ot/model';
import { Refusal } from '../../../engine/refusal';
import { plural } from '../../../formats/text';
import type { Block } from '../../../protocol';
import { rare, type Analysis } from '../../contract/analysis';
import { givenSource, stemOf } from '../../study/sources';
import { actions, heading, table, text } from '../../views/blocks';
import { classFiles, classTable, scoreMatrix, treeBlocks, uShape, type Member } from '../../views/classes';
import { namedStrata, numeral, some } from '../../wording';
import { METHODS, type Found } from './methods';
import { predictClasses, switchesInText } from './uses';
import { option, CONSTRAINTS, SEED, effortOption } from '../../contract/options';
import { studyOf } from '../../study/load';
import { namesIn, hierarchyIn } from '../../study/ranking';

const options = z.object({
  method: option(
    z.enum(Object.keys(METHODS) as (keyof typeof METHODS)[]).default('optimal'),
    'Method',
    'how the classes are found',
  ),
  given: option(
    z.array(z.string()).optional(),
    'Given',
    'hierarchy files to partition the words among',
    'ot-hierarchy',
  ),
  predict: option(
    z.string().optional(),
    'New word',
    'a new word, such as /paL.naL.maL/, whose class to predict',
  ),
  text: option(
    z.string().optional(),
    'Running text',
    'a file of running text, in which to count the switches of class',
    'ot-data',
  ),
  constraints: CONSTRAINTS,
  seed: SEED,
  effort: effortOption(100),
});

export const cophonologies: Analysis<typeof options> = {
  id: 'cophonologies',
  summary: 'split a lexicon into classes that one hierarchy each explains',
  command: 'Find Co-phonologies',
  prominent: ['words'],
  kinds: ['words', 'tableaux'],
  shards: true,
  question: 'grammar',
  options,
  fields: ({ method }, { main }) => [
    { key: 'method', clears: ['given'] },
    ['random', 'per-word'].includes(method) ? 'seed' : 'effort',
    ...['predict', 'text'].map((key) => rare(key, main.format === 'ot-data')),
    { key: 'given', clears: ['method'] },
  ],
  async run(context, settings) {
    const { sources, visual } = context;
    if (settings.given && settings.method !== 'optimal')
      throw new Refusal(
        '--given finds the best partition among its hierarchies, so it takes no other --method.',
      );
    const given = (settings.given ?? []).map((path) => givenSource(sources, path));
    const selection = { constraints: settings.constraints, also: namesIn(given) };
    const study = studyOf(sources, selection);
    const { problem } = study;
    const names = problem.constraints;
    if (sizeOf(problem.data) === 0)
      throw new Refusal(
        `${sources.main.name}:1: There are no data with a frequency above 0 to put into classes.`,
      );
    const effort = new Effort(settings.effort * 1e6);

    const offered = given.map((source): WordClass => {
      const hierarchy = hierarchyIn(study, source);
      return {
        hierarchy,
        data: problem.data.filter(({ tableau, overt }) =>
          explains(score(winners(tableau.candidates, hierarchy), overt, hierarchy)),
        ),
      };
    });
    const found: Found =
      given.length > 0
        ? optimalAmong(offered, effort)
        : await METHODS[settings.method]({ context, study, selection, seed: settings.seed, effort });
    const { classes } = found;
    const sourceOf = ({ hierarchy }: WordClass): string | undefined =>
      given[offered.findIndex((each) => each.hierarchy === hierarchy)]?.name;
    const labelOf = (each: WordClass, k: number): string => sourceOf(each) ?? `class ${k + 1}`;

    const membersOf = (some: readonly WordClass[]): Member[] => {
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
    };
    const classesJson = (some: readonly WordClass[], theirs: readonly Member[]): object[] => {
      const byClass = groupBy(theirs, (member) => member.class);
      return some.map((each, k) => ({
        words: byClass.get(k)!.map(({ name }) => name),
        strata: namedStrata(each.hierarchy.strata, names),
        reading: each.hierarchy.reading,
        size: sizeOf(each.data),
        hierarchy: sourceOf(each),
      }));
    };
    const members = membersOf(classes);
    const unexplained = members.filter((member) => member.class === undefined).map(({ name }) => name);
    // Words that no ranking explains can be in no class. Those that only the given hierarchies miss count against them.
    const classed = sizeOf(classes.flatMap(({ data }) => data));
    const total = given.length > 0 ? sizeOf(problem.data) : classed;
    const p = chanceOfSameClass(classes, total);
    const bound = found.bound === undefined || classes.length === 0 ? null : found.bound / total ** 2;
    const greedy = given.length > 0 ? greedily(offered) : undefined;
    const tree = decisionTree(
      classes.map(({ hierarchy }) => hierarchy),
      names.length,
    );
    const prediction = predictClasses(study, members, classes.map(labelOf), settings.predict);
    const running = settings.text
      ? switchesInText(givenSource(sources, settings.text), members, p)
      : undefined;

    const verdict = (): Block => {
      const sizes = some(classes.map(({ data }) => numeral(sizeOf(data))));
      const all = sizeOf(problem.data);
      const rest = `, which leaves ${numeral(all - classed)} of ${numeral(all)} unexplained. Over ${total === all ? 'all' : 'the other'} ${numeral(total)},`;
      const summary = `${plural(classes.length, 'class', 'classes')}${classes.length > 0 ? `, of ${sizes}` : ''}${unexplained.length > 0 ? rest : '.'} P = ${p.toFixed(4)}.`;
      if (found.proved && given.length > 0 && unexplained.length > 0)
        return text(`${summary} None of these hierarchies explains the rest.`, 'warning');
      if (found.proved)
        return text(
          `${summary} No partition ${given.length > 0 ? 'among these hierarchies' : 'over total rankings'} does better.`,
          unexplained.length > 0 ? 'warning' : 'good',
        );
      return text(
        bound === null
          ? `${summary} This method does not promise the best partition.`
          : `${summary} It is not proved best: the search stopped at its limit, and P can be at most ${bound.toFixed(4)}.`,
        'warning',
      );
    };
    return {
      title: 'Co-phonologies',
      json: () => ({
        classes: classesJson(classes, members),
        unexplained,
        p,
        provedOptimal: found.proved,
        bound,
        tree: treeJson(tree, names),
        greedy: greedy && {
          classes: classesJson(greedy, membersOf(greedy)),
          p: chanceOfSameClass(greedy, total),
        },
        curve: found.acquisition?.accuracy,
        prediction: prediction?.json,
        text: running?.json,
      }),
      blocks: () => [
        verdict(),
        text('P is the chance that two successive words use one hierarchy.', 'quiet'),
        ...(greedy
          ? [
              text(
                `Taking the largest class first gives ${some(greedy.map(({ data }) => numeral(sizeOf(data))))}, with P = ${chanceOfSameClass(greedy, total).toFixed(4)}.`,
              ),
            ]
          : []),
        classTable(classes, members, labelOf, names),
        ...(study.document.kind === 'words' && classes.length > 0
          ? [
              actions({
                kind: 'files',
                title: 'Write the classes as files',
                files: classFiles(study.document, stemOf(sources.main.name), classes, members, names),
              }),
            ]
          : []),
        ...(unexplained.length > 0
          ? [
              heading(`Not explained (${unexplained.length.toLocaleString('en')})`),
              table(
                [],
                members
                  .filter((member) => member.class === undefined)
                  .map(({ name, entry }) => ({ line: entry.span.line, cells: [name] })),
              ),
            ]
          : []),
        ...(classes.length > 1 ? treeBlocks(tree, classes.map(labelOf), names) : []),
        ...(found.acquisition ? [uShape(found.acquisition)] : []),
        ...(prediction?.blocks ?? []),
        ...(running?.blocks ?? []),
        ...(visual ? scoreMatrix(given.length > 0 ? offered : classes, members, labelOf) : []),
      ],
    };
  },
};

function treeJson(tree: DecisionTree, names: readonly string[]): object {
  const pair = (restriction: Restriction): string[] => restriction.map((c) => names[c]);
  const shared = tree.shared.map(pair);
  return 'classes' in tree
    ? { shared, classes: tree.classes }
    : { shared, question: pair(tree.question), yes: treeJson(tree.yes, names), no: treeJson(tree.no, names) };
}
