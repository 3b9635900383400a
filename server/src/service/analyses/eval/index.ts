import * as z from 'zod';
import {
  countWinners,
  explains,
  score,
  shortestWinners,
  winners,
  type Score,
} from '../../../engine/eval/evaluate';
import { cached, groupBy, range } from '../../../engine/lists';
import { Refusal } from '../../../engine/refusal';
import { diverges, forecastMaxEnt, type Forecast } from '../../../engine/weighted/forecast';
import { plural } from '../../../formats/text';
import { Question, rare, type Analysis } from '../../contract/analysis';
import { brokenRestrictions } from '../../diagnostics/restrictions';
import { leaningOnSums } from '../../diagnostics/predictions';
import { type Sources } from '../../study/sources';
import { type Entry, type Study } from '../../study/study';
import { actions, heading, LEARN, ranking, text, WINNERS } from '../../views/blocks';
import { fitBlocks, forecastJson } from '../../views/fit';
import { sliders, weightBlocks } from '../../views/weights';
import { winnersView, type Prediction } from '../../views/winners';
import { countForJson, READING_NOTES, some } from '../../wording';
import { approximate } from './approximate';
import type { Block } from '../../../protocol';
import { hasHiddenStructure } from '../../../engine/ot/rows';
import { DEFAULT_BOUND } from '../../../engine/compile/choose';
import { lazily } from '../../contract/lazy';
import {
  HIERARCHY,
  option,
  PRECISION,
  BOUND,
  CONSTRAINTS,
  wholeNumber,
  hierarchyField,
} from '../../contract/options';
import { studyAndHierarchy } from '../../study/load';
import { onlyRows } from '../../views/rows';

const MOST_KEPT = 20;

