/** Conjunctions and clones of constraints that have no definitions, worked out from their marks alone. */
import { affords } from '../effort';
import { minimalSubset, range } from '../lists';
import { conflictUnder } from '../ot/conflict';
import { restrictionRows, type Erc, type Pair } from '../ot/erc';
import { fromStrata, type Hierarchy } from '../ot/hierarchy';
import type { Candidate } from '../ot/model';
import { rcd } from '../ot/rcd';
import type { Space } from '../search/rankings';

/** A candidate's marks in a new column. */
export type Marking = (candidate: Candidate, input: string) => number;

export interface NewColumn {
  readonly marksOf: Marking;
  /** A ranking that fits all the rows with it. It comes after the other constraints. */
  readonly ranking: Hierarchy;
}

/** Winner–loser pairs that no ranking fits. */
export interface Rows extends Space {
  readonly pairs: readonly Pair[];
}

/** The steps that it costs to look up the morphemes of a pair's input. */
const SPLITTING = 500;

function trialOfColumn(marksOf: Marking, { pairs, constraints, restrictions }: Rows): NewColumn | undefined {
  const size = constraints.length;
  if (!affords(pairs.length * size)) return undefined;
  const rows = pairs.map(({ w, l, winner, loser, datum: { tableau } }): Erc => {
    const lead = marksOf(loser, tableau.input) - marksOf(winner, tableau.input);
    return { w: lead > 0 ? [...w, size] : w, l: lead < 0 ? [...l, size] : l };
  });
  const { strata, stuck } = rcd([...rows, ...restrictionRows(restrictions)], size + 1);
  return stuck.length === 0 ? { marksOf, ranking: fromStrata(strata, size + 1, 'any-order') } : undefined;
}

/** One conflict among the rows, and the constraints that its losers violate. */
function conflictAmong(rows: Rows): { conflict: Rows; suspects: number[] } {
  const { length } = rows.constraints;
  const pairs = (conflictUnder(rows.restrictions, rows.pairs, length) ?? []).filter(
    (row) => row.datum !== undefined,
  );
  const suspects = range(length).filter((c) => pairs.some(({ loser }) => loser.violations[c] > 0));
  return { conflict: { ...rows, pairs }, suspects };
}

export function conjoinedColumns(rows: Rows): (NewColumn & { conjuncts: number[] })[] {
  const { conflict, suspects } = conflictAmong(rows);
  return suspects.flatMap((a, i) =>
    suspects.slice(i + 1).flatMap((b) => {
      const marksOf: Marking = ({ violations }) => Number(violations[a] > 0 && violations[b] > 0);
      const column = trialOfColumn(marksOf, conflict) && trialOfColumn(marksOf, rows);
      return column ? { ...column, conjuncts: [a, b] } : [];
    }),
  );
}

/** Pater's (2009) method: a clone is for morphemes that never stand where the original prefers a loser. */
export function clonedColumns(
  rows: Rows,
  morphemesOf: (input: string) => string[],
): (NewColumn & { original: number; morphemes: string[] })[] {
  return conflictAmong(rows).suspects.flatMap((original) => {
    const where = (side: 'w' | 'l'): Set<string> =>
      new Set(
        rows.pairs.flatMap((pair) =>
          pair[side].includes(original) ? morphemesOf(pair.datum.tableau.input) : [],
        ),
      );
    const indexed = (listed: readonly string[]): NewColumn | undefined =>
      trialOfColumn(
        ({ violations }, input) =>
          morphemesOf(input).some((each) => listed.includes(each)) ? violations[original] : 0,
        rows,
      );
    if (!affords(SPLITTING * rows.pairs.length)) return [];
    const against = where('l');
    const all = [...where('w')].filter((morpheme) => !against.has(morpheme));
    const morphemes = indexed(all) && minimalSubset(all, (kept) => indexed(kept) !== undefined);
    const column = morphemes && indexed(morphemes);
    return column ? { ...column, original, morphemes } : [];
  });
}
