/** The forms of a row share a stem. That tells them from glosses and headings where nothing else does. */
import { range, sum } from '../../engine/lists';
import type { Token } from '../text';

type Cells = readonly Token[];

export const MOST_ROWS = 30;
const MOST_LETTERS = 40;
/** Unrelated words come to about a third, and two forms of a stem to three quarters. */
const RELATED = 0.48;
const CLEARLY_LESS = 0.2;

const lettersOf = (cell: Token | undefined): string[] =>
  cell?.text.slice(0, MOST_LETTERS).normalize('NFD').match(/\p{L}/gu) ?? [];

/** How much of the shorter word is in the longer: the mean of what they share in one stretch, and in several. */
function resemblance(one: readonly string[], other: readonly string[]): number {
  let longest = 0;
  let previous = range(other.length + 1).map(() => ({ stretch: 0, shared: 0 }));
  for (const letter of one) {
    const row = [previous[0]];
    other.forEach((each, at) => {
      const { stretch, shared } = previous[at];
      row.push(
        each === letter
          ? { stretch: stretch + 1, shared: shared + 1 }
          : { stretch: 0, shared: Math.max(row[at].shared, previous[at + 1].shared) },
      );
      longest = Math.max(longest, row[at + 1].stretch);
    });
    previous = row;
  }
  return (longest + previous[other.length].shared) / 2 / Math.min(one.length, other.length);
}

/** The mean resemblance of two columns, if some row has both. */
function between(rows: readonly Cells[], one: number, other: number): number[] {
  const scores = rows
    .slice(0, MOST_ROWS)
    .map((cells) => [lettersOf(cells[one]), lettersOf(cells[other])])
    .filter((pair) => pair.every(({ length }) => length > 0))
    .map(([a, b]) => resemblance(a, b));
  return scores.length > 0 ? [sum(scores) / scores.length] : [];
}

const amongNeighbours = (rows: readonly Cells[], columns: readonly number[]): number[] =>
  columns.slice(1).flatMap((column, c) => between(rows, columns[c], column));

/** The first or the last of some columns, if its words have nothing to do with the others'. */
export function unrelatedColumn(rows: readonly Cells[], columns: readonly number[]): number | undefined {
  const isUnrelated = ([column, ...others]: readonly number[]): boolean => {
    const nearest = others.slice(0, 3);
    const own = nearest.flatMap((other) => between(rows, column, other));
    const theirs = amongNeighbours(rows, nearest);
    const limit = theirs.length > 0 ? Math.min(RELATED + 0.1, Math.max(...theirs) - CLEARLY_LESS) : RELATED;
    return own.length > 0 && Math.max(...own) < limit;
  };
  return [columns, ...(columns.length > 2 ? [columns.toReversed()] : [])].find(isUnrelated)?.[0];
}

/** Whether the words of a column are like those of none of some others. */
export function standsApart(rows: readonly Cells[], column: number, others: readonly number[]): boolean {
  const scores = others.flatMap((other) => between(rows, column, other));
  return scores.length > 0 && Math.max(...scores) < RELATED;
}

/** Whether the cells of a row could be forms of one stem. A single letter in common, as in “my” and “your”, is chance. */
export function areRelated(cells: Cells, columns: readonly number[]): boolean {
  const scores = amongNeighbours([cells], columns);
  const [first = [], ...others] = columns.map((c) => lettersOf(cells[c])).filter(({ length }) => length > 0);
  const sharesTwo = others.some((other) => first.filter((letter) => other.includes(letter)).length > 1);
  return sharesTwo && sum(scores) / scores.length >= RELATED;
}
