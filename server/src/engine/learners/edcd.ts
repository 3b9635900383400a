import { bestBySums } from '../eval/evaluate';
import { cached } from '../lists';
import { fits, pairOf, type Pair } from '../ot/erc';
import { fromValues } from '../ot/hierarchy';
import { sameViolations, type Candidate, type Problem, type Datum } from '../ot/model';

import { winnerOf } from '../ot/rows';
import { demote, restrict } from './demotion';
import { allFit, endingWith, feeder, type Outcome, type Run, startingValues } from './learner';

type Target = Pick<Pair, 'datum' | 'winner'>;

/** Error-Driven Constraint Demotion (Tesar and Smolensky 1998): the loser is one of the learner's own outputs. */
export function learnByEdcd(problem: Problem, run: Run): Outcome {
  const { restrictions } = problem;
  const targets = problem.data.map((datum): Target => ({ datum, winner: winnerOf(datum) }));
  const start = [...startingValues(run, problem)];
  restrict(start, restrictions);
  let hierarchy = fromValues(start, 'sum');

  // A datum is evaluated once for each hierarchy, however often it is fed.
  const known = new Map<Datum, readonly Candidate[]>();
  const errorsOn = ({ datum, winner }: Target): readonly Candidate[] =>
    cached(known, datum, () =>
      bestBySums(datum.tableau.candidates, hierarchy.strata)
        .profiles()
        .filter(({ violations }) => !sameViolations(violations, winner.violations)),
    );
  const fitsAll = allFit(targets, (target) => errorsOn(target).length === 0);

  const next = feeder(targets, run);
  let updates = 0;
  let data = 0;
  let converged = fitsAll();
  while (!converged && data < run.maxData) {
    const target = next();
    data++;
    if (errorsOn(target).length === 0) continue;
    const row = pairOf(target.datum, target.winner, run.random.pick(errorsOn(target)));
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
  const unexplained = targets.filter((target) => errorsOn(target).length > 0).map(({ datum }) => datum);
  return { ...endingWith(unexplained), updates, data, hierarchy };
}
