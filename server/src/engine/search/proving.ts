/** The few rivals that say all there is to say about the ranking. */
import { Table } from '../eval/table';
import { sum } from '../lists';
import { informative } from '../ot/basis';
import { certify, Conditions } from '../ot/certificate';
import { Columns } from '../ot/columns';
import { minimalConflict } from '../ot/conflict';
import type { Pair } from '../ot/erc';
import type { Candidate, Datum, Problem } from '../ot/model';
import { comparativeRows, pairsOf, winnerOf } from '../ot/rows';
import { inPhase } from '../progress';

/** The pairs that a winner needs besides those of its tableau's rows, which the conditions must have already. */
function unlistedPairs(datum: Datum, winner: Candidate, conditions: Conditions): Pair[] {
  const { candidates } = datum.tableau;
  return candidates instanceof Table ? [] : pairsOf(datum, winner, certify(winner, candidates, conditions));
}

/**
 * Winner–loser pairs that the same rankings fit as fit all of a problem's. They are those of every row that a tableau lists,
 * and of just enough of Gen's other candidates. For data without hidden structure.
 */
export function provingRows(problem: Problem): Pair[] {
  const { data, constraints } = problem;
  const listed = comparativeRows(problem, ({ tableau }) => tableau.candidates.rows);
  if (data.every(({ tableau }) => tableau.candidates instanceof Table)) return listed;
  const conditions = new Conditions(constraints.length, listed);
  for (const datum of inPhase('Proving the winners', data))
    listed.push(...unlistedPairs(datum, winnerOf(datum), conditions));
  return listed;
}

/**
 * A minimal set of rivals that prove a winner: any ranking under which it beats these lets it beat all the others.
 * Those with few marks are preferred. For a winner that never wins, they are the ones that bound it.
 */
export function provingRivals(datum: Datum, winner: Candidate): Candidate[] {
  const size = winner.violations.length;
  const listed = pairsOf(datum, winner, datum.tableau.candidates.rows);
  const pairs = [...listed, ...unlistedPairs(datum, winner, new Conditions(size, listed))];
  let kept = informative(pairs.sort((a, b) => sum(a.loser.violations) - sum(b.loser.violations)));
  const bounds = minimalConflict(kept, size);
  for (const pair of bounds ? [] : kept.toReversed()) {
    const rest = kept.filter((other) => other !== pair);
    if (Columns.of(rest, size).entails(pair)) kept = rest;
  }
  return (bounds ?? kept).map(({ loser }) => loser);
}
