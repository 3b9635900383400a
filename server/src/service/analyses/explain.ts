import * as z from 'zod';
import { Effort } from '../../engine/effort';
import { extremeOrders, type Order } from '../../engine/explain/orders';
import { reachability, type Reachability } from '../../engine/explain/reachable';
import { RULES, type Rule, type RuleName } from '../../engine/learners/rules';
import { Updater } from '../../engine/learners/vector';
import { sum } from '../../engine/lists';
import { conflictUnder } from '../../engine/ot/conflict';
import { restrictionRows, type Row } from '../../engine/ot/erc';
import { fromStrata } from '../../engine/ot/hierarchy';
import { rcd } from '../../engine/ot/rcd';
import { comparativeRows } from '../../engine/ot/rows';
import { Random } from '../../engine/random';
import { plural } from '../../formats/text';
import type { Action, Block } from '../../protocol';
import { effortOption, option, type Analysis } from '../analysis';
import { LEARNER_OPTIONS } from '../learners/learner';
import { actions, heading, ranking, text } from '../views/blocks';
import { blockShape, certificateBlocks, certificateJson } from '../views/certificate';
import { generalBound, guidesFor } from '../views/guides';
import { PathRecorder } from '../views/path';
import { explainConflict, lineOfRow, namedStrata, rowName, some } from '../wording';
import { prepare } from './learning';

export const RULE = option(
  z.enum(Object.keys(RULES) as RuleName[]).default('gla'),
  'Learner',
  'the online learner',
);

const options = z.object({ learner: RULE, effort: effortOption(10) });

