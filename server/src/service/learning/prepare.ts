import { onPart, share, upTo } from '../../engine/effort';
import { isExplained } from '../../engine/eval/evaluate';
import { QUICK_LISTING } from '../../engine/grammar/contenders';
import { fixOrderOfTies, type Outcome, type Run } from '../../engine/learners/learner';
import { Random } from '../../engine/math/random';
import type { Datum, Problem } from '../../engine/ot/model';
import { Refusal, unlessRefused } from '../../engine/refusal';
import type { Block, PathView } from '../../protocol';
import { PathRecorder } from '../views/path';
import { faithfulnessField, requireFaithfulness } from './faithfulness';
import type { RivalsOf } from './fed-rows';
import type { Solver } from '../../engine/math/linear';
import { LEARNERS, objection, seenBy } from './learners';
import { LEARNER_OPTIONS, optionsOf, type Learned, type Learner, type LearnerOptions } from './learner';
import { listAhead } from '../study/contenders';
import { givenSource, type Sources } from '../study/sources';
import { type Study } from '../study/study';
import { LEARN, text } from '../views/blocks';
import { namedStrata, byConstraint, namesAt } from '../wording';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { Question, type FieldSpec } from '../contract/analysis';
import { fromErrors } from '../../engine/learners/from-errors';
import { studyOf } from '../study/load';
import { namesIn, givenHierarchy } from '../study/ranking';
import { lineOfRow } from '../views/rows';
import { tiesIn } from './ties';

/** A learner, set up on a file. */
export interface Learning {
  readonly study: Study;
  readonly learner: Learner;
  /** Just the options that this learner takes. */
  readonly options: Partial<LearnerOptions>;
  run(seed: number, overrides?: Partial<Run>, solve?: Solver): Learned;
}

export function studyToLearn(sources: Sources, { constraints, from }: LearnerOptions): Study {
  const study = studyOf(sources, { constraints, also: from ? namesIn([givenSource(sources, from)]) : [] });
  if (study.problem.data.length === 0)
    throw new Refusal(
      `${sources.main.name}:1: There is nothing to learn from: ${study.entries.some(({ data }) => data.length > 0) ? 'every frequency is 0' : 'no winner is marked'}.`,
    );
  if (study.problem.constraints.length === 0)
    throw new Refusal(`${sources.main.name}:1: There are no constraints to rank.`);
  return study;
}

/** The learner of this name, or else the first that takes the study. */
export function learnerFor(id: string | undefined, study: Study): Learner {
  return LEARNERS.find((each) => each.id === id) ?? LEARNERS.find((each) => !objection(each, study))!;
}

/** The controls of some learners: what any of them takes. */
export function learnerFields(
  learners: readonly Learner[],
  given: LearnerOptions,
  study: Study,
): FieldSpec[] {
  const isHidden = study.parsed ? !study.rows : study.problem.data.some(hasHiddenStructure);
  return learners.flatMap((learner) => [
    ...optionsOf(learner, given).map((key) => ({
      key,
      rare: (key === 'restarts' && !isHidden) || !learner.options.includes(key),
      placeholder: learners.length === 1 ? learner.defaults?.(given)[key]?.toString() : undefined,
    })),
    ...(learner.biased ? [faithfulnessField(study)] : []),
  ]);
}

/** After so many runs on one file, it pays to list its contenders. */
const FEW_RUNS = 5;

/** The part of a learner's effort that the listing of one input's contenders may take. */
const LISTING = 1 / 5;

/** A run finds the same errors among an input's contenders as by a search, and sooner. The listing stops at an input that has too many. */
function listContenders({ data }: Problem): void {
  const list = ({ tableau }: Datum): unknown =>
    onPart(Infinity, QUICK_LISTING, () => tableau.candidates.contenders());
  unlessRefused(() => share(1 / 2, () => data.forEach(list)));
}

