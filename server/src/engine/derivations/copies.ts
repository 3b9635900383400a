/** Levels are ranked independently, so together they are one problem in which each has its own copy of its constraints. */
import { Table } from '../eval/table';
import { once, uniqueBy } from '../lists';
import {
  sameViolations,
  type Candidate,
  type Candidates,
  type Cost,
  type Count,
  type Spelled,
  type Strata,
} from '../ot/model';

/** By copy: the constraint that it stands for at one level. The other levels' copies have none. */
export type Originals = readonly (number | undefined)[];

/** A candidate with the marks of the copies. It is heard as its whole parse, so none of its structure is hidden. */
export const copyOf = ({ parse, violations }: Candidate, originals: Originals): Candidate => ({
  parse,
  overt: parse,
  violations: originals.map((c) => (c === undefined ? 0 : violations[c])),
});

/** One level's candidates under the copies: the winners, which are copied already, and then their rivals. */
export function copiesOf(
  candidates: Candidates,
  winners: readonly Candidate[],
  originals: Originals,
): Candidates {
  return candidates.isVast
    ? new VastCopies(candidates, winners, originals)
    : tableOf(
        winners,
        candidates.rivals().map((rival) => copyOf(rival, originals)),
      );
}

const tableOf = (winners: readonly Candidate[], rivals: readonly Candidate[]): Table =>
  new Table(uniqueBy([...winners, ...rivals], ({ parse }) => parse));

/** Finds the winners of a ranking by a search of the originals. Any other question has it list their contenders. */
class VastCopies implements Candidates {
  readonly isVast = true;
  readonly isListable = true;
  readonly rows = [];

  private readonly table = once(() => {
    const rivals = this.candidates.rivals().map((rival) => copyOf(rival, this.originals));
    // A winner is a member only if a search has kept those that have its marks.
    const isMember = ({ violations }: Candidate): boolean =>
      rivals.some((rival) => sameViolations(rival.violations, violations));
    return tableOf(this.winners.filter(isMember), rivals);
  });

  constructor(
    private readonly candidates: Candidates,
    private readonly winners: readonly Candidate[],
    private readonly originals: Originals,
  ) {}

  get isEmpty(): boolean {
    return this.candidates.isEmpty;
  }

  get hasContenders(): boolean {
    return this.candidates.hasContenders;
  }

  best(costs: readonly Cost[]): Candidates {
    if (costs.some(({ weights }) => weights)) return this.table().best(costs);
    const strata = this.strataOf(costs.map(({ constraints }) => constraints));
    return this.of(this.candidates.best(strata.map((constraints) => ({ constraints }))));
  }

  optima(strata: Strata): Candidates[] {
    return this.candidates.optima(this.strataOf(strata)).map((group) => this.of(group));
  }

  example(): Candidate {
    const copy = copyOf(this.candidates.example(), this.originals);
    return this.winners.find(({ violations }) => sameViolations(violations, copy.violations)) ?? copy;
  }

  readonly heardAs = (overt: string): Candidates => this.table().heardAs(overt);
  readonly contenders = (): readonly Candidate[] => this.table().contenders();
  readonly contenderGroups = (): Candidates[] => this.table().contenderGroups();
  readonly rivals = (): readonly Candidate[] => this.table().rivals();
  readonly all = (): readonly Candidate[] => this.table().all();
  readonly profiles = (): readonly Candidate[] => this.table().profiles();
  readonly differOn = (constraint: number): boolean => this.table().differOn(constraint);
  readonly differInSound = (): boolean => this.table().differInSound();
  readonly count = (): Count => this.table().count();
  readonly shortest = (limit: number): Spelled[] => this.table().shortest(limit);

  private strataOf(copies: Strata): Strata {
    return copies
      .map((stratum) => stratum.flatMap((copy) => this.originals[copy] ?? []))
      .filter(({ length }) => length > 0);
  }

  private of(some: Candidates): VastCopies {
    return new VastCopies(some, this.winners, this.originals);
  }
}
