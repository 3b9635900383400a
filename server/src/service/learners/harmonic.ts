import { learnWeights, marginsOf } from '../../engine/learners/hg';
import { learnByPerceptron } from '../../engine/learners/perceptron';
import { gangEffect } from '../checks/weights';
import { text } from '../views/blocks';
import { FEEDING, noiseOf, type Learner } from './learner';

const MOST_GANGS = 3;

export const hg: Learner = {
  id: 'hg',
  title: 'Harmonic Grammar',
  summary: 'Finds the least weights that pick every winner, or rows that no weights satisfy.',
  needs: 'candidates',
  solves: true,
  options: [],
  learn({ study, solve }) {
    const outcome = learnWeights(study.problem, solve!);
    if (!outcome.converged) return outcome;
    const gangs = (): string[] =>
      marginsOf(study.problem).flatMap((pair) => gangEffect(pair, outcome.hierarchy.values, study) ?? []);
    return {
      ...outcome,
      verdict: text(
        'These weights pick every winner by a margin of at least 1, and no smaller sum of weights does.',
        'good',
      ),
      blocks: () =>
        gangs()
          .slice(0, MOST_GANGS)
          .map((gang) => text(`A gang effect: ${gang}.`)),
    };
  },
};

export const hgOnline: Learner = {
  id: 'hg-online',
  title: 'The perceptron',
  summary: 'Moves each weight by the difference in marks, until every winner is strictly best.',
  needs: 'candidates',
  parses: true,
  options: [...FEEDING, 'plasticity'],
  learn: ({ study, options }, run) =>
    learnByPerceptron(study.problem, run, { ...noiseOf(options), noisy: false }),
};
