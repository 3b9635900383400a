import * as z from 'zod';
import { Refusal } from '../../../engine/refusal';
import { rare, type Analysis } from '../../contract/analysis';
import { effortOption, SEED } from '../../contract/options';
import { problemSet } from '../../study/paradigms/problem-set';
import { unneeded } from '../../study/paradigms/unused';
import { documentOf, refuseErrors, stemOf } from '../../study/sources';
import { proposing, ranking } from '../../../engine/paradigms/methods';
import { solutionJson, solutionList } from './output';
import { solutionBlocks } from './show';
import { solutionOf } from './solution';

const options = z.object({ effort: effortOption(40), seed: SEED });

export const solveAnalysis: Analysis<typeof options> = {
  id: 'solve',
  summary: 'find underlying forms, constraints and a ranking for a table of paradigms',
  command: 'Solve the Paradigms',
  prominent: ['paradigms'],
  kinds: ['paradigms'],
  writes: { endings: { 'word list': ['otdata'] } },
  question: 'grammar',
  options,
  fields: () => ['effort', rare('seed')],
  run({ sources, progress }, settings) {
    const { main } = sources;
    const file = documentOf(main);
    if (file.kind !== 'paradigms')
      throw new Refusal(
        `${main.name}: The solver finds underlying forms by comparing the forms of each stem, so it needs a .paradigm file: a stem a row, and an inflection a column.`,
      );
    const set = problemSet(file, sources);
    refuseErrors(main, [...file.findings, ...set.findings]);
    if (set.paradigms.forms.length === 0)
      throw new Refusal(`${main.name}:1: This file has no forms yet. The first row is the header.`);
    const solution = set.constraints
      ? solutionOf(set, () => ranking(set.paradigms, set.constraints!), settings, progress)
      : solutionOf(set, () => proposing(set.paradigms, set.stock()), settings, progress);
    return {
      title: 'Analysis',
      leftOut: set.constraints ? [] : unneeded(set.tried, solution.checked.phonology.names, set.setup),
      output: (destination) => solutionList(solution, destination),
      json: () => solutionJson(solution),
      blocks: () => solutionBlocks(solution, stemOf(main.name)),
    };
  },
};
