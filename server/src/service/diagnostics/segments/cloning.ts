/** Cloning a constraint for the morphemes that need it (Pater 2009). */
import type { Effort } from '../../../engine/effort';
import { groupBy, uniqueBy } from '../../../engine/lists';
import { fromOrder } from '../../../engine/ot/hierarchy';
import type { Index, Listed } from '../../../engine/phonology/forms/indices';
import { writeMorpheme } from '../../../formats/segments/indices';
import type { Named } from '../../../engine/phonology/theory';
import type { Attestation } from '../../../engine/phonology/parses';
import { partsFor, tried, withAdded, type Case, type Conflict, type Cure } from './trial';

export interface Clone extends Cure {
  readonly original: string;
  readonly index: Index;
}

function morphemesOf({ input: { morphemes } }: Attestation): Listed[] {
  const root = morphemes.findIndex(({ isRoot }) => isRoot);
  return morphemes
    .map(({ sounds }, m) => ({
      segments: sounds.map(({ segment }) => segment.name),
      follows: m > root,
      precedes: m < root,
    }))
    .filter(({ segments }) => segments.length > 0);
}

function freeName({ setup: { vocabulary } }: Case): string {
  let name = 'L';
  for (let n = 2; vocabulary.indices.has(name); n++) name = `L${n}`;
  return name;
}

/** The clones that make one ranking fit, those with the fewest morphemes first. */
export function clonesFor(whole: Case, first: Conflict, effort: Effort): Clone[] {
  const name = freeName(whole);
  const uses = groupBy(whole.attested.flatMap(morphemesOf), writeMorpheme);
  // A morpheme that is in more words may explain more of them.
  const usesOf = (morpheme: Listed): number => uses.get(writeMorpheme(morpheme))!.length;

  /** Lists a morpheme that ends the conflict and brings no earlier one back, and goes on to the next conflict. */
  const grown = (
    original: Named,
    listed: readonly Listed[],
    conflict: Conflict,
    earlier: readonly Attestation[],
    share: Effort,
  ): Clone | undefined => {
    const attested = [...new Set([...conflict.attested, ...earlier])];
    const suspects = uniqueBy([...listed, ...conflict.attested.flatMap(morphemesOf)], writeMorpheme)
      .slice(listed.length)
      .sort((a, b) => usesOf(b) - usesOf(a));
    for (const morpheme of suspects) {
      if (share.exhausted) break;
      const index = { name, morphemes: [...listed, morpheme] };
      const added = {
        name: `${original.name} in ${name}`,
        definition: original.definition.map((clause) => ({ ...clause, index })),
      };
      const phonology = withAdded(whole, added);
      if (!tried({ ...whole, attested }, phonology, share).order) continue;
      const { order, conflict: next } = tried(whole, phonology, share);
      if (order) return { added, phonology, ranking: fromOrder(order), index, original: original.name };
      const clone = next && grown(original, index.morphemes, next, attested, share);
      if (clone) return clone;
    }
    return undefined;
  };
  return partsFor(whole, first)
    .filter(({ definition }) => definition.every(({ index }) => !index))
    .flatMap((original) => grown(original, [], first, [], effort.share(1 / 2)) ?? [])
    .sort((a, b) => a.index.morphemes.length - b.index.morphemes.length);
}
