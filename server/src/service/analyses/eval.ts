import { z } from 'zod';
import {
  countWinners,
  explains,
  score,
  shortestWinners,
  winners,
  type Score,
} from '../../engine/eval/evaluate';
import { cached, range } from '../../engine/lists';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import { Refusal } from '../../engine/refusal';
import { plural } from '../../formats/text';
import { CONSTRAINTS, option, Question, wholeNumber, type Analysis } from '../analysis';
import { claimOf } from '../checks/claim';
import { leaningOnSums } from '../predictions';
import { givenSource, type Sources } from '../sources';
import { hierarchyIn, namesIn, studyOf, type Entry, type Study } from '../study';
import { ranking, skippedWords, text } from '../views/blocks';
import { winnersView, type Prediction } from '../views/winners';
import { approximate } from './approximate';
import { BOUND, DEFAULT_BOUND, HIERARCHY, PRECISION } from './compile';
import { countForJson, READING_NOTES, some } from '../wording';

const options = z.object({
  hierarchy: HIERARCHY,
  evaluator: option(
    z.enum(['exact', 'matching', 'counting']).default('exact'),
    'Evaluator',
    'exact evaluation, or one of the approximations by a single transducer',
  ),
  precision: PRECISION,
  bound: BOUND,
  constraints: CONSTRAINTS,
  maxWinners: option(
    wholeNumber(0, 1_000_000).default(1000),
    'Winners',
    'the most winners to list for an input',
  ),
});

export const evaluate: Analysis<typeof options> = {
  id: 'eval',
  summary: 'find the winners under a hierarchy, and score the data',
  command: 'Show Winners',
  prominent: ['words'],
  kinds: ['tableaux', 'words'],
  options,
  run({ sources, visual, progress }, settings) {
    const { study, hierarchy } = studyWithHierarchy(sources, settings);
    const { entries, problem } = study;
    if (problem.tableaux.some(({ comparative }) => comparative))
      throw new Refusal(`${sources.main.name}: A comparative tableau has no candidates to evaluate.`);
    const { evaluator, precision = 0, bound = DEFAULT_BOUND } = settings;
    const approximation =
      evaluator === 'exact' ? undefined : approximate(study, hierarchy, { evaluator, precision, bound });
    const known = new Map<object, Prediction>();
    const groupsOf = new Map<object, Prediction['winners']>();
    const predict = ({ tableau, data }: Entry): Prediction =>
      cached(known, data[0] ?? tableau, () => {
        const groups = cached(
          groupsOf,
          tableau,
          () => approximation?.winnersOf(tableau) ?? winners(tableau.candidates, hierarchy),
        );
        progress(groupsOf.size / problem.tableaux.length);
        const scores = data.map(({ overt }) => score(groups, overt, hierarchy));
        return { winners: groups, score: data.length > 0 ? (Math.min(...scores) as Score) : undefined };
      });
    const listed = new Map<object, object>();
    const listWinners = (groups: Prediction['winners']): object =>
      cached(listed, groups, () => {
        const count = countWinners(groups);
        const shortest = shortestWinners(groups, settings.maxWinners);
        return {
          winnerCount: countForJson(count),
          winners: shortest,
          truncated: count === 'infinite' || count > shortest.length,
        };
      });

    const ignored = range(problem.constraints.length)
      .filter((c) => !hierarchy.strata.flat().includes(c))
      .map((c) => problem.constraints[c]);
    const warnings = [approximation?.warning(), leaningOnSums(problem.tableaux, hierarchy)].filter(
      (warning) => warning !== undefined,
    );
    const skipped = skippedWords(study);
    return {
      title: 'Winners',
      controls: [
        'hierarchy',
        ...(study.grammar ? ['evaluator'] : []),
        ...{ exact: [], matching: ['precision', 'bound'], counting: ['bound'] }[evaluator],
      ],
      json: () => ({
        reading: hierarchy.reading,
        ignored,
        results: entries.map((entry) => ({
          input: entry.text,
          line: entry.span.line + 1,
          score: predict(entry).score,
          ...listWinners(predict(entry).winners),
        })),
        evaluator,
        warnings,
        ...skipped.json,
      }),
      blocks() {
        const scores = entries.flatMap((entry) => predict(entry).score ?? []);
        const explained = scores.filter(explains).length;
        const noun = study.document.kind === 'words' ? ['word', 'words'] : ['tableau', 'tableaux'];
        return [
          ...skipped.blocks,
          ...(scores.length > 0
            ? [
                text(
                  `The hierarchy explains ${explained.toLocaleString('en')} of ${plural(scores.length, noun[0], noun[1])}.`,
                  explained === scores.length ? 'good' : 'warning',
                ),
              ]
            : []),
          ranking(hierarchy, problem.constraints, hierarchy.reading === 'weights'),
          text(
            `${READING_NOTES[hierarchy.reading]}${ignored.length > 0 ? ` It leaves out ${some(ignored)}.` : ''}`,
            'quiet',
          ),
          ...warnings.map((warning) => text(warning, 'warning')),
          winnersView(study, hierarchy, predict, visual),
        ];
      },
    };
  },
};

/** The study, and the hierarchy that the option or else the file names. */
export function studyWithHierarchy(
  sources: Sources,
  { hierarchy: path, constraints }: { hierarchy?: string; constraints?: string },
): { study: Study; hierarchy: Hierarchy } {
  const source = path ? givenSource(sources, path) : sources.linked.hierarchy;
  if (source && 'error' in source) throw new Refusal(`${source.name}: ${source.error}`);
  const study = studyOf(sources, { constraints, also: source ? namesIn([source]) : [] });
  const hierarchy = source
    ? hierarchyIn(study, source)
    : study.document.kind === 'tableaux'
      ? claimOf(study.document)
      : undefined;
  if (hierarchy) return { study, hierarchy };
  const line = study.document.kind === 'words' ? 'hierarchy: my.hierarchy' : 'ranking: A >> B';
  const actions = [{ kind: 'run', title: 'Learn a ranking', analysis: 'learn', options: {} }] as const;
  throw new Question(
    `${sources.main.name}: Winners need a hierarchy. Learn one, add a line such as “${line}”, or name a hierarchy file.`,
    { controls: ['hierarchy'], actions },
  );
}
