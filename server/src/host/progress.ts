import { watchLoops } from '../engine/progress';
import type { Progress } from '../protocol';

const INTERVAL_MS = 100;
/** A loop that ends sooner is a detail of some larger work, and would only flicker. */
const LONG_LOOP_MS = 200;

const count = (n: number): string => n.toLocaleString('en');

/**
 * Tells how far this thread's work is, at most ten times a second.
 * @returns the function by which an analysis gives a fraction of its own.
 */
export function watchProgress(tell: (progress: Progress) => void): (fraction: number) => void {
  let [told, loopBegan] = [0, 0];
  let isInLongLoop = false;
  const isDue = (now: number): boolean => {
    if (now - told < INTERVAL_MS) return false;
    told = now;
    return true;
  };
  watchLoops((loop) => {
    if (!loop) {
      if (isInLongLoop) tell({});
      isInLongLoop = false;
      return;
    }
    const { phase, done, total } = loop;
    const now = performance.now();
    if (done === 0) loopBegan = now;
    isInLongLoop = now - loopBegan > LONG_LOOP_MS;
    if (isInLongLoop && isDue(now))
      tell({ phase: `${phase}: ${count(done)} of ${count(total)}`, fraction: done / total });
  });
  return (fraction) => {
    // More work may follow, so a bar is not left standing full.
    if (fraction >= 1) tell({});
    else if (!isInLongLoop && isDue(performance.now())) tell({ fraction });
  };
}
