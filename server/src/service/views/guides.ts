import { generalBound } from '../../engine/explain/outlook';
import type { Rule } from '../../engine/learners/rules';
import type { Erc } from '../../engine/ot/erc';
import { rcd } from '../../engine/ot/rcd';
import type { Guide } from '../../protocol';
import { some, namesAt } from '../wording';

/** Lines for the chart of a run from zero: the bound on its updates, and under demotion alone the floor of each stratum. */
export function guidesFor(rule: Rule, rows: readonly Erc[], names: readonly string[]): Guide[] {
  const { strata, stuck } = rcd(rows, names.length);
  const bound = generalBound(rule, rows, names.length);
  if (stuck.length > 0 || bound === undefined) return [];
  const floors = rule.promotion
    ? []
    : strata.slice(1, 12).map((stratum, i): Guide => ({
        axis: 'y',
        at: -1 - i,
        label: `floor of ${some(namesAt(stratum, names), 'and', 3)}`,
      }));
  return [{ axis: 'x', at: bound, label: `general bound: ${bound}` }, ...floors];
}
