import { isSpent, spend } from '../effort';
import { range } from '../lists';
import type { Candidate } from '../ot/model';
import { Contest } from './contest';

/**
 * Finds the languages by choosing a winner for one input after another, and keeping the choices that RCD can rank for.
 * Its work grows with the inputs and the languages, and hardly with the constraints.
 * @param above by constraint: those that must outrank it.
 * @returns whether the effort was enough.
 */
export function combineWinners(
  options: readonly (readonly Candidate[])[],
  above: readonly (readonly number[])[],
  found: (language: number[]) => void,
): boolean {
  const language = options.map(() => 0);
  const inputs = range(options.length).filter((input) => options[input].length > 1);
  const contests = inputs.map((input) => new Contest(options[input]));
  const isPlaced = new Uint8Array(above.length);
  /** Whether one ranking gives the winners of the first `count` contests. */
  const isRankable = (count: number): boolean => {
    for (let i = 0; i < count; i++) contests[i].start(language[inputs[i]]);
    isPlaced.fill(0);
    let left = above.length;
    let steps = 0;
    for (let before = Infinity; left > 0 && left < before;) {
      before = left;
      for (let c = 0; c < above.length; c++) {
        if (isPlaced[c] || (above[c].length > 0 && above[c].some((higher) => !isPlaced[higher]))) continue;
        let i = count - 1;
        while (i >= 0 && !contests[i].forbids(c)) i--;
        steps += count - i;
        if (i >= 0) continue;
        for (i = 0; i < count; i++) {
          steps += contests[i].words;
          contests[i].place(c);
        }
        isPlaced[c] = 1;
        left--;
      }
    }
    spend(steps);
    return left === 0;
  };
  const extend = (chosen: number): void => {
    if (chosen === inputs.length) return found([...language]);
    for (let winner = 0; winner < options[inputs[chosen]].length && !isSpent(); winner++) {
      language[inputs[chosen]] = winner;
      if (isRankable(chosen + 1)) extend(chosen + 1);
    }
  };
  extend(0);
  return !isSpent();
}
