/** The forms of a row share a stem, so their resemblance tells them from glosses and headings where nothing else does. */
import { range, sum } from '../../engine/lists';
import type { Token } from '../text';

/** The cells of one row of a table of paradigms. */
export type RowCells = readonly Token[];

export const MOST_ROWS = 30;
const MOST_LETTERS = 40;
/** The least resemblance of related forms. Unrelated words score about a third, and two forms of a stem three quarters. */
const RELATED = 0.48;
const CLEARLY_LESS = 0.2;

const lettersOf = (cell: Token | undefined): string[] =>
  cell?.text.slice(0, MOST_LETTERS).normalize('NFD').match(/\p{L}/gu) ?? [];

/** The mean length of the longest common substring and subsequence of two words, as a share of the shorter word. */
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

/** The mean resemblance of two columns, as a list of one. The list is empty if no row has both. */
function between(rows: readonly RowCells[], one: number, other: number): number[] {
  const scores = rows
    .slice(0, MOST_ROWS)
    .map((cells) => [lettersOf(cells[one]), lettersOf(cells[other])])
    .filter((pair) => pair.every(({ length }) => length > 0))
    .map(([a, b]) => resemblance(a, b));
  return scores.length > 0 ? [sum(scores) / scores.length] : [];
}

const amongNeighbours = (rows: readonly RowCells[], columns: readonly number[]): number[] =>
  columns.slice(1).flatMap((column, c) => between(rows, columns[c], column));

/** The first or the last of some columns, if its words have nothing to do with the others'. */
export function unrelatedColumn(rows: readonly RowCells[], columns: readonly number[]): number | undefined {
  const isUnrelated = ([column, ...others]: readonly number[]): boolean => {
    const nearest = others.slice(0, 3);
    const own = nearest.flatMap((other) => between(rows, column, other));
    const theirs = amongNeighbours(rows, nearest);
    const limit = theirs.length > 0 ? Math.min(RELATED + 0.1, Math.max(...theirs) - CLEARLY_LESS) : RELATED;
    return own.length > 0 && Math.max(...own) < limit;
  };
  return [columns, ...(columns.length > 2 ? [columns.toReversed()] : [])].find(isUnrelated)?.[0];
}

/** Whether the words of a column resemble those of none of the `others`. */
export function standsApart(rows: readonly RowCells[], column: number, others: readonly number[]): boolean {
  const scores = others.flatMap((other) => between(rows, column, other));
  return scores.length > 0 && Math.max(...scores) < RELATED;
}

/** Whether the cells of a row could be forms of one stem. A single letter in common, as in “my” and “your”, is chance. */
export function areRelated(cells: RowCells, columns: readonly number[]): boolean {
  const scores = amongNeighbours([cells], columns);
  const [first = [], ...others] = columns.map((c) => lettersOf(cells[c])).filter(({ length }) => length > 0);
  const sharesTwo = others.some((other) => first.filter((letter) => other.includes(letter)).length > 1);
  return sharesTwo && sum(scores) / scores.length >= RELATED;
}
