import { winners } from '../../engine/eval/evaluate';
import { range, sum } from '../../engine/lists';
import { type Hierarchy, strataOf, fromValues } from '../../engine/ot/hierarchy';
import type { Candidate } from '../../engine/ot/model';
import { unlessRefused } from '../../engine/refusal';
import { harmony } from '../../engine/weighted/probability';
import type { Study } from '../study/study';

/** A change in harmony this small moves no probability by more than 0.001. */
const TOLERANCE = 0.002;
const TIE = 1e-7;
const FEW_MARKS = 20;

/** A hierarchy whose values have as few decimals as keep what it predicts. */
export function rounded(hierarchy: Hierarchy, study: Study): Hierarchy {
  const { values, reading } = hierarchy;
  const isFaithful =
    reading !== 'weights'
      ? keepingOrder(values)
      : study.phonology
        ? keepingWinners(values, study)
        : keepingShares(values, study);
  const withDecimals = (count: number): number[] => values.map((value) => Number(value.toFixed(count)));
  const decimals = range(8).find((count) => count >= 2 && isFaithful(withDecimals(count)));
  return decimals === undefined ? hierarchy : { ...hierarchy, values: withDecimals(decimals) };
}

type Test = (rounded: readonly number[]) => boolean;

const keepingOrder =
  (values: readonly number[]): Test =>
  (own) =>
    strataOf(own).join(' ') === strataOf(values).join(' ');

/** A grammar's candidates are too many to try. Those with a share worth telling have few marks. */
function keepingWinners(weights: readonly number[], { problem }: Study): Test {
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
      unlessRefused(
        () => best(own) === best(weights),
        () => false,
      ));
}

function keepingShares(weights: readonly number[], { problem }: Study): Test {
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
