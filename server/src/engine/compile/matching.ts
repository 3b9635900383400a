import { MARK, markedTwoWays } from '../grammar/marking';
import { subtract } from '../fst/boolean';
import { arcsByInput, compose } from '../fst/compose';
import { ignore } from '../fst/ignore';
import { EPSILON, explore, symbolsOf, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { range } from '../lists';
import { concat, oneOf, project, relabel, rewrite, star, union } from '../fst/regular';
import { trim } from '../fst/trim';
import { markedInputs } from './marked';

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

/** The same with each candidate seen as its input, with the marks where they fall. Gen need then spell nothing out. */
export function filterByMatchingInputs(marked: Fst, precision: number): Fst {
  const allowed = minimize(unbeaten(markedInputs(marked), precision));
  const reading = arcsByInput(allowed);
  const width = allowed.arcs.length;
  return trim(
    explore({
      start: 0,
      isFinal: (both) => marked.final[Math.floor(both / width)] && allowed.final[both % width],
      expand(both, add) {
        for (const { input, output, to } of marked.arcs[Math.floor(both / width)]) {
          const seen = output === MARK ? MARK : input;
          const next = seen === EPSILON ? both % width : reading(both % width).get(seen)?.[0].to;
          if (next !== undefined) add(input, output, to * width + next);
        }
      },
    }),
  );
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