export const explain: Analysis<typeof options> = {
  id: 'explain',
  summary: 'say in advance what an online learner can and cannot learn from a file',
  command: 'Explain an Online Learner',
  kinds: ['tableaux', 'words'],
  question: 'learning',
  options,
  fields: () => ['learner', 'effort'],
  async run({ sources, solver, visual }, { learner, effort }) {
    const learning = prepare(sources, learner, LEARNER_OPTIONS.parse({ order: 'cyclic' }));
    const { study } = learning;
    const { constraints: names, restrictions } = study.problem;
    const size = names.length;
    const rule: Rule = RULES[learner];
    const pairs = comparativeRows(study.problem);
    // A row with no L never causes an update.
    const rows = pairs.filter(({ l }) => l.length > 0);
    const all: Row[] = [...rows, ...restrictionRows(restrictions)];
    const { strata, blocks: shape, stuck } = rcd(all, size);
    const conflict = conflictUnder(
      restrictions,
      stuck.filter(({ datum }) => datum),
      size,
    );
    // The laws are proved for a learner that nothing else pushes.
    const lawful = restrictions.length === 0;

    const isGla = learner === 'gla' || (learner === 'gla-minimal' && rows.every(({ l }) => l.length === 1));
    const linear: Reachability | undefined =
      isGla && lawful && !conflict
        ? reachability(rows, size, await solver(), new Effort(5e6 * effort))
        : undefined;
    const trial = conflict || linear || (rule.converges && lawful) ? undefined : learning.run(1);
    const reachable = conflict ? false : linear ? linear.reachable : (trial?.converged ?? true) || null;

    const updater = new Updater(
      rule,
      rows,
      names.map(() => 0),
      restrictions,
    );
    const extremes =
      rule.converges && !conflict
        ? extremeOrders(rows, updater, new Random(1), new Effort(5e5 * effort))
        : undefined;
    const bound = lawful && !conflict ? generalBound(rule, rows, size) : undefined;
    const minimalDemotion = lawful && bound !== undefined && !rule.promotion;
    // Under demotion alone each stratum takes an update of its own, and no constraint falls below its stratum.
    const atLeast =
      rule.promotion || !lawful ? Math.min(1, extremes?.fewest.updates ?? 0) : strata.length - 1;
    const atMost = minimalDemotion ? sum(strata.map((stratum, depth) => depth * stratum.length)) : bound;
    const fewest =
      extremes && (extremes.complete || extremes.fewest.updates === atLeast) ? extremes.fewest.updates : null;
    const most =
      extremes && (extremes.complete || extremes.most.updates === atMost) ? extremes.most.updates : null;
    const numbers = ({ rows: fed }: Order): number[] => fed.map((row) => pairs.indexOf(rows[row]) + 1);
    const end = fromStrata(strata, size, 'any-order');

    const verdict = (): Block[] => {
      if (conflict)
        return [
          text(`No learner can converge, since no ranking fits: ${explainConflict(conflict, study)}.`, 'bad'),
        ];
      if (linear?.reachable === false) {
        const calibrated: Action = {
          kind: 'run',
          title: 'Watch it beside calibrated, which converges',
          analysis: 'learn',
          options: { learner, versus: 'calibrated' },
        };
        return [
          text(`${learner} can never converge on this file, although a ranking fits it.`, 'bad'),
          ...certificateBlocks(linear.cases, rows, study),
          actions(calibrated),
        ];
      }
      if (linear?.reachable) {
        const counts = rows.flatMap((row, i) =>
          linear.updates[i] > 0 ? [`${linear.updates[i]} on ${rowName(row, study)}`] : [],
        );
        const promise = rows.every(({ w }) => w.length === 1)
          ? 'Every row has one W, so it does converge.'
          : 'That does not promise that it converges.';
        return [
          text(
            `${learner} can reach values that fit${counts.length > 0 ? `, by these numbers of updates: ${some(counts)}` : ''}. ${promise}`,
            'good',
          ),
        ];
      }
      if (reachable)
        return [
          text(
            trial
              ? `${learner} can reach values that fit: it does when the rows come in the order of the file. Nothing is proved of other orders.`
              : `${learner} converges on this file, in whatever order the rows come.`,
            'good',
          ),
        ];
      return [
        text(
          `It is open whether ${learner} can converge here: ${linear ? 'the search stopped at its limit' : 'its steps depend on its current values, and one run did not converge'}.`,
          'warning',
        ),
      ];
    };
    const orders = (): Block[] => {
      if (!extremes) return [];
      const replay = (title: string, order: Order): Action => ({
        kind: 'run',
        title,
        analysis: 'feed',
        options: { learner, rows: numbers(order).join(' ') },
      });
      const low =
        fewest === null
          ? `between ${atLeast} and ${extremes.fewest.updates} (bounds: there were too many orders to search)`
          : String(fewest);
      const high =
        most === null
          ? `at least ${extremes.most.updates}${atMost === undefined ? '' : ` and at most ${atMost}`} (bounds: there were too many orders to search)`
          : String(most);
      const recorder = new PathRecorder();
      const { hierarchy } = learning.run(1, {
        order: numbers(extremes.most).map((row) => row - 1),
        maxData: extremes.most.rows.length,
        record: recorder.record,
      });
      return [
        heading('Updates, over every order of feeding'),
        text(
          `The fewest: ${low}. The most: ${high}.${bound === undefined ? '' : ` The general bound for ${plural(size, 'constraint')} is ${bound}.`}`,
        ),
        actions(
          replay('Replay the shortest order', extremes.fewest),
          replay('Replay the longest order', extremes.most),
        ),
        ...(visual && extremes.most.updates > 0
          ? [{ ...recorder.view(study, hierarchy), guides: lawful ? guidesFor(rule, rows, names) : [] }]
          : []),
      ];
    };
    return {
      title: `What ${learner} can learn`,
      json: () => ({
        learner,
        reachable,
        certificate: conflict
          ? { conflict: conflict.filter(({ datum }) => datum).map((row) => lineOfRow(row, study)! + 1) }
          : linear?.reachable === false
            ? certificateJson(linear.cases, rows, study)
            : null,
        fewestUpdates: fewest,
        mostUpdates: most,
        bounds: extremes
          ? {
              fewest: [fewest ?? atLeast, extremes.fewest.updates],
              most: [extremes.most.updates, most ?? atMost ?? null],
            }
          : null,
        orders: extremes ? { fewest: numbers(extremes.fewest), most: numbers(extremes.most) } : null,
        generalBound: bound ?? null,
        strata: conflict ? null : namedStrata(strata, names),
        endsAt: conflict ? null : Object.fromEntries(names.map((name, c) => [name, end.values[c]])),
      }),
      blocks: () => [
        ...verdict(),
        ...orders(),
        ...(conflict
          ? []
          : [
              heading('The shape of the tableau'),
              ...blockShape(shape, end, study),
              text('demote-minimal and cd always end at these values:'),
              ranking(end, names, true),
            ]),
      ],
    };
  },
};
