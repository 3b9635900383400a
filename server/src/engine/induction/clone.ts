/** Cloning a constraint for the morphemes that need it (Pater 2009). */
import { isSpent, share } from '../effort';
import { groupBy, uniqueBy } from '../lists';
import { lists, type Index, type Listed } from '../phonology/forms/indices';
import type { Attestation } from '../phonology/parses';
import { phonologyOf } from '../phonology/theory';
import { Rivals } from '../search/rivals';
import { datumIn, trialOf, withConstraint, type Case, type Conflict, type NewConstraint } from './trial';

export interface Clone extends NewConstraint {
  readonly original: number;
  readonly index: Index;
}

/** Where a clone for this many morphemes will do, none is sought for more: it would list the regular words. */
const FEW_MORPHEMES = 20;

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

  // A clone marks no candidate of a word that lacks its morphemes, so the theory's own candidates serve every trial.
  const [before, rivals, size] = [phonologyOf(theory), new Rivals(), theory.constraints.length];
  const data = new Map(whole.attested.map((each) => [each, datumIn(before, each)]));
  const isGivenWithout =
    (index: Index) =>
    (each: Attestation, order: readonly number[]): boolean =>
      each.input.morphemes.every((_, m) => !lists(index, each.input, m)) &&
      rivals.explains(
        data.get(each)!,
        order.filter((c) => c < size),
      );

  /** Lists a morpheme that ends the conflict and brings no earlier one back, and goes on to the next conflict. */
  const grown = (
    original: number,
    listed: readonly Listed[],
    conflict: Conflict,
    earlier: readonly Attestation[],
    most: number,
  ): Clone | undefined => {
    const attested = [...new Set([...conflict.attested, ...earlier])];
    const suspects = uniqueBy([...listed, ...conflict.attested.flatMap(morphemesOf)], keyOf)
      .slice(listed.length)
      .sort((a, b) => usesOf(b) - usesOf(a));
    for (const morpheme of suspects) {
      if (isSpent() || listed.length === most) break;
      const index = { name, morphemes: [...listed, morpheme] };
      const definition = theory.constraints[original].definition.map((clause) => ({ ...clause, index }));
      const phonology = withConstraint(theory, definition);
      if (!trialOf(whole, phonology, attested).ranking) continue;
      const { ranking, conflict: next } = trialOf(whole, phonology, whole.attested, isGivenWithout(index));
      if (ranking) return { definition, phonology, ranking, index, original };
      const clone = next && grown(original, index.morphemes, next, attested, most);
      if (clone) return clone;
    }
    return undefined;
  };
  const clonesWithin = (most: number): Clone[] =>
    parts
      .filter((c) => theory.constraints[c].definition.every(({ index }) => !index))
      .flatMap((original) => share(1 / 2, () => grown(original, [], first, [], most)) ?? [])
      .sort((a, b) => a.index.morphemes.length - b.index.morphemes.length);
  const short = clonesWithin(FEW_MORPHEMES);
  return short.length > 0 || uses.size <= FEW_MORPHEMES ? short : clonesWithin(Infinity);
}
