/** Cloning a constraint for the morphemes that need it (Pater 2009). */
import { isSpent, share } from '../effort';
import { groupBy, uniqueBy } from '../lists';
import type { Index, Listed } from '../phonology/forms/indices';
import type { Attestation } from '../phonology/parses';
import { trialOf, withConstraint, type Case, type Conflict, type NewConstraint } from './trial';

export interface Clone extends NewConstraint {
  readonly original: number;
  readonly index: Index;
}

const keyOf = (morpheme: Listed): string => JSON.stringify(morpheme);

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

/**
 * The clones of some constraints that make one ranking fit, those with the fewest morphemes first.
 * @param name that of the new index.
 */
export function clonesFor(whole: Case, first: Conflict, parts: readonly number[], name: string): Clone[] {
  const { theory } = whole;
  const uses = groupBy(whole.attested.flatMap(morphemesOf), keyOf);
  // A morpheme that is in more words may explain more of them.
  const usesOf = (morpheme: Listed): number => uses.get(keyOf(morpheme))!.length;

  /** Lists a morpheme that ends the conflict and brings no earlier one back, and goes on to the next conflict. */
  const grown = (
    original: number,
    listed: readonly Listed[],
    conflict: Conflict,
    earlier: readonly Attestation[],
  ): Clone | undefined => {
    const attested = [...new Set([...conflict.attested, ...earlier])];
    const suspects = uniqueBy([...listed, ...conflict.attested.flatMap(morphemesOf)], keyOf)
      .slice(listed.length)
      .sort((a, b) => usesOf(b) - usesOf(a));
    for (const morpheme of suspects) {
      if (isSpent()) break;
      const index = { name, morphemes: [...listed, morpheme] };
      const definition = theory.constraints[original].definition.map((clause) => ({ ...clause, index }));
      const phonology = withConstraint(theory, definition);
      if (!trialOf(whole, phonology, attested).ranking) continue;
      const { ranking, conflict: next } = trialOf(whole, phonology);
      if (ranking) return { definition, phonology, ranking, index, original };
      const clone = next && grown(original, index.morphemes, next, attested);
      if (clone) return clone;
    }
    return undefined;
  };
  return parts
    .filter((c) => theory.constraints[c].definition.every(({ index }) => !index))
    .flatMap((original) => share(1 / 2, () => grown(original, [], first, [])) ?? [])
    .sort((a, b) => a.index.morphemes.length - b.index.morphemes.length);
}
