import { range } from '../lists';
import { fusionalReduction, informative, isNeeded, necessaryPairs, type Argument } from './basis';
import { Columns } from './columns';
import { restrictionRows, type Pair, type Row } from './erc';
import type { Problem, Restriction } from './model';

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

export function evidenceFrom(
  pairs: readonly Pair[],
  { constraints: { length: size }, restrictions }: Problem,
): Evidence {
  const rows = informative<Row>([...pairs, ...restrictionRows(restrictions)]);
  const basis = fusionalReduction(rows, size).sort((a, b) => b.entailed.length - a.entailed.length);
  const columns = Columns.of(pairs, size);
  const needed = range(size).filter((c) => isNeeded([c], columns));
  const spare = range(size).filter((c) => !needed.includes(c));
  return {
    rows,
    basis,
    necessary: necessaryPairs(basis, size),
    needed,
    spare,
    allAtOnce: !isNeeded(spare, columns),
  };
}