export function prepare(
  sources: Sources,
  id: string | undefined,
  given: LearnerOptions,
  whole = studyToLearn(sources, given),
): Learning {
  const learner = learnerFor(id, whole);
  const study = seenBy(learner, whole);
  const reason = objection(learner, study);
  if (reason) throw new Question(`${sources.main.name}: ${reason}`, [LEARN]);
  if (learner.biased) requireFaithfulness(study, sources.main);

  const all = { ...given, ...learner.defaults?.(given) };
  const keys = optionsOf(learner, given).filter((key) => learner.options.includes(key));
  const options = Object.fromEntries(keys.map((key) => [key, all[key]]));
  const { from, order, maxData, effort } = LEARNER_OPTIONS.parse(options);
  const start = from ? givenHierarchy(study, sources, from).values : undefined;
  if (learner.options.includes('seed')) fixOrderOfTies(study.problem.data);
  let runs = 0;
  return {
    study,
    learner,
    options,
    run(seed, overrides, solve) {
      const newRun = (): Run => ({ random: new Random(seed), start, order, maxData, ...overrides });
      const learn = (run: Run): Learned =>
        learner.learn({ study, sources, options: options as LearnerOptions, solve }, run);
      const takesRows =
        learner.needs === 'rows' && !learner.parses && !learner.needsEveryRow && !overrides?.rivalsOf;
      if (learner.needsEveryRow && runs++ === 0)
        listAhead(
          study.problem.data,
          'Raise --effort, or take a learner that needs no such list.',
          LISTING * given.effort * 1e6,
        );
      if (takesRows && ++runs === FEW_RUNS) listContenders(study.problem);
      return upTo(effort * 1e6, () =>
        takesRows ? fromErrors(study.problem, newRun, learn) : learn(newRun()),
      );
    },
  };
}

/** Feeds an online learner just these rows, which are numbered from 1. */
export function fedInOrder(
  learning: Learning,
  rows: readonly number[],
  rivalsOf: RivalsOf,
): { outcome: Learned; path: () => PathView } {
  const recorder = new PathRecorder();
  const order = rows.map((row) => row - 1);
  const outcome = learning.run(1, { order, rivalsOf, maxData: rows.length, record: recorder.record });
  return { outcome, path: () => recorder.view(learning.study, outcome.hierarchy) };
}

export function settingsNote({ learner, options }: Learning): Block {
  const settings = learner.options
    .filter((key) => options[key] !== undefined)
    .map((key) => `${key.replace(/[A-Z]/g, ' $&').toLowerCase()} ${String(options[key])}`);
  return text(
    settings.length > 0
      ? `Settings: ${[learner.id, ...settings].join(', ')}.`
      : `Learner: ${learner.id}, which has no settings and needs no seed.`,
    'quiet',
  );
}

/** Whether the result picks the winners only because a stratum sums its marks. */
export function onlyBySums({ converged, hierarchy }: Outcome, { problem }: Study): boolean {
  return (
    converged &&
    hierarchy.reading === 'sum' &&
    !problem.data.every((datum) => isExplained(datum, { ...hierarchy, reading: 'any-order' }))
  );
}

export interface OutcomeJson extends Record<string, unknown> {
  readonly converged: boolean;
  readonly updates: number;
  readonly data: number;
  readonly seed: number;
  readonly predictions?: readonly { readonly observed: number; readonly predicted: number }[];
}

export function outcomeJson(
  outcome: Learned,
  { study, learner, options }: Learning,
  seed: number,
): OutcomeJson {
  const { converged, updates, data, hierarchy, failure } = outcome;
  const names = study.problem.constraints;
  const lines =
    failure?.kind === 'conflict'
      ? failure.rows.filter(({ datum }) => datum).map((row) => lineOfRow(row, study)!)
      : failure?.kind === 'hidden conflict' && failure.data.map((datum) => study.spanOf(datum)!.line);
  const ties = tiesIn(outcome, study).map(({ datum }) => study.spanOf(datum)!.line + 1);
  const undecided = failure?.kind === 'hidden conflict' ? !failure.minimal : failure?.kind === 'undecided';
  return {
    learner: learner.id,
    converged,
    updates,
    data,
    strata: namedStrata(hierarchy.strata, names),
    reading: hierarchy.reading,
    values: byConstraint(hierarchy.values, names),
    ...(lines && { conflict: lines.map((line) => line + 1) }),
    ...(undecided && { undecided }),
    ...(ties.length > 0 && { ties }),
    ...(outcome.drifting && { drifting: namesAt(outcome.drifting, names) }),
    ...outcome.json?.(),
    ...(learner.biased && { faithfulness: namesAt(study.faithfulness!, names) }),
    ...(onlyBySums(outcome, study) && { onlyBySums: true }),
    seed,
    settings: Object.fromEntries(
      learner.options.filter((key) => key !== 'seed').map((key) => [key, options[key]]),
    ),
  };
}
