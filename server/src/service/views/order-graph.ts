import { range } from '../../engine/lists';

/** The pairs of a transitive order that no third element lies between: the edges of its Hasse diagram. */
export function covers(
  pairs: readonly (readonly [number, number])[],
  size: number,
): (readonly [number, number])[] {
  const below = range(size).map(() => new Set<number>());
  for (const [higher, lower] of pairs) below[higher].add(lower);
  return pairs.filter(([higher, lower]) => ![...below[higher]].some((between) => below[between].has(lower)));
}
