import { fits, type Pair } from '../ot/erc';
import type { Problem } from '../ot/model';
import { comparativeRows } from '../ot/rows';
import { feeder, PROGRESS_INTERVAL, type Outcome, type Run } from './learner';
import type { Rule } from './rules';
import { Updater } from './vector';

/** Feeds comparative rows one at a time, and stops as soon as the values fit them all. */
export function learnOnline(
  problem: Problem,
  run: Run,
  rule: Rule,
  rows: readonly Pair[] = comparativeRows(problem),
): Outcome {
  const updater = new Updater(
    rule,
    rows,
    run.start ?? problem.constraints.map(() => 0),
    problem.restrictions,
  );
  const vector = updater.initial();
  const next = feeder(
    rows.map(({ datum }) => datum.frequency),
    run,
  );

  // The search for a row that does not fit resumes at the last one found, which mostly still does not.
  let witness = 0;
  const fitsAll = (): boolean => {
    for (let tried = 0; tried < rows.length; tried++, witness = (witness + 1) % rows.length) {
      if (!fits(rows[witness], vector)) return false;
    }
    return true;
  };

  let updates = 0;
  let data = 0;
  let converged = fitsAll();
  while (!converged && data < run.maxData) {
    const row = rows[next()];
    if (++data % PROGRESS_INTERVAL === 0) run.progress?.(data / run.maxData);
    if (fits(row, vector)) continue;
    do {
      const before = run.record && updater.numbers(vector);
      updater.update(vector, row);
      updates++;
      if (before) run.record({ kind: 'update', updates, data, row, before, after: updater.numbers(vector) });
    } while (rule.repeats && row.w.length > 0 && !fits(row, vector));
    converged = fitsAll();
  }
  const unexplained = new Set(rows.filter((row) => !fits(row, vector)).map(({ datum }) => datum));
  return { converged, updates, data, hierarchy: updater.hierarchy(vector), unexplained: [...unexplained] };
}
