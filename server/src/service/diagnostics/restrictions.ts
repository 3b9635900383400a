import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Problem } from '../../engine/ot/model';
import { outranks } from '../../engine/ot/partial-order';
import { some } from '../wording';

/** The sentence that says which restrictions a hierarchy turns round, if any. */
export function brokenRestrictions(
  hierarchy: Hierarchy,
  { restrictions, constraints }: Pick<Problem, 'restrictions' | 'constraints'>,
): string | undefined {
  const ranked = new Set(hierarchy.strata.flat());
  const broken = restrictions.filter(
    ([higher, lower]) => ranked.has(higher) && ranked.has(lower) && outranks(hierarchy, lower, higher),
  );
  const pairs = broken.map(([higher, lower]) => `${constraints[lower]} above ${constraints[higher]}`);
  return pairs.length > 0 ? `This puts ${some(pairs)}, which restrict: rules out.` : undefined;
}
