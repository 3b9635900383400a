/** Conjunctions and clones of constraints that have no definitions, worked out from their marks alone. */
import { isSpent, spend } from '../effort';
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

function trialOfColumn(marksOf: Marking, { pairs, constraints, restrictions }: Rows): NewColumn | undefined {
  const size = constraints.length;
  if (!spend(pairs.length * size)) return undefined;
  const rows = pairs.map(({ w, l, winner, loser, datum: { tableau } }): Erc => {
    const lead = marksOf(loser, tableau.input) - marksOf(winner, tableau.input);
    return { w: lead > 0 ? [...w, size] : w, l: lead < 0 ? [...l, size] : l };
  });
  const { strata, stuck } = rcd([...rows, ...restrictionRows(restrictions)], size + 1);
  return stuck.length === 0 ? { marksOf, ranking: fromStrata(strata, size + 1, 'any-order') } : undefined;
}

/** The constraints that the losers of one conflict violate. */
function suspectsIn({ pairs, constraints: { length }, restrictions }: Rows): number[] {
  const conflict = conflictUnder(restrictions, pairs, length) ?? [];
  return range(length).filter((c) => conflict.some((row) => row.datum && row.loser.violations[c] > 0));
}

export function conjoinedColumns(rows: Rows): (NewColumn & { conjuncts: number[] })[] {
  const suspects = suspectsIn(rows);
  return suspects.flatMap((a, i) =>
    suspects.slice(i + 1).flatMap((b) => {
      const column = trialOfColumn(({ violations }) => Number(violations[a] > 0 && violations[b] > 0), rows);
      return column ? { ...column, conjuncts: [a, b] } : [];
    }),
  );
}

/** Pater's (2009) method: a clone is for morphemes that never stand where the original prefers a loser. */
export function clonedColumns(
  rows: Rows,
  morphemesOf: (input: string) => string[],
): (NewColumn & { original: number; morphemes: string[] })[] {
  return suspectsIn(rows).flatMap((original) => {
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
    if (isSpent()) return [];
    const against = where('l');
    const all = [...where('w')].filter((morpheme) => !against.has(morpheme));
    const morphemes = indexed(all) && minimalSubset(all, (kept) => indexed(kept) !== undefined);
    const column = morphemes && indexed(morphemes);
    return column ? { ...column, original, morphemes } : [];
  });
}
