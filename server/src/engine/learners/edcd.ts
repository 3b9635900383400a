import { bestBySums } from '../eval/evaluate';
import { cached } from '../lists';
import { fits, pairOf } from '../ot/erc';
import { fromValues } from '../ot/hierarchy';
import { sameViolations, type Candidate, type Problem } from '../ot/model';

import { winnerOf } from '../ot/rows';
import { demote, restrict } from './demotion';
import { allFit, endingWith, feeder, PROGRESS_INTERVAL, type Outcome, type Run } from './learner';

/** Error-Driven Constraint Demotion (Tesar and Smolensky 1998): the loser is one of the learner's own outputs. */
export function learnByEdcd(problem: Problem, run: Run): Outcome {
  const { data: all, restrictions } = problem;
  const targets = all.map(winnerOf);
  const start = [...(run.start ?? problem.constraints.map(() => 0))];
  restrict(start, restrictions);
  let hierarchy = fromValues(start, 'sum');

  // A datum is evaluated once for each hierarchy, however often it is fed.
  const known = new Map<number, readonly Candidate[]>();
  const errorsOn = (d: number): readonly Candidate[] =>
    cached(known, d, () =>
      bestBySums(all[d].tableau.candidates, hierarchy.strata)
        .profiles()
        .filter(({ violations }) => !sameViolations(violations, targets[d].violations)),
    );
  const fitsAll = allFit(all.length, (d) => errorsOn(d).length === 0);

  const next = feeder(
    all.map(({ frequency }) => frequency),
    run,
  );
  let updates = 0;
  let data = 0;
  let converged = fitsAll();
  while (!converged && data < run.maxData) {
    const d = next();
    if (++data % PROGRESS_INTERVAL === 0) run.progress?.(data / run.maxData);
    if (errorsOn(d).length === 0) continue;
    const row = pairOf(all[d], targets[d], run.random.pick(errorsOn(d)));
    const before = hierarchy.values;
    const moves = row.w.length > 0 && !fits(row, before);
    if (moves) {
      hierarchy = fromValues(demote(before, row, restrictions), 'sum');
      updates++;
      known.clear();
      converged = fitsAll();
    }
    run.record?.({ kind: moves ? 'update' : 'stuck', updates, data, row, before, after: hierarchy.values });
  }
  return { ...endingWith(all.filter((_, d) => errorsOn(d).length > 0)), updates, data, hierarchy };
}
