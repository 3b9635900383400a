import type { Effort } from '../../../engine/effort';
import { fromOrder } from '../../../engine/ot/hierarchy';
import { conjoined, SCOPES } from '../../../engine/phonology/constraints/definition';
import { partsFor, tried, withAdded, type Case, type Conflict, type Cure } from './trial';

/** The conjunctions of two constraints that make one ranking fit, in the narrowest scope that has any. */
export function conjunctionsFor(whole: Case, conflict: Conflict, effort: Effort): Cure[] {
  const parts = partsFor(whole, conflict);
  // Only a conjunction that some rival violates can rule one out.
  const pairs = parts
    .flatMap((one, i) => parts.slice(i).map((other) => [one, other]))
    .filter(([one, other]) =>
      conflict.rivals.some(
        ({ violations }) => violations[one.column] > Number(one === other) && violations[other.column] > 0,
      ),
    );
  for (const scope of SCOPES.filter((each) => each !== 'syllable' || whole.phonology.spec.divisions)) {
    const cures = pairs.flatMap((pair): Cure[] => {
      if (effort.exhausted) return [];
      const added = {
        name: pair.map(({ name }) => name).join(' & ') + (scope === 'segment' ? '' : ` in ${scope}`),
        definition: conjoined(
          pair.map(({ definition }) => definition),
          scope,
        ),
      };
      const phonology = withAdded(whole, added);
      const order =
        tried({ ...whole, attested: conflict.attested }, phonology, effort).order &&
        tried(whole, phonology, effort).order;
      return order ? [{ added, phonology, ranking: fromOrder(order) }] : [];
    });
    if (cures.length > 0) return cures;
  }
  return [];
}
