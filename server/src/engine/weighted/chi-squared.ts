import erfc from '@stdlib/math-base-special-erfc';

/** The chance of a χ² at least this large. It is summed from the tail, so a tiny p keeps its digits. */
export function chiSquaredTail(statistic: number, degrees: number): number {
  const half = statistic / 2;
  const odd = degrees % 2 === 1;
  let tail = odd ? erfc(Math.sqrt(half)) : 0;
  let term = Math.exp(-half) * (odd ? 2 * Math.sqrt(half / Math.PI) : 1);
  for (let k = odd ? 3 : 2; k <= degrees; k += 2) {
    tail += term;
    term *= statistic / k;
  }
  return Math.min(1, tail);
}
