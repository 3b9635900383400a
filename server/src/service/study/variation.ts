import { groupBy } from '../../engine/lists';
import { sameViolations, type Datum } from '../../engine/ot/model';
import type { Entry, Study } from './study';

/** Whether the winners differ so that no ranking picks them all. */
export function varies({ data }: Pick<Entry, 'data'>): boolean {
  if (data.length < 2) return false;
  const [first, ...rest] = data.map(({ acceptable }) => acceptable.rivals());
  return !first.some(({ violations }) =>
    rest.every((parses) => parses.some((parse) => sameViolations(parse.violations, violations))),
  );
}

/** The data of the inputs whose winners vary. In a word list, each variant has a line of its own. */
export function varyingData({ problem }: Pick<Study, 'problem'>): Set<Datum> {
  return new Set(
    [...groupBy(problem.data, ({ tableau }) => tableau).values()].filter((data) => varies({ data })).flat(),
  );
}
