import levenshtein from 'damerau-levenshtein';
import { minBy } from '../../engine/lists';
import { keyOf } from '../text';

/** A name with case and spacing set aside. */
export function squeezed(name: string): string {
  return keyOf(name)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** Edit distance, which is quadratic and so looks at the first hundred characters only. */
function typos(a: string, b: string): number {
  return a === b
    ? 0
    : Math.max(
        1,
        levenshtein(a.slice(0, 100), b.slice(0, 100)).steps + Number(a.slice(100) !== b.slice(100)),
      );
}

/** Whether two squeezed names are equal or one typo apart. Short names and numbered ones (C1, C2) differ on purpose. */
export function nearlySame(a: string, b: string): boolean {
  if (a === b) return true;
  if (Math.abs(a.length - b.length) > 1 || Math.min(a.length, b.length) < 3) return false;
  return a.replace(/\d/g, '') !== b.replace(/\d/g, '') && typos(a, b) === 1;
}

export function nearest(name: string, known: readonly string[]): string | undefined {
  const wanted = squeezed(name);
  return minBy(known, (other) => typos(wanted, squeezed(other)));
}

/** Whether fewer than half of a name's letters would have to change to give another. */
export function isClose(name: string, other: string): boolean {
  return 2 * typos(squeezed(name), squeezed(other)) < Math.max(name.length, other.length);
}
