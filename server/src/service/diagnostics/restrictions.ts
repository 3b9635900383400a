import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Problem } from '../../engine/ot/model';
import { some } from '../wording';

/** The sentence that says which restrictions a hierarchy turns round, if any. */
export function brokenRestrictions(
  { strata, values }: Hierarchy,
  { restrictions, constraints }: Pick<Problem, 'restrictions' | 'constraints'>,
): string | undefined {
  const ranked = new Set(strata.flat());
  const broken = restrictions.filter(
    ([higher, lower]) => ranked.has(higher) && ranked.has(lower) && values[higher] < values[lower],
  );
  const pairs = broken.map(([higher, lower]) => `${constraints[lower]} above ${constraints[higher]}`);
  return pairs.length > 0 ? `This puts ${some(pairs)}, which restrict: rules out.` : undefined;
}
