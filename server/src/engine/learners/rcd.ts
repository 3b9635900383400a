import { conflictUnder } from '../ot/conflict';
import { restrictionRows, type Row } from '../ot/erc';
import { fromStrata } from '../ot/hierarchy';
import type { Problem } from '../ot/model';
import { rcd, type Bias } from '../ot/rcd';
import { comparativeRows } from '../ot/rows';
import { ending, type Outcome, type Run, recordStrata } from './learner';

/** Ranks all rows at once, stratum by stratum. It finds a ranking whenever there is one. */
export function learnByRcd(
  problem: Problem,
  { record, rivalsOf }: Pick<Run, 'record' | 'rivalsOf'>,
  bias?: Bias<Row>,
): Outcome {
  const size = problem.constraints.length;
  const pairs = comparativeRows(problem, rivalsOf);
  const rows = [...pairs, ...restrictionRows(problem.restrictions)];
  const { strata, blocks, unranked, stuck } = rcd(rows, size, bias);
  const tiers = unranked.length > 0 ? [...strata, unranked] : strata;
  const rowAt = (depth: number): Row => blocks[depth].find(({ l }) => l.length > 0) ?? blocks[depth][0];
  recordStrata(tiers, pairs.length, record, rowAt);
  const unmet = stuck.filter(({ datum }) => datum);
  const conflict = conflictUnder(problem.restrictions, unmet, size);
  return {
    ...ending(conflict && { kind: 'conflict', rows: conflict }),
    updates: Math.max(0, tiers.length - 1),
    data: pairs.length,
    hierarchy: fromStrata(tiers, size),
  };
}
