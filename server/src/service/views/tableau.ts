import { winners } from '../../engine/eval/evaluate';
import { Table } from '../../engine/eval/table';
import { uniqueBy } from '../../engine/lists';
import type { Erc } from '../../engine/ot/erc';
import { compare } from '../../engine/ot/erc';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Candidate, Candidates, Datum, Tableau } from '../../engine/ot/model';
import { harmony, probabilities } from '../../engine/weighted/probability';
import { decimal } from '../wording';
import { writeMarks } from '../../formats/notation/marks';
import type { TableauView } from '../../protocol';
import type { Study } from '../study/study';
import { outranks, exposed, decisive } from '../../engine/ot/partial-order';

/** How a candidate fares against the others of a tableau. */
export interface Fate {
  readonly wins: boolean;
  /** The constraint that puts it out, and the marks that a survivor has there. */
  readonly fatal?: number;
  readonly tolerated?: number;
  /** How many strata decide about it. */
  readonly depth: number;
}

export function fates(rows: readonly Candidate[], hierarchy: Hierarchy): Fate[] {
  const survivorsOf = (groups: readonly Candidates[]): Candidate[] =>
    groups.flatMap((group) => group.rivals());
  const { strata } = hierarchy;
  let groups: readonly Candidates[] = [new Table(rows)];
  if (hierarchy.reading === 'weights') {
    const best = new Set(survivorsOf(winners(groups[0], hierarchy)));
    return rows.map((row) => ({ wins: best.has(row), depth: strata.length }));
  }
  const out = new Map<Candidate, Fate>();
  let depth = 0;
  for (let before = [...rows]; depth < strata.length && before.length > 1;) {
    const stratum = strata[depth++];
    groups = groups.flatMap((group) => winners(group, { ...hierarchy, strata: [stratum], above: undefined }));
    const after = survivorsOf(groups);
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

/** What a tableau needs to know of its file. */
type Placed = Pick<Study, 'spanOf'> & { readonly problem: Pick<Study['problem'], 'constraints'> };

function header(
  hierarchy: Hierarchy,
  study: Pick<Placed, 'problem'>,
  input: string,
): Omit<TableauView, 'rows'> {
  const { strata, reading, values } = hierarchy;
  const constraints = strata.flat().map((c) => study.problem.constraints[c]);
  if (reading === 'weights')
    return {
      kind: 'tableau',
      input,
      constraints,
      tied: [],
      weights: strata.flat().map((c) => decimal(values[c])),
    };
  const tied = strata
    .flat()
    .flatMap((c, column, order) =>
      column > 0 && !outranks(hierarchy, order[column - 1], c) ? [column] : [],
    );
  return {
    kind: 'tableau',
    input,
    constraints,
    tied,
  };
}

/** The rows as they are, in the hierarchy's column order. Under weights they get harmonies, and MaxEnt's probabilities unless `withShares` is off. */
export function tableauView(
  input: string,
  rows: readonly Candidate[],
  wanted: (row: Candidate) => boolean,
  hierarchy: Hierarchy,
  study: Placed,
  withShares = true,
): TableauView {
  const order = hierarchy.strata.flat();
  const shares = hierarchy.reading === 'weights' ? probabilities(rows, hierarchy.values) : undefined;
  return {
    ...header(hierarchy, study, input),
    totals: shares && (withShares ? ['H', 'p'] : ['H']),
    rows: fates(rows, hierarchy).map(({ wins, fatal, tolerated, depth }, r) => ({
      form: rows[r].parse || '∅',
      wins,
      wanted: wanted(rows[r]),
      cells: order.map((c) => writeMarks(rows[r].violations[c], c === fatal ? tolerated : undefined)),
      totals: shares && [
        decimal(harmony(rows[r], hierarchy.values)),
        ...(withShares ? [shares[r].toFixed(3)] : []),
      ],
      fatal: fatal === undefined ? undefined : order.indexOf(fatal),
      shadedFrom: hierarchy.strata.slice(0, depth).flat().length,
      line: study.spanOf(rows[r])?.line,
    })),
  };
}

const MOST_ROWS = 8;

/** A short tableau: the rows asked for, what really wins, and the rest of a table that is small enough. */
export function excerpt(
  tableau: Tableau,
  datum: Datum | undefined,
  shown: readonly Candidate[],
  hierarchy: Hierarchy,
  study: Study,
): TableauView {
  const { candidates } = tableau;
  const best = winners(candidates, hierarchy)
    .slice(0, MOST_ROWS / 2)
    .map((group) => group.example());
  const all =
    candidates instanceof Table && candidates.rivals().length <= MOST_ROWS ? candidates.rivals() : [];
  const rows = all.length > 0 ? all : uniqueBy([...shown, ...best], ({ parse }) => parse);
  return tableauView(tableau.input, rows, ({ overt }) => overt === datum?.overt, hierarchy, study, false);
}

/** One comparative row in the hierarchy's column order. The cell that decides against it counts as fatal. */
export function comparativeView(
  label: string,
  erc: Erc,
  hierarchy: Hierarchy,
  study: Study,
  line?: number,
): TableauView {
  const { strata, values } = hierarchy;
  const order = strata.flat();
  const against = exposed(erc, hierarchy);
  const [wins, deciding] = [against === undefined, against ?? decisive(erc, hierarchy) ?? -1];
  const fatal = wins ? undefined : order.indexOf(deciding);
  const cells = order.map((c, i) =>
    erc.w.includes(c) ? 'W' : erc.l.includes(c) ? `L${i === fatal ? '!' : ''}` : '',
  );
  const shadedFrom = order.findLastIndex((c) => values[c] === values[deciding]) + 1;
  return {
    ...header(hierarchy, study, ''),
    rows: [{ form: label, wins, wanted: false, cells, fatal, shadedFrom, line }],
  };
}
