import * as z from 'zod';
import type { Outcome, Run } from '../../engine/learners/learner';
import { promoting, RULES, type Rule, type RuleName } from '../../engine/learners/rules';
import { PARSERS, type Noise } from '../../engine/learners/stochastic';
import type { Solver } from '../../engine/math/linear';
import { readPromotion } from '../../formats/notation/promotion';
import type { Block } from '../../protocol';
import type { Sources } from '../study/sources';
import type { Study } from '../study/study';
import { option, wholeNumber, SEED, CONSTRAINTS, effortOption } from '../contract/options';
import type { Forecast } from '../../engine/weighted/forecast';

const positive = (): z.ZodCoercedNumber => z.coerce.number().positive().max(1e6);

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
  plasticity: option(
    positive().optional(),
    'Plasticity',
    'the size of a step (default: 0.1; for stochastic-ot and noisy-hg, from 1 down to 0.001)',
  ),
  finalPlasticity: option(
    positive().optional(),
    'Final plasticity',
    'the size of the last step, if steps are to shrink',
  ),
  rule: option(
    z.enum(Object.keys(RULES) as RuleName[]).optional(),
    'Rule',
    'the update rule of a learner with noise (default: gla for rankings, the perceptron for weights)',
  ),
  promotion: option(
    z.string().refine(readPromotion, 'is an amount such as 0.5, 1/3, l/w, 0.9 l/w or l/(w+1)').optional(),
    'Promotion',
    'what each W gains, in place of the rule’s own amount: as in 0.5, 1/3, "0.9 l/w" or "l/(w+1)"',
  ),
  parser: option(z.enum(PARSERS).default('rip'), 'Parser', 'how rip-gla parses what it hears'),
  sigma: option(
    z.coerce.number().min(1e-6).max(1e9).optional(),
    'σ',
    'a Gaussian prior: a penalty of (w − μ)² / (2σ²) per weight',
  ),
  mu: option(z.coerce.number().min(-1e6).max(1e6).optional(), 'μ', 'the mean of that prior (default: 0)'),
  prior: option(
    z.string().optional(),
    'Prior file',
    'a file with a prior for each constraint: name, μ, spread',
    'ot-peer',
  ),
  priorConvention: option(
    z.enum(['maxent.ot', 'grammar-tool', 'variance']).optional(),
    'Its convention',
    'what the spread s means: (w−μ)²/(2s²), (w−μ)²/s, or (w−μ)²/(2s)',
  ),
  negative: option(z.boolean().default(false), 'Negative weights', 'let maxent give weights below zero'),
  without: option(
    z.string().optional(),
    'Test without',
    'constraints to leave out in a likelihood-ratio test',
  ),
  folds: option(
    wholeNumber(2, 1000).optional(),
    'Folds',
    'cross-validate on this many folds of the tableaux',
  ),
  restarts: option(
    wholeNumber(1, 10_000).default(20),
    'Starts',
    'the most starts for maxent where structure is hidden',
  ),
});

export type LearnerOptions = z.output<typeof LEARNER_OPTIONS>;

/** An outcome, with what its learner has to add to the JSON and to the page. */
export type Learned = Outcome & {
  /** Stands in for the usual sentence on convergence. */
  readonly verdict?: Block;
  /** The share that it predicts for each form. */
  forecasts?(): readonly Forecast[];
  json?(): object;
  blocks?(visual: boolean): Block[];
};

export type OptionKey = keyof LearnerOptions;

/** What a learner is given. Of the options, it gets only those that it declares. */
export interface LearnerInput<K extends OptionKey = OptionKey> {
  readonly study: Study;
  readonly sources: Sources;
  readonly options: Pick<LearnerOptions, K>;
  readonly solve?: Solver;
}

export interface Learner<K extends OptionKey = OptionKey> {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  /** `rows`: winner–loser pairs are enough. `candidates`: it needs each input's candidates. */
  readonly needs: 'rows' | 'candidates';
  /** Whether it takes data whose parse is hidden. */
  readonly parses?: boolean;
  /** Whether it learns weights, and so takes a tableau as its rows even where it has a grammar. */
  readonly weighs?: boolean;
  /** Whether it must be told which constraints are faithfulness. */
  readonly biased?: boolean;
  /** Whether it must be given all the contenders, since even those that it never picks affect its result. */
  readonly needsEveryRow?: boolean;
  /** Whether it needs the solver of linear programmes. */
  readonly solves?: boolean;
  /** The options that can change its result. */
  readonly options: readonly K[];
  /** Those of its options that have no effect, given the values of the others. */
  idle?(given: LearnerOptions): readonly OptionKey[];
  /** Its own defaults, which may depend on the options that were given. */
  defaults?(given: LearnerOptions): Partial<LearnerOptions>;
  learn(lesson: LearnerInput<NoInfer<K>>, run: Run): Learned;
}

/** Makes it a type error for a learner to read an option that it does not declare. */
export function learner<const K extends OptionKey>(definition: Learner<K>): Learner {
  return definition;
}

/** The options that have an effect on a learner, given these values. `effort` also limits the contenders that are listed for it. */
export function optionsOf(learner: Learner, given: LearnerOptions): OptionKey[] {
  const idle = learner.idle?.(given) ?? [];
  const own = learner.options.filter((key) => !idle.includes(key));
  return learner.needsEveryRow ? [...own, 'effort'] : own;
}

export const FEEDING = ['from', 'order', 'seed', 'maxData'] as const;
export const STEPS = ['plasticity', 'finalPlasticity'] as const;
export const NOISE = ['noise', ...STEPS, 'rule', 'promotion'] as const;

export function promotes(id: RuleName | undefined): boolean {
  return id !== undefined && 'promotion' in RULES[id];
}

export function ruleOf(id: RuleName, { promotion }: Pick<LearnerOptions, 'promotion'>): Rule {
  return promotion === undefined ? RULES[id] : promoting(RULES[id], readPromotion(promotion)!);
}

/** A learner's name, which says so if its promotion is not its own. */
export const withPromotion = (name: string, promotion: string | undefined): string =>
  promotion === undefined ? name : `${name} with promotion ${promotion}`;

const STEADY_STEP = 0.1;

export const steadySteps: Learner['defaults'] = ({ plasticity = STEADY_STEP }) => ({ plasticity });

/** Large steps get near the frequencies quickly, and small ones are needed to stay there. */
export const shrinkingSteps: Learner['defaults'] = ({ plasticity, finalPlasticity = 0.001 }) =>
  plasticity === undefined ? { plasticity: 1, finalPlasticity } : {};

export function noiseOf({
  noise = 0,
  plasticity = STEADY_STEP,
  finalPlasticity = plasticity,
}: Partial<Pick<LearnerOptions, 'noise' | (typeof STEPS)[number]>>): Noise {
  return { noise, plasticity, finalPlasticity };
}

export const RULE = option(
  z.enum(Object.keys(RULES) as RuleName[]).default('gla'),
  'Learner',
  'the online learner',
);