const options = z.object({
  hierarchy: HIERARCHY,
  weights: option(z.string().optional(), 'Weights', 'weights to evaluate with, as in "Onset = 2, Max = 1.5"'),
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
  question: 'predictions',
  options,
  fields(settings, sources) {
    const { document, grammar, problem } = studyAndHierarchy(sources, {
      ...settings,
      weights: undefined,
    }).study;
    const basis = JSON.stringify([
      problem.constraints,
      document.settings.weights?.value.text,
      sources.linked.hierarchy,
    ]);
    return [
      { ...hierarchyField(sources), clears: ['weights'] },
      { ...rare('weights'), basis, clears: ['hierarchy'] },
      rare('evaluator', grammar !== undefined),
      ...{
        exact: [],
        matching: [
          'precision',
          rare(
            'bound',
            grammar?.constraints.some(({ edge }) => edge),
          ),
        ],
        counting: ['bound'],
      }[settings.evaluator],
      rare('maxWinners'),
    ];
  },
  run({ sources, visual, progress }, settings) {
    const { study, hierarchy } = studyAndHierarchy(sources, settings);
    if (!hierarchy) throw noHierarchy(sources, study);
    const { entries, problem } = study;
    if (problem.tableaux.some(({ comparative }) => comparative))
      throw new Refusal(`${sources.main.name}: A comparative tableau has no candidates to evaluate.`);
    const { evaluator, precision = 0, bound = DEFAULT_BOUND } = settings;
    const approximation =
      evaluator === 'exact' ? undefined : approximate(study, hierarchy, { evaluator, precision, bound });
    const known = new Map<object, Prediction>();
    const groupsOf = new Map<object, Prediction['winners']>();
    const uses = groupBy(entries, ({ tableau }) => tableau);
    let done = 0;
    const predict = ({ tableau, data }: Entry): Prediction =>
      cached(known, data[0] ?? tableau, () => {
        const groups = cached(groupsOf, tableau, () => {
          progress(++done / problem.tableaux.length);
          return approximation?.winnersOf(tableau) ?? winners(tableau.candidates, hierarchy);
        });
        const scores = data.map(({ overt }) => score(groups, overt, hierarchy));
        return { winners: groups, score: data.length > 0 ? (Math.min(...scores) as Score) : undefined };
      });
    const listed = new WeakMap<object, object>();
    const listWinners = (groups: Prediction['winners']): object => {
      if (listed.has(groups)) return listed.get(groups)!;
      const count = countWinners(groups);
      const shortest = shortestWinners(groups, settings.maxWinners);
      const json = {
        winnerCount: countForJson(count),
        winners: shortest,
        truncated: count === 'infinite' || count > shortest.length,
      };
      // Many words of a lexicon share an input. Long lists are made anew, so that they are never all held at once.
      if (shortest.length <= MOST_KEPT) listed.set(groups, json);
      return json;
    };

    const resultOf = (entry: Entry): object => {
      const { tableau, data, text: input, span } = entry;
      const prediction = predict(entry);
      // What no later word can use is let go, so that memory does not grow with the list.
      if (uses.get(tableau)!.at(-1) === entry) {
        known.delete(data[0] ?? tableau);
        groupsOf.delete(tableau);
      }
      return { input, line: span.line + 1, score: prediction.score, ...listWinners(prediction.winners) };
    };

    const ignored = range(problem.constraints.length)
      .filter((c) => !hierarchy.strata.flat().includes(c))
      .map((c) => problem.constraints[c]);
    const isWeighted = hierarchy.reading === 'weights';
    const endless = isWeighted
      ? problem.tableaux.filter((tableau) => diverges(tableau, hierarchy.values))
      : [];
    const foreseeable = problem.data.filter(({ tableau }) => !endless.includes(tableau));
    const forecasts = (): Forecast[] =>
      forecastMaxEnt({ ...problem, data: foreseeable }, hierarchy.values, false);
    const warnings = [
      endless.length > 0
        ? `Under these weights, ever more insertion adds up to an infinite sum for ${some(endless.map(({ input }) => input))}, so no candidate there has a probability. The winners stand.`
        : undefined,
      brokenRestrictions(hierarchy, problem),
      approximation?.warning(),
      leaningOnSums(problem.tableaux, hierarchy),
    ].filter((warning) => warning !== undefined);
    return {
      title: 'Winners',
      json: () => ({
        reading: hierarchy.reading,
        ignored,
        results: lazily(entries, resultOf),
        evaluator,
        warnings,
        predictions: isWeighted ? forecastJson(forecasts()) : undefined,
      }),
      blocks() {
        const overriding = visual ? overrideBlocks(study, settings) : [];
        if (hierarchy.reading === 'weights' && study.document.kind === 'tableaux')
          return [...overriding, ...onlyRows(study), ...weightBlocks(study, hierarchy, visual)];
        const scores = entries.flatMap((entry) => predict(entry).score ?? []);
        const explained = scores.filter(explains).length;
        const noun = study.document.kind === 'words' ? ['word', 'words'] : ['tableau', 'tableaux'];
        return [
          ...overriding,
          ...(scores.length > 0
            ? [
                text(
                  `The hierarchy explains ${explained.toLocaleString('en')} of ${plural(scores.length, noun[0], noun[1])}.`,
                  explained === scores.length ? 'good' : 'warning',
                ),
              ]
            : []),
          hierarchy.reading === 'weights' && visual
            ? sliders(hierarchy, study)
            : ranking(hierarchy, problem.constraints, hierarchy.reading === 'weights'),
          text(
            `${READING_NOTES[hierarchy.reading]}${ignored.length > 0 ? ` It leaves out ${some(ignored)}.` : ''}`,
            'quiet',
          ),
          ...warnings.map((warning) => text(warning, 'warning')),
          ...(visual && scores.length > 0 ? [nextStep(study, explained === scores.length)] : []),
          winnersView(study, hierarchy, predict, visual),
          ...(isWeighted && foreseeable.length > 0
            ? [heading('As a MaxEnt grammar'), ...fitBlocks(forecasts(), study, visual)]
            : []),
        ];
      },
    };
  },
};

function nextStep({ problem }: Study, explainsAll: boolean): Block {
  if (!explainsAll) return actions(LEARN);
  return problem.data.some(hasHiddenStructure)
    ? actions()
    : actions({ kind: 'run', title: 'Show the ranking arguments', analysis: 'arguments', options: {} });
}

/** Says that the grammar shown is not the file's, and offers to make it so. */
function overrideBlocks({ document }: Study, { hierarchy, weights }: z.output<typeof options>): Block[] {
  if (hierarchy && document.kind === 'words')
    return [
      actions({
        kind: 'setting',
        title: 'Name this hierarchy in the file',
        key: 'hierarchy',
        value: hierarchy,
        next: WINNERS,
      }),
    ];
  return weights ? [text('These weights are set here, and are not yet in the file.', 'quiet')] : [];
}

function noHierarchy({ main }: Sources, { document }: Study): Question {
  const line = document.kind === 'words' ? 'hierarchy: my.hierarchy' : 'ranking: A >> B';
  return new Question(
    `${main.name}: Winners need a hierarchy. Learn one, add a line such as “${line}”, or name a file in --hierarchy.`,
    [LEARN],
  );
}
