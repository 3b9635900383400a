import type { Segment } from '../features/segment';

/** A morpheme of the lexicon. What is not said of its place is left open. */
export interface Listed {
  /** The names of its segments. */
  readonly segments: readonly string[];
  readonly isRoot?: boolean;
  /** Whether another morpheme stands before it. */
  readonly follows?: boolean;
  /** Whether one stands after it, unless it is the root. */
  readonly precedes?: boolean;
}

/** A named set of morphemes. */
export interface Index {
  readonly name: string;
  readonly morphemes: readonly Listed[];
}

/** Whether an index lists the morpheme at some place in an input. */
export function lists(
  index: Index,
  { morphemes, root }: { readonly morphemes: readonly (readonly Segment[])[]; readonly root: number },
  m: number,
): boolean {
  return index.morphemes.some(
    ({ segments, isRoot, follows, precedes }) =>
      segments.length === morphemes[m].length &&
      segments.every((name, i) => name === morphemes[m][i].name) &&
      (!isRoot || m === root) &&
      (!follows || m > 0) &&
      (!precedes || m === root || m < morphemes.length - 1),
  );
}

/** The input symbol that stands before each morpheme of an index. */
export const markOf = ({ name }: Index): string => `⟨${name}⟩`;
