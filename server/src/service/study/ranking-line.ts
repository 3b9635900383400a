import { type Hierarchy } from '../../engine/ot/hierarchy';
import { chainsOf } from '../../engine/ot/partial-order';
import { writeChains } from '../../formats/notation/names';
import type { Sheet } from '../../formats/sheet/sheet';
import { namedStrata } from '../wording';

/** The `ranking:` line with its bottom stratum of omitted constraints, unless the line has a fault. */
export function claimOf({ ranking, settings, findings }: Sheet): Hierarchy | undefined {
  return ranking && !findings.some(({ span }) => span.line === settings.ranking?.key.span.line)
    ? ranking
    : undefined;
}

export function writeRanking(hierarchy: Hierarchy, names: readonly string[]): string {
  return writeChains(chainsOf(hierarchy).map((chain) => namedStrata(chain, names)));
}

/** The weights of the `weights:` line, unless the line has a fault. */
export function statedWeights({ values, settings: { weights }, findings }: Sheet): Hierarchy | undefined {
  return weights && !findings.some(({ span }) => span.line === weights.key.span.line) ? values : undefined;
}
