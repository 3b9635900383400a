import { MARK, markedTwoWays } from '../eval/marking';
import { subtract } from '../fst/boolean';
import { compose } from '../fst/compose';
import { ignore } from '../fst/ignore';
import { EPSILON, symbolsOf, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { range } from '../lists';
import { concat, oneOf, project, relabel, rewrite, star, union } from '../fst/regular';

/** The transducer with its structure symbols left unwritten. */
export function stripped(fst: Fst, structure: ReadonlySet<string>): Fst {
  return relabel(fst, ({ input, output }) => [input, structure.has(output) ? EPSILON : output]);
}

/**
 * Matching (Gerdemann and van Noord 2000): a candidate goes if, structure aside, it has all of a rival's marks and
 * more, after those have been moved. It filters with 0, 1, … `precision` moves in turn, since each pass leaves the
 * next far less to compare. It never removes a best candidate.
 */
export function filterByMatching(marked: Fst, structure: ReadonlySet<string>, precision: number): Fst {
  const patterns = minimize(project(stripped(marked, structure), 'output'));
  return compose(marked, minimize(ignore(unbeaten(patterns, precision), oneOf(structure))));
}

/** The marked strings that no other one beats by matching. */
export function unbeaten(
  patterns: Fst,
  precision: number,
  isSettled = (left: Fst): boolean => !markedTwoWays(left),
): Fst {
  const any = star(oneOf(symbolsOf(patterns, 'output').add(MARK)));
  const [add, drop] = [rewrite(EPSILON, MARK), rewrite(MARK, EPSILON)];
  const more = concat(any, add, star(concat(any, add)), any);
  const move = concat(star(concat(any, union(concat(drop, any, add), concat(add, any, drop)))), any);
  const through = (language: Fst, change: Fst): Fst => project(compose(language, minimize(change)), 'output');
  const pass = (left: Fst, moves: number): Fst =>
    subtract(
      left,
      range(moves).reduce((worse) => through(worse, move), through(left, more)),
    );
  let left = patterns;
  // Once all the survivors of a string have equally many marks, no more moves can remove one.
  for (let moves = 0; moves <= precision && !isSettled(left); moves++) left = pass(left, moves);
  return left;
}
