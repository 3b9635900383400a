import { minBy } from '../../lists';
import { cheapestEdits, type EditRule } from '../../math/edit-distance';
import { differences, isVowel, type Segment } from '../features/segment';

export interface Operation {
  readonly kind: 'change' | 'delete' | 'insert' | 'fuse' | 'swap';
  readonly from: readonly Segment[];
  readonly to: readonly Segment[];
}

/** The operations to choose among. */
export interface Allowed {
  deletes(segment: Segment): boolean;
  inserts(segment: Segment): boolean;
  changes(from: Segment, to: Segment): boolean;
  readonly fuses: boolean;
  readonly swaps: boolean;
}

/** A change costs one operation and its features. A deletion or an insertion costs more than any change, and less than two. Every cost is a multiple of 2¹². */
const [OPERATION, GAP, FEATURE] = [2 ** 40, 2 ** 28, 2 ** 12];

/** Whether two costs are the same, but for something less than 2¹² that has been added to each. */
export const isSameCost = (one: number, other: number): boolean =>
  Math.floor(one / FEATURE) === Math.floor(other / FEATURE);

export const gapCost = (isAllowed: boolean): number => (isAllowed ? OPERATION + GAP : Infinity);

export const changeCost = (from: Segment, to: Segment, allowed: Pick<Allowed, 'changes'>): number =>
  from === to ? 0 : allowed.changes(from, to) ? OPERATION + FEATURE * differences(from, to).length : Infinity;

/** The allowed operations as edits between two strings. */
function editsBetween(
  input: readonly Segment[],
  output: readonly Segment[],
  allowed: Allowed,
): (EditRule & Pick<Operation, 'kind'>)[] {
  const pairing = (i: number, j: number): number => changeCost(input[i], output[j], allowed);
  const deleting = input.map((segment) => gapCost(allowed.deletes(segment)));
  const inserting = output.map((segment) => gapCost(allowed.inserts(segment)));
  const edits: ReturnType<typeof editsBetween> = [
    { kind: 'change', takes: [1, 1], cost: pairing },
    { kind: 'delete', takes: [1, 0], cost: (i) => deleting[i] },
    { kind: 'insert', takes: [0, 1], cost: (_, j) => inserting[j] },
  ];
  const fusing = (i: number, j: number): number =>
    isVowel(input[i]) === isVowel(input[i + 1])
      ? OPERATION + Math.min(pairing(i, j), pairing(i + 1, j))
      : Infinity;
  if (allowed.fuses) edits.push({ kind: 'fuse', takes: [2, 1], cost: fusing });
  if (allowed.swaps)
    edits.push({
      kind: 'swap',
      takes: [2, 2],
      cost: (i, j) => OPERATION + pairing(i, j + 1) + pairing(i + 1, j),
    });
  return edits;
}

/**
 * The operations of a most faithful way from one string to another, if there is a way. Syllables and contexts play no
 * part. A segment that is also changed when it fuses or swaps has that change listed too.
 */
export function align(
  input: readonly Segment[],
  output: readonly Segment[],
  allowed: Allowed,
): Operation[] | undefined {
  if (input.length === output.length && input.every((segment, i) => segment === output[i])) return [];
  const path = cheapestEdits(input.length, output.length, editsBetween(input, output, allowed));
  return path?.flatMap(({ edit: { kind, takes }, i, j }) => {
    const [from, to] = [input.slice(i, i + takes[0]), output.slice(j, j + takes[1])];
    const sources =
      kind === 'fuse' ? [minBy(from, (each) => changeCost(each, to[0], allowed))!] : from.toReversed();
    const changes = to.flatMap((target, k): Operation[] =>
      sources[k] && sources[k] !== target ? [{ kind: 'change', from: [sources[k]], to: [target] }] : [],
    );
    return kind === 'change' ? changes : [{ kind, from, to }, ...changes];
  });
}
