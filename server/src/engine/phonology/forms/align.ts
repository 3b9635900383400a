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

/** Operations count before deletions and insertions, and those before features. */
const [OPERATION, GAP] = [2 ** 32, 2 ** 16];

/**
 * The operations of a plainest way from one string to another, whatever the syllables and contexts. A segment that is
 * also changed when it fuses or swaps has that change listed too. Nothing if there is no way.
 */
export function align(
  input: readonly Segment[],
  output: readonly Segment[],
  allowed: Allowed,
): Operation[] | undefined {
  const width = output.length + 1;
  const costs = new Float64Array((input.length + 1) * width).fill(Infinity, 1);
  const lasts: Operation['kind'][] = [];
  const changing = (from: Segment, to: Segment): number =>
    from === to ? 0 : allowed.changes(from, to) ? OPERATION + differences(from, to).length : Infinity;
  const offer = (at: number, back: number, cost: number, kind: Operation['kind']): void => {
    if (costs[at - back] + cost < costs[at]) [costs[at], lasts[at]] = [costs[at - back] + cost, kind];
  };
  for (let i = 0; i <= input.length; i++) {
    for (let j = 0; j <= output.length; j++) {
      const [at, x, y, before] = [i * width + j, input[i - 1], output[j - 1], input[i - 2]];
      if (x && y) offer(at, width + 1, changing(x, y), 'change');
      if (x && allowed.deletes(x)) offer(at, width, OPERATION + GAP, 'delete');
      if (y && allowed.inserts(y)) offer(at, 1, OPERATION + GAP, 'insert');
      if (allowed.fuses && before && y && isVowel(before) === isVowel(x))
        offer(at, 2 * width + 1, OPERATION + Math.min(changing(before, y), changing(x, y)), 'fuse');
      if (allowed.swaps && before && j > 1)
        offer(at, 2 * width + 2, OPERATION + changing(before, y) + changing(x, output[j - 2]), 'swap');
    }
  }
  if (costs.at(-1) === Infinity) return undefined;

  const operations: Operation[] = [];
  const change = (from: Segment, to: Segment): unknown =>
    from !== to && operations.push({ kind: 'change', from: [from], to: [to] });
  for (let i = input.length, j = output.length; i + j > 0;) {
    const kind = lasts[i * width + j];
    const [read, written] = { change: [1, 1], delete: [1, 0], insert: [0, 1], fuse: [2, 1], swap: [2, 2] }[
      kind
    ];
    const [from, to] = [input.slice(i - read, i), output.slice(j - written, j)];
    if (kind === 'fuse') change(from[Number(changing(from[1], to[0]) < changing(from[0], to[0]))], to[0]);
    else if (read === written) from.forEach((segment, k) => change(segment, to.at(-1 - k)!));
    if (kind !== 'change') operations.push({ kind, from, to });
    [i, j] = [i - read, j - written];
  }
  return operations.reverse();
}
