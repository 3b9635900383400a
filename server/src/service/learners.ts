import { z } from 'zod';
import { learnByEdcd } from '../engine/learners/edcd';
import { learnExactly } from '../engine/learners/exact';
import type { Outcome, Run } from '../engine/learners/learner';
import { learnOnline } from '../engine/learners/online';
import { learnByRcd } from '../engine/learners/rcd';
import { learnByRipCd, RANKED, REFINED, STRATIFIED, type RipVariant } from '../engine/learners/rip-cd';
import { bcdBias, lfcdBias } from '../engine/learners/restrictive';
import { promoting, RULES, type Rule, type RuleName } from '../engine/learners/rules';
import { learnStochastically, PARSERS } from '../engine/learners/stochastic';
import { hasHiddenStructure } from '../engine/ot/rows';
import type { Choice } from '../protocol';
import { CONSTRAINTS, effortOption, option, SEED, wholeNumber } from './analysis';
import type { Study } from './study';

/** The options that learners read. */
export const LEARNER_OPTIONS = z.object({
  from: option(z.string().optional(), 'Start from', 'a hierarchy file to start from', 'ot-hierarchy'),
  order: option(z.enum(['random', 'cyclic']).default('random'), 'Order', 'how the data are fed'),
  maxData: option(wholeNumber(0, 1e10).default(100_000), 'Data', 'the most data to feed'),
  seed: SEED,
  constraints: CONSTRAINTS,
  effort: effortOption(500),
  noise: option(
    z.coerce.number().min(0).max(1e6).default(2),
    'Noise',
    'the standard deviation of the evaluation noise',
  ),
  plasticity: option(z.coerce.number().positive().max(1e6).default(0.1), 'Plasticity', 'the size of a step'),
  finalPlasticity: option(
    z.coerce.number().positive().max(1e6).optional(),
    'Final plasticity',
    'the size of the last step, if steps are to shrink',
  ),
  rule: option(
    z.enum(Object.keys(RULES) as RuleName[]).default('gla'),
    'Rule',
    'the update rule of a learner with noise',
  ),
  promotion: option(
    z
      .string()
      .regex(/^\d*\.?\d+(\s*\*?\s*l\/w)?$/, 'is a number, or a number followed by l/w')
      .optional(),
    'Promotion',
    'what each W gains, in place of the rule’s own amount: a number such as 0.5, or a multiple of l/w such as “0.9 l/w”',
  ),
  parser: option(z.enum(PARSERS).default('rip'), 'Parser', 'how rip-gla parses what it hears'),
});

export type LearnerOptions = z.output<typeof LEARNER_OPTIONS>;

export interface Learner {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  /** `rows`: winner–loser pairs are enough. `candidates`: it needs each input's candidates. */
  readonly needs: 'rows' | 'candidates';
  /** Whether it takes data whose parse is hidden. */
  readonly parses?: boolean;
  /** Whether it learns weights, as opposed to a ranking. */
  readonly weighs?: boolean;
  /** Whether it must be told which constraints are faithfulness. */
  readonly biased?: boolean;
  /** The options that change its result. */
  readonly options: readonly (keyof LearnerOptions)[];
  learn(study: Pick<Study, 'problem' | 'faithfulness'>, run: Run, options: LearnerOptions): Outcome;
}

const FEEDING = ['from', 'order', 'seed', 'maxData'] as const;
const NOISE = ['noise', 'plasticity', 'finalPlasticity'] as const;

function ruleOf(id: RuleName, { promotion }: LearnerOptions): Rule {
  return promotion === undefined
    ? RULES[id]
    : promoting(RULES[id], parseFloat(promotion), promotion.endsWith('l/w'));
}

const online = (id: RuleName, title: string, summary: string): Learner => ({
  id,
  title,
  summary,
  needs: 'rows',
  options: 'promotion' in RULES[id] ? [...FEEDING, 'promotion'] : FEEDING,
  learn: ({ problem }, run, options) => learnOnline(problem, run, ruleOf(id, options)),
});

const ripCd = (id: string, title: string, summary: string, variant: RipVariant): Learner => ({
  id,
  title,
  summary,
  needs: 'candidates',
  parses: true,
  options: ['from', 'order', 'seed'],
  learn: ({ problem }, run) => learnByRipCd(problem, run, variant),
});

const stochastic: Learner['learn'] = ({ problem }, run, options) =>
  learnStochastically(problem, run, {
    ...options,
    rule: ruleOf(options.rule, options),
    finalPlasticity: options.finalPlasticity ?? options.plasticity,
  });

