import { fits } from '../ot/erc';
import type { Problem } from '../ot/model';
import { comparativeRows } from '../ot/rows';
import { allFit, endingWith, feeder, type Outcome, type Run, startingValues } from './learner';
import type { Rule } from './rules';
import { Updater } from './vector';

/** A row that a restriction contradicts never fits, however often its update is repeated. */
const MAX_REPEATS = 1000;

/** Feeds comparative rows one at a time, and stops as soon as the values fit them all. */
export function learnOnline(problem: Problem, run: Run, rule: Rule): Outcome {
  const rows = comparativeRows(problem, run.rivalsOf);
  const updater = new Updater(rule, rows, startingValues(run, problem), problem.restrictions);
  const vector = updater.initial();
  const next = feeder(rows, run);
  const fitsAll = allFit(rows, (row) => fits(row, vector));

  let updates = 0;
  let data = 0;
  let converged = fitsAll();
  while (!converged && data < run.maxData) {
    const row = next();
    data++;
    if (fits(row, vector)) continue;
    let repeats = 0;
    do {
      const before = run.record && updater.numbers(vector);
      updater.update(vector, row);
      updates++;
      if (before) run.record({ kind: 'update', updates, data, row, before, after: updater.numbers(vector) });
    } while (rule.repeats && row.w.length > 0 && !fits(row, vector) && ++repeats < MAX_REPEATS);
    converged = fitsAll();
  }
  const misfits = [...rows.keys()].filter((row) => !fits(rows[row], vector));
  const unexplained = new Set(misfits.map((row) => rows[row].datum));
  return { ...endingWith([...unexplained], misfits), updates, data, hierarchy: updater.hierarchy(vector) };
}
