import { bestInOrder, challengersOf } from '../eval/evaluate';
import { Sieve } from '../eval/sieve';
import { Table } from '../eval/table';
import { cached, packed, recentOnly, type Cache } from '../lists';
import { compare } from '../ot/erc';
import { sameViolations, type Candidate, type Candidates, type Datum, type Strata } from '../ot/model';
import { rcd } from '../ot/rcd';
import { wantedContenders, winnerOf } from '../ot/rows';

const MOST_PICKS = 64;
const picks = new WeakMap<Candidates, Cache<string, Candidate>>();

/** A ranking's winner. The last few are kept, since after an edit the same rankings are tried on the same candidates. */
export function pickedBy(order: readonly number[], candidates: Candidates): Candidate {
  const known = cached(picks, candidates, () => recentOnly<Candidate>(MOST_PICKS));
  return cached(known, packed(order), () => bestInOrder(candidates, order).example());
}

/** The most data whose contenders are listed. */
const MOST_LISTED = 200;

/** Whether a datum's rivals are better searched for than listed: its lattice is vast, or the list is long. */
export const searchedIn =
  (data: readonly Datum[]) =>
  ({ tableau: { candidates } }: Datum): boolean =>
    data.length > MOST_LISTED ? !(candidates instanceof Table) : candidates.isVast;

/**
 * The losers that data are set against. Where the candidates are vast, these are just the ones that some ranking has
 * wrongly picked so far (Tesar 1997). If no ranking beats those, none beats all the candidates.
 */
export class Rivals {
  /** The data that are likely to go wrong, since they have before. In a long list they are tried early. */
  readonly suspects = new Set<Datum>();
  private readonly errors = new Map<Datum, Candidate[]>();
  private readonly standIns = new Map<Datum, Datum>();

  /** @param isKnown a quicker proof that an order explains a datum, where there is one. */
  constructor(private readonly isKnown?: (datum: Datum, order: readonly number[]) => boolean) {}

  of(datum: Datum): readonly Candidate[] {
    const { candidates } = datum.tableau;
    return candidates.isVast ? this.errorsOn(datum) : candidates.rivals();
  }

  errorsOn(datum: Datum): readonly Candidate[] {
    return this.errors.get(datum) ?? [];
  }

  /** The datum with only its rivals and its own parses for candidates. */
  narrowed(datum: Datum): Datum {
    if (!datum.tableau.candidates.isVast) return datum;
    return cached(this.standIns, datum, () => {
      const parses = datum.acceptable.contenders();
      const tableau = { input: datum.tableau.input, candidates: new Table([...parses, ...this.of(datum)]) };
      return { tableau, overt: datum.overt, frequency: datum.frequency, acceptable: new Table(parses) };
    });
  }

  /** Whether a total ranking explains the datum. If it picks something else, that becomes a rival. */
  explains(datum: Datum, order: readonly number[]): boolean {
    if (this.isKnown?.(datum, order)) return true;
    const { candidates } = datum.tableau;
    // Most data are never wrong, and one search each is then all that they cost.
    if (candidates.hasContenders || this.errors.has(datum)) {
      const narrowed = this.narrowed(datum);
      if (!wantedContenders(narrowed)[Sieve.of(narrowed.tableau.candidates).winner(order)]) return false;
      if (narrowed === datum) return true;
    }
    return !datum.acceptable.isEmpty && !this.errs(datum, order, pickedBy(order, candidates));
  }

  /** Looks for a new rival that some refinement of the strata picks. For data without hidden structure. */
  challenge(datum: Datum, strata: Strata): boolean {
    const { candidates } = datum.tableau;
    const searched = candidates.hasContenders ? Table.ofContenders(candidates.contenders()) : candidates;
    for (const picked of challengersOf(winnerOf(datum).violations, searched, strata))
      if (this.errs(datum, strata.flat(), picked.example())) return true;
    return false;
  }

  /** Whether a pick is none of a datum's parses. It is then noted. */
  private errs(datum: Datum, order: readonly number[], picked: Candidate): boolean {
    const { acceptable } = datum;
    const isLike = ({ violations }: Candidate): boolean => sameViolations(violations, picked.violations);
    const parses = acceptable.hasContenders
      ? acceptable.contenders()
      : [bestInOrder(acceptable, order).example()];
    if (parses.some(isLike) || this.errorsOn(datum).some(isLike)) return false;
    cached(this.errors, datum, () => []).push(picked);
    this.standIns.delete(datum);
    this.suspects.add(datum);
    return true;
  }
}

/** Rivals that between them beat a candidate under every ranking. Nothing if it can win. */
export function boundersOf({ violations }: Candidate, candidates: Candidates): Candidate[] | undefined {
  const rivals: Candidate[] = [];
  for (;;) {
    const rows = rivals.map((rival) => compare(violations, rival.violations));
    const { strata, stuck } = rcd(rows, violations.length);
    if (stuck.length > 0) return rivals;
    const picked = bestInOrder(candidates, strata.flat()).example();
    if (sameViolations(picked.violations, violations)) return undefined;
    rivals.push(picked);
  }
}

export function canWin(candidate: Candidate, candidates: Candidates): boolean {
  return boundersOf(candidate, candidates) === undefined;
}

/** Of some candidates: those that can win, or failing that the best of the others. */
export function viable(some: Candidates, candidates: Candidates): readonly Candidate[] {
  const best = some.contenders();
  const unbounded = best.length > 1 ? best.filter((parse) => canWin(parse, candidates)) : [];
  return unbounded.length > 0 ? unbounded : best;
}
