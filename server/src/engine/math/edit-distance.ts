/** The cheapest way to turn one sequence into another (Wagner and Fischer 1974), by whatever edits the caller allows. */

export interface EditRule {
  /** How many items it takes of the first sequence, and of the second. */
  readonly takes: readonly [number, number];
  /** Its cost where it starts at these places. Infinity forbids it. */
  cost(i: number, j: number): number;
}

/** By the lengths of two prefixes, row after row: the least cost of turning the one into the other. */
function tableOf(height: number, width: number, edits: readonly EditRule[]): number[] {
  const costs = [0];
  for (let i = 0; i <= height; i++)
    for (let j = i === 0 ? 1 : 0; j <= width; j++) {
      let least = Infinity;
      for (const edit of edits) {
        const row = i - edit.takes[0];
        const column = j - edit.takes[1];
        const before = row < 0 || column < 0 ? Infinity : costs[row * (width + 1) + column];
        if (before < least) least = Math.min(least, before + edit.cost(row, column));
      }
      costs.push(least);
    }
  return costs;
}

/** The least cost between sequences of two lengths. No edit may cost less than 0. */
export function editDistance(height: number, width: number, edits: readonly EditRule[]): number {
  return tableOf(height, width, edits).at(-1)!;
}

/** The edits of a cheapest way, if there is any way. Ties go to the edit that is listed first, from the end backward. */
export function cheapestEdits<E extends EditRule>(
  height: number,
  width: number,
  edits: readonly E[],
): { edit: E; i: number; j: number }[] | undefined {
  const costs = tableOf(height, width, edits);
  if (costs.at(-1) === Infinity) return undefined;
  const costAt = (i: number, j: number): number => costs[i * (width + 1) + j];
  const path: { edit: E; i: number; j: number }[] = [];
  for (let end = { i: height, j: width }; end.i + end.j > 0; end = path.at(-1)!) {
    const starts = edits.map((edit) => ({ edit, i: end.i - edit.takes[0], j: end.j - edit.takes[1] }));
    const total = costAt(end.i, end.j);
    path.push(
      starts.find(({ edit, i, j }) => i >= 0 && j >= 0 && costAt(i, j) + edit.cost(i, j) - total < 1e-9)!,
    );
  }
  return path.reverse();
}
