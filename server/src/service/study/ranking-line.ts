import { range } from '../../engine/lists';
import { type Hierarchy, fromStrata } from '../../engine/ot/hierarchy';
import type { Sheet } from '../../formats/sheet/sheet';

/** The `ranking:` line with its bottom stratum of omitted constraints, unless the line has a fault. */
export function claimOf({ ranking, constraints, settings, findings }: Sheet): Hierarchy | undefined {
  if (!ranking || findings.some(({ span }) => span.line === settings.ranking?.key.span.line))
    return undefined;
  const { values } = fromStrata(ranking, constraints.length, 'any-order');
  const omitted = range(constraints.length).filter((c) => values[c] === -ranking.length);
  return { reading: 'any-order', strata: omitted.length > 0 ? [...ranking, omitted] : ranking, values };
}

/** The weights of the `weights:` line, unless the line has a fault. */
export function statedWeights({ values, settings: { weights }, findings }: Sheet): Hierarchy | undefined {
  return weights && !findings.some(({ span }) => span.line === weights.key.span.line) ? values : undefined;
}
