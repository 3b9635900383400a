import { bestInOrder } from '../eval/evaluate';
import { Table } from '../eval/table';
import { range } from '../lists';
import { fusionalReduction, informative, isNeeded, necessaryPairs, type Argument } from '../ot/basis';
import { Columns } from '../ot/columns';
import { restrictionRows, type Pair, type Row } from '../ot/erc';
import type { Problem, Restriction } from '../ot/model';
import { rcd } from '../ot/rcd';
import { pairsOf } from '../ot/rows';
import type { Parsing } from '../search/parsings';

/** All that compatible rows prove about the ranking. */
export interface Evidence {
  /** The rows that say anything, with the restrictions. */
  readonly rows: readonly Row[];
  readonly basis: readonly Argument<Row>[];
  readonly necessary: readonly Restriction[];
  /** The constraints without which some winner loses, and the others. */
  readonly needed: readonly number[];
  readonly spare: readonly number[];
  /** Whether all the spare ones can go together. */
  readonly allAtOnce: boolean;
}

/** What the data prove under one parsing of their hidden structure. */
export function evidenceOf({ winners }: Parsing, problem: Problem): Evidence {
  const pairs = problem.data.flatMap((datum, d) => pairsOf(datum, winners[d]));
  return evidenceFrom(pairs, problem);
}

export function evidenceFrom(
  pairs: readonly Pair[],
  { constraints: { length: size }, restrictions, data }: Problem,
): Evidence {
  const rows = informative<Row>([...pairs, ...restrictionRows(restrictions)]);
  const basis = fusionalReduction(rows, size).sort((a, b) => b.entailed.length - a.entailed.length);
  const columns = Columns.of(pairs, size);
  // A lattice's contenders leave out the losers that these constraints alone tell from a winner.
  const breakTies = (some: readonly number[]): boolean => {
    const others = (constraints: readonly number[]): number[] => constraints.filter((c) => !some.includes(c));
    const searched = data.filter(({ tableau }) => !(tableau.candidates instanceof Table));
    if (searched.length === 0) return false;
    const order = others(
      rcd(
        pairs.map(({ w, l }) => ({ w: others(w), l: others(l) })),
        size,
      ).strata.flat(),
    );
    return searched.some(({ tableau }) => {
      const best = bestInOrder(tableau.candidates, order);
      return some.some((c) => best.differOn(c));
    });
  };
  const needed = range(size).filter((c) => isNeeded([c], columns) || breakTies([c]));
  const spare = range(size).filter((c) => !needed.includes(c));
  return {
    rows,
    basis,
    necessary: necessaryPairs(basis, size),
    needed,
    spare,
    allAtOnce: !isNeeded(spare, columns) && !breakTies(spare),
  };
}
