/** Free variation: an input with several winners. */
import { groupBy } from '../lists';
import { sameViolations, type Datum, type Problem, type Tableau } from './model';

export const byTableau = (data: readonly Datum[]): Map<Tableau, Datum[]> =>
  groupBy(data, ({ tableau }) => tableau);

/** Whether the winners of one input differ in their marks, so that no ranking picks them all. */
export function varies({ data }: Pick<Problem, 'data'>): boolean {
  if (data.length < 2) return false;
  const [first, ...rest] = data.map(({ acceptable }) => acceptable.rivals());
  return !first.some(({ violations }) =>
    rest.every((parses) => parses.some((parse) => sameViolations(parse.violations, violations))),
  );
}

/** The data of the inputs whose winners vary. */
export function varyingData({ data }: Problem): Set<Datum> {
  return new Set([...byTableau(data).values()].filter((own) => varies({ data: own })).flat());
}

/** The part of a problem that one ranking could explain. */
export function withoutVariation(problem: Problem): Problem {
  const varying = varyingData(problem);
  return { ...problem, data: problem.data.filter((datum) => !varying.has(datum)) };
}
