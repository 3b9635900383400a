import { groupBy, range, uniqueBy } from '../lists';
import { price } from '../ot/hierarchy';
import { profileKey, type Tableau, type Datum } from '../ot/model';
import type { Candidate, Candidates, Cost, Count, Spelled, Strata } from '../ot/model';
import { possibleWinners } from './possible-winners';

/** The datum that just this candidate wins. */
export function datumOf(tableau: Tableau, winner: Candidate): Datum {
  return { tableau, overt: winner.overt, frequency: 1, acceptable: new Table([winner]) };
}

/** Candidates that somebody listed. */
export class Table implements Candidates {
  readonly isVast = false;
  readonly isListable = true;
  readonly hasContenders = true;
  private knownContenders?: readonly Candidate[];

  constructor(readonly rows: readonly Candidate[]) {}

  /** A table whose rows are known to be distinct contenders. */
  static ofContenders(rows: readonly Candidate[]): Table {
    const table = new Table(rows);
    table.knownContenders = rows;
    return table;
  }

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  best(costs: readonly Cost[]): Table {
    return costs.reduce<Table>((left, cost) => (left.rows.length > 1 ? left.cheapest(cost) : left), this);
  }

  private cheapest(cost: Cost): Table {
    let least = Infinity;
    let best: Candidate[] = [];
    for (const row of this.rows) {
      const paid = price(cost, row.violations);
      if (paid < least) [least, best] = [paid, [row]];
      else if (paid === least) best.push(row);
    }
    return best.length === this.rows.length ? this : new Table(best);
  }

  heardAs(overt: string): Table {
    return new Table(this.rows.filter((row) => row.overt.normalize() === overt.normalize()));
  }

  optima(strata: Strata): Table[] {
    const constraints = strata.flat();
    const groups = groupBy(possibleWinners(this.rows, strata), (row) =>
      constraints.map((c) => row.violations[c]).join(),
    );
    return [...groups.values()].map((rows) => new Table(rows));
  }

  contenders(): readonly Candidate[] {
    if (this.rows.length < 2) return this.rows;
    const all = range(this.rows[0]?.violations.length ?? 0);
    return (this.knownContenders ??= uniqueBy(possibleWinners(this.rows, [all]), profileKey));
  }

  contenderGroups(): Table[] {
    return this.optima([range(this.rows[0]?.violations.length ?? 0)]);
  }

  rivals(): readonly Candidate[] {
    return this.rows;
  }

  all(): readonly Candidate[] {
    return this.rows;
  }

  profiles(): Candidate[] {
    return uniqueBy(this.rows, profileKey);
  }

  example(): Candidate {
    return this.rows[0];
  }

  differOn(constraint: number): boolean {
    return this.rows.some((row) => row.violations[constraint] !== this.rows[0].violations[constraint]);
  }

  differInSound(): boolean {
    return this.rows.some((row) => row.overt.normalize() !== this.rows[0].overt.normalize());
  }

  count(): Count {
    return BigInt(new Set(this.rows.map((row) => row.parse)).size);
  }

  shortest(limit: number): Spelled[] {
    return uniqueBy(this.rows, (row) => row.parse)
      .sort((a, b) => a.parse.length - b.parse.length)
      .slice(0, limit)
      .map(({ parse, overt }) => ({ parse, overt }));
  }
}
