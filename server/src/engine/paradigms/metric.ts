import { cached } from '../lists';
import { cheapestEdits, editDistance, type EditRule } from '../math/edit-distance';
import { isConceivable } from '../phonology/features/changes';
import { differences, isVowel, type Segment } from '../phonology/features/segment';
import { NO_SEGMENT, type CodedLink, type Phones } from '../induction/space/phones';

/** What a deletion or an insertion costs. A change costs less, the fewer features it touches. */
export const GAP = 1.6;

/** How unlike two segments or two forms are. */
export class Metric {
  /** How many pairs of segments it has compared for distances. */
  work = 0;
  private readonly changes: readonly (readonly number[])[];
  private readonly known = new Map<Phones, Map<Phones, number>>();

  constructor(inventory: readonly Segment[]) {
    const between = (a: Segment, b: Segment): number => {
      const { length } = differences(a, b);
      return a === b
        ? 0
        : length > 0 && isConceivable(a, b)
          ? Math.min(2.2, 0.65 + 0.15 * length + 0.5 * Number(isVowel(a) !== isVowel(b)))
          : Infinity;
    };
    this.changes = inventory.map((a) => inventory.map((b) => between(a, b)));
  }

  change(from: number, to: number): number {
    return this.changes[from][to];
  }

  distance(from: Phones, to: Phones): number {
    if (from === to) return 0;
    return cached(
      cached(this.known, from, () => new Map<Phones, number>()),
      to,
      () => {
        this.work += from.length * to.length;
        return editDistance(from.length, to.length, editsOf(this.matching(from, to)));
      },
    );
  }

  /** A cheapest way from one form to another. */
  links(from: Phones, to: Phones): CodedLink[] {
    return cheapestPath(from.length, to.length, this.matching(from, to)).map(([i, j]) => [
      i === NO_SEGMENT ? i : from.charCodeAt(i),
      j === NO_SEGMENT ? j : to.charCodeAt(j),
    ]);
  }

  private matching(from: Phones, to: Phones): EditRule['cost'] {
    return (i, j) => this.change(from.charCodeAt(i), to.charCodeAt(j));
  }
}

const gap = (): number => GAP;

const editsOf = (match: EditRule['cost'], skip: EditRule['cost'] = gap): EditRule[] => [
  { takes: [1, 1], cost: match },
  { takes: [0, 1], cost: gap },
  { takes: [1, 0], cost: skip },
];

/** Pairs the places of two sequences at the least cost. In a gap, what the first one skips comes first. */
export function cheapestPath(
  height: number,
  width: number,
  match: EditRule['cost'],
  skip?: EditRule['cost'],
): CodedLink[] {
  return cheapestEdits(height, width, editsOf(match, skip))!.map(({ edit: { takes }, i, j }) => [
    takes[0] ? i : NO_SEGMENT,
    takes[1] ? j : NO_SEGMENT,
  ]);
}
