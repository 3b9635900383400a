import * as z from 'zod';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { Refusal } from '../../engine/refusal';
import type { Block } from '../../protocol';
import { option, wholeNumber, type Analysis, type Result } from '../analysis';
import { weightsThatFit } from '../checks/weights';
import { LEARNERS, learnersFor } from '../learners';
import { LEARNER_OPTIONS } from '../learners/learner';
import { stemOf } from '../sources';
import { heading } from '../views/blocks';
import { outcomeBlocks } from '../views/outcome';
import { PathRecorder } from '../views/path';
import { some } from '../wording';
import { repeatRuns } from './learn-runs';
import { outcomeJson, prepare, settingsNote, unusedFlags } from './learning';

const ids = LEARNERS.map(({ id }) => id);

const options = z.object({
  learner: option(
    z.enum(ids).optional(),
    'Learner',
    'the learner (default: rcd, or exact where structure is hidden)',
  ),
  versus: option(z.enum(ids).optional(), 'Beside', 'a second learner to show beside the first'),
  ...LEARNER_OPTIONS.shape,
  runs: option(wholeNumber(1, 1_000_000).optional(), 'Runs', 'repeat the run with this many seeds'),
});

export const learn: Analysis<typeof options> = {
  id: 'learn',
  summary: 'learn a grammar from the marked winners',
  command: 'Learn a Ranking',
  prominent: ['tableaux', 'words'],
  kinds: ['tableaux', 'words'],
  shards: true,
  options,
  async run(context, { learner, versus, runs, ...settings }) {
    const { sources, visual, progress } = context;
    const first = prepare(sources, learner, settings);
    const all = versus && !runs ? [first, prepare(sources, versus, settings, first.study)] : [first];
    const unused = unusedFlags(
      all.map((each) => each.learner),
      settings,
    );
    // The panel keeps the options of the last learner, and shows only those that this one reads.
    if (unused.length > 0 && !visual)
      throw new Refusal(`${some(all.map((each) => each.learner.id))} cannot use ${some(unused, 'or')}.`);
    if (runs && first.learner.solves)
      throw new Refusal(
        `${first.learner.id} gives the same result every time, so there is nothing to repeat.`,
      );
    const solve = all.some((each) => each.learner.solves) ? await context.solver() : undefined;
    const choices = (visual ? learnersFor(first.study) : []).map(({ id }) => ({ value: id, label: id }));
    const used = [...new Set(all.flatMap((each) => each.learner.options))].filter(
      (key) =>
        (key !== 'priorConvention' || settings.prior) &&
        (key !== 'restarts' || first.study.problem.data.some(hasHiddenStructure)),
    );
    const controls: Result['controls'] = [
      { key: 'learner', value: first.learner.id, choices },
      { key: 'versus', choices: [{ value: '', label: 'none' }, ...choices] },
      ...used,
      ...(used.includes('seed') ? ['runs'] : []),
    ];
    if (runs) return { ...(await repeatRuns(context, first, runs)), controls };

    const attempts = all.map((learning, i) => {
      const recorder = visual ? new PathRecorder() : undefined;
      const outcome = learning.run(
        settings.seed,
        {
          record: recorder?.record,
          progress: (fraction) => progress((i + fraction) / all.length),
        },
        solve,
      );
      return { learning, recorder, outcome };
    });
    const isStuck = attempts.some(
      ({ outcome }) => outcome.conflict && outcome.hierarchy.reading !== 'weights',
    );
    const weightsFit = isStuck && weightsThatFit(first.study, await context.solver()) !== undefined;
    const results = attempts.map(({ learning, recorder, outcome }) => {
      const blocks = (): Block[] => [
        ...outcomeBlocks(outcome, learning, stemOf(sources.main.name), weightsFit),
        ...(outcome.blocks?.(visual) ?? []),
        ...(recorder && !recorder.isEmpty ? [recorder.view(learning.study, outcome.hierarchy)] : []),
        settingsNote(learning),
      ];
      return {
        json: () => outcomeJson(outcome, learning, settings.seed),
        blocks,
        title: learning.learner.title,
      };
    });
    return {
      title: results.map(({ title }) => title).join(' and '),
      controls,
      json: () => ({
        ...results[0].json(),
        ...(results[1] && { versus: results[1].json() }),
      }),
      blocks: () => [
        ...(results.length === 1
          ? results[0].blocks()
          : [
              {
                kind: 'columns',
                columns: results.map(({ title, blocks }) => [heading(title), ...blocks()]),
              } as const,
            ]),
      ],
    };
  },
};
