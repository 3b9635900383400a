import { winners } from '../eval/evaluate';
import { range, sum } from '../lists';
import { type Hierarchy, strataOf, fromValues } from '../ot/hierarchy';
import type { Candidate, Problem } from '../ot/model';
import { unlessRefused } from '../refusal';
import { harmony } from './probability';

/** A change in harmony this small moves no probability by more than 0.001. */
const TOLERANCE = 0.002;
const TIE = 1e-7;
const FEW_MARKS = 20;

/**
 * A hierarchy with its values rounded to the fewest decimals that keep its predictions.
 * @param isGenerated whether the candidates come from a Gen, and so are too many to try one by one.
 */
export function rounded(hierarchy: Hierarchy, problem: Problem, isGenerated: boolean): Hierarchy {
  const { values, reading } = hierarchy;
  const keeping = reading !== 'weights' ? keepingOrder : isGenerated ? keepingWinners : keepingShares;
  const isCloseEnough = keeping(values, problem);
  const withDecimals = (count: number): number[] => values.map((value) => Number(value.toFixed(count)));
  const decimals = range(8).find((count) => count >= 2 && isCloseEnough(withDecimals(count)));
  return decimals === undefined ? hierarchy : { ...hierarchy, values: withDecimals(decimals) };
}

type Test = (rounded: readonly number[]) => boolean;

function keepingOrder(values: readonly number[]): Test {
  return (own) => strataOf(own).join(' ') === strataOf(values).join(' ');
}

/** Keeps the winners. A candidate with a noticeable probability has few marks, so that hardly moves either. */
function keepingWinners(weights: readonly number[], problem: Problem): Test {
  const best = (values: readonly number[]): string =>
    problem.tableaux
      .filter(({ candidates }) => !candidates.isEmpty)
      .map(({ candidates }) => {
        const [group] = winners(candidates, fromValues(values, 'weights'));
        return `${group.count()} ${group.example().parse}`;
      })
      .join('\n');
  return (own) =>
    own.every((value, c) => Math.abs(value - weights[c]) <= TOLERANCE / FEW_MARKS) &&
    (own.every((value, c) => value === weights[c]) ||
      unlessRefused(() => best(own) === best(weights)) === true);
}

function keepingShares(weights: readonly number[], problem: Problem): Test {
  const tables = problem.tableaux.map(({ candidates }) => candidates.rivals());
  const best = (rows: readonly Candidate[], values: readonly number[]): string => {
    const harmonies = rows.map((row) => harmony(row, values));
    const top = harmonies.reduce((a, b) => Math.max(a, b), -Infinity);
    return harmonies.map((each) => Number(top - each < TIE)).join('');
  };
  return (own) => {
    const errors = own.map((value, c) => Math.abs(value - weights[c]));
    const isClose = ({ violations }: Candidate): boolean =>
      sum(violations.map((marks, c) => marks * errors[c])) <= TOLERANCE;
    return tables.every((rows) => rows.every(isClose) && best(rows, own) === best(rows, weights));
  };
}