/** The one table of learners. The first that takes a file is its default. */
export const LEARNERS: readonly Learner[] = [
  {
    id: 'rcd',
    title: 'Recursive Constraint Demotion',
    summary: 'Finds a ranking whenever there is one, and a conflict otherwise.',
    needs: 'rows',
    options: [],
    learn: ({ problem }, run) => learnByRcd(problem, run),
  },
  {
    id: 'exact',
    title: 'Exact search',
    summary: 'Searches rankings and parses for a total ranking, or proves that there is none.',
    needs: 'rows',
    parses: true,
    options: ['effort'],
    learn: ({ problem }, run) => learnExactly(problem, run),
  },
  {
    id: 'bcd',
    title: 'Biased Constraint Demotion',
    summary: 'Ranks markedness as high as it can, and faithfulness only where that frees markedness.',
    needs: 'rows',
    biased: true,
    options: [],
    learn: ({ problem, faithfulness }, run) =>
      learnByRcd(problem, run, bcdBias(problem, new Set(faithfulness), run.effort)),
  },
  {
    id: 'lfcd',
    title: 'Low Faithfulness Constraint Demotion',
    summary: 'Ranks markedness as high as it can, and specific faithfulness before general.',
    needs: 'rows',
    biased: true,
    options: [],
    learn: ({ problem, faithfulness }, run) =>
      learnByRcd(problem, run, lfcdBias(problem, new Set(faithfulness))),
  },
  {
    id: 'edcd',
    title: 'Error-Driven Constraint Demotion',
    summary: 'Demotes against its own wrong outputs. A stratum sums its marks.',
    needs: 'candidates',
    options: FEEDING,
    learn: ({ problem }, run) => learnByEdcd(problem, run),
  },
  online('cd', 'Constraint Demotion', 'Drops each undominated L to just below the highest W.'),
  online('demote-minimal', 'Minimal gradual demotion', 'Lowers each undominated L by 1.'),
  online('demote-maximal', 'Maximal gradual demotion', 'Lowers every L by 1.'),
  online('gla', 'Gradual Learning Algorithm', 'Lowers every L and raises every W by 1. It can run for ever.'),
  online(
    'gla-minimal',
    'Minimal GLA',
    'Lowers each undominated L and raises every W by 1. It can run for ever.',
  ),
  online(
    'calibrated',
    'Calibrated promotion',
    'Lowers the l undominated L’s by 1 and raises the w W’s by l/(w+1).',
  ),
  online(
    'cautious',
    'Cautious promotion',
    'Lowers the l undominated L’s by 1 and raises the w W’s by l/w. It can be very slow.',
  ),
  online(
    'calibrated-jump',
    'Calibrated promotion, repeated',
    'Repeats the calibrated update on a row until the row fits.',
  ),
  ripCd(
    'rip-cd',
    'Interpretive parsing with demotion',
    'Parses each word as best it can, then demotes. A stratum sums its marks.',
    STRATIFIED,
  ),
  ripCd(
    'rip-cd-ranked',
    'Interpretive parsing, total ranking',
    'The same, on a ranking that is always total.',
    RANKED,
  ),
  ripCd(
    'rip-cd-refined',
    'Interpretive parsing, random refinements',
    'The same, with each tie broken afresh at random.',
    REFINED,
  ),
  {
    id: 'rip-gla',
    title: 'Interpretive parsing with the GLA',
    summary: 'Parses and learns with noisy ranking values, as Praat does.',
    needs: 'candidates',
    parses: true,
    options: [...FEEDING, ...NOISE, 'rule', 'parser'],
    learn: stochastic,
  },
];

/** Why a learner cannot take a study; nothing if it can. */
export function objection(learner: Learner, { problem }: Pick<Study, 'problem'>): string | undefined {
  if (learner.needs === 'candidates' && problem.tableaux.some(({ comparative }) => comparative)) {
    return `${learner.id} needs each input’s candidates, and a comparative tableau has only W’s and L’s. Use cd or rcd.`;
  }
  if (!learner.parses && problem.data.some(hasHiddenStructure)) {
    return `${learner.id} needs to know each winner’s structure, and here some is hidden. Use exact, or one of the rip- learners.`;
  }
  return undefined;
}

export function learnersFor(study: Study): Learner[] {
  return LEARNERS.filter((learner) => !objection(learner, study));
}

export function learnerChoices(study: Study): Choice[] {
  return learnersFor(study).map(({ id, title, summary }) => ({
    label: id,
    description: title,
    detail: summary,
    options: { learner: id },
  }));
}
