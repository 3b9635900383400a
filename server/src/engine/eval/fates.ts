/** Eval as a tableau shows it: which rows win, and at which mark each of the others is out. */
import { compare } from '../ot/erc';
import type { Hierarchy } from '../ot/hierarchy';
import type { Candidate, Candidates } from '../ot/model';
import { decisive } from '../ot/partial-order';
import { winners } from './evaluate';
import { Table } from './table';

/** How a candidate fares against the others of a tableau. */
export interface Fate {
  readonly wins: boolean;
  /** The constraint that puts it out, and the marks that a survivor has there. */
  readonly fatal?: number;
  readonly tolerated?: number;
  /** How many strata it takes to put it out, or to make it the winner. Its cells under lower strata are shaded. */
  readonly depth: number;
}

/** The rows that win, in their order. */
export function winningRows<Row extends Candidate>(rows: readonly Row[], hierarchy: Hierarchy): Row[] {
  const best = new Set(winners(new Table(rows), hierarchy).flatMap((group) => group.all()));
  return rows.filter((row) => best.has(row));
}

export function fates(rows: readonly Candidate[], hierarchy: Hierarchy): Fate[] {
  const { strata } = hierarchy;
  if (hierarchy.reading === 'weights') {
    const best = new Set(winningRows(rows, hierarchy));
    return rows.map((row) => ({ wins: best.has(row), depth: strata.length }));
  }
  let groups: readonly Candidates[] = [new Table(rows)];
  const out = new Map<Candidate, Fate>();
  let depth = 0;
  for (let before = [...rows]; depth < strata.length && before.length > 1;) {
    const stratum = strata[depth++];
    groups = groups.flatMap((group) => winners(group, { ...hierarchy, strata: [stratum], above: undefined }));
    const after = groups.flatMap((group) => group.all());
    const extreme = (some: readonly Candidate[], pick: typeof Math.max): number[] =>
      stratum.map((c) =>
        some.reduce((marks, { violations }) => pick(marks, violations[c]), some[0].violations[c]),
      );
    const [most, least, surviving] = [extreme(after, Math.max), extreme(before, Math.min), new Set(after)];
    for (const row of before.filter((each) => !surviving.has(each))) {
      const bar = stratum.some((c, i) => row.violations[c] > most[i]) ? most : least;
      const i = stratum.findIndex((c, at) => row.violations[c] > bar[at]);
      out.set(row, { wins: false, fatal: stratum[i], tolerated: bar[i], depth });
    }
    before = after;
  }
  const inThisOrder = rows.map((row) => out.get(row) ?? { wins: true, depth });
  return hierarchy.above ? inEveryOrder(rows, inThisOrder, hierarchy) : inThisOrder;
}

/** The strata of a partial order are one way to refine it. A mark is fatal if it is so whichever way is taken. */
function inEveryOrder(rows: readonly Candidate[], refined: readonly Fate[], hierarchy: Hierarchy): Fate[] {
  const best = winners(new Table(rows), hierarchy).flatMap((group) => group.rivals());
  const losses = rows.map((row, r): Fate | undefined => {
    if (best.includes(row)) return undefined;
    for (const { violations } of best) {
      const fatal = decisive(compare(violations, row.violations), hierarchy);
      if (fatal === undefined) continue;
      const depth = 1 + hierarchy.strata.findIndex((stratum) => stratum.includes(fatal));
      return { wins: false, fatal, tolerated: violations[fatal], depth };
    }
    return refined[r];
  });
  const depth =
    best.length > 1
      ? hierarchy.strata.length
      : losses.reduce((most, loss) => Math.max(most, loss?.depth ?? 0), 0);
  return losses.map((loss) => loss ?? { wins: true, depth });
}
