import { bestInOrder } from '../eval/evaluate';
import { Sieve } from '../eval/sieve';
import { Table } from '../eval/table';
import { cached, packed, recentOnly, type Cache } from '../lists';
import { compare } from '../ot/erc';
import { sameViolations, type Candidate, type Candidates, type Datum, type Strata } from '../ot/model';
import { rcd } from '../ot/rcd';
import { wantedContenders } from '../ot/rows';

const MOST_PICKS = 64;
const picks = new WeakMap<Candidates, Cache<string, Candidate>>();

/** A ranking's winner. The last few are kept, since after an edit the same rankings are tried on the same candidates. */
export function pickedBy(order: readonly number[], candidates: Candidates): Candidate {
  const known = cached(picks, candidates, () => recentOnly<Candidate>(MOST_PICKS));
  return cached(known, packed(order), () => bestInOrder(candidates, order).example());
}

/**
 * The losers that data are set against. Where the candidates are vast, these are just the ones that some ranking has
 * wrongly picked so far (Tesar 1997). If no ranking beats those, none beats all the candidates.
 */
export class Rivals {
  private readonly errors = new Map<Datum, Candidate[]>();
  private readonly standIns = new Map<Datum, Datum>();

  /** @param isKnown a quicker proof that an order explains a datum, where there is one. */
  constructor(private readonly isKnown?: (datum: Datum, order: readonly number[]) => boolean) {}

  of(datum: Datum): readonly Candidate[] {
    const { candidates } = datum.tableau;
    return candidates.isVast ? (this.errors.get(datum) ?? []) : candidates.rivals();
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
    const narrowed = this.narrowed(datum);
    if (!wantedContenders(narrowed)[Sieve.of(narrowed.tableau.candidates).winner(order)]) return false;
    return !datum.tableau.candidates.isVast || !this.errs(datum, order);
  }

  /** Looks for a new rival that some refinement of the strata picks. For data without hidden structure. */
  challenge(datum: Datum, strata: Strata): boolean {
    if (!datum.tableau.candidates.isVast) return false;
    const { violations } = datum.acceptable.contenders()[0];
    const order = strata.flat();
    // A rival can do better only on a constraint that the winner violates, so each of those goes first in its stratum.
    const refinements = strata.flatMap((stratum) => {
      const top = order.indexOf(stratum[0]);
      const withFirst = (c: number): number[] => order.filter((other) => other !== c).toSpliced(top, 0, c);
      return stratum.filter((c, i) => i > 0 && violations[c] > 0).map(withFirst);
    });
    return [order, ...refinements].some((refinement) => this.errs(datum, refinement));
  }

  private errs(datum: Datum, order: readonly number[]): boolean {
    const picked = pickedBy(order, datum.tableau.candidates);
    const isLike = ({ violations }: Candidate): boolean => sameViolations(violations, picked.violations);
    if (datum.acceptable.contenders().some(isLike) || this.of(datum).some(isLike)) return false;
    cached(this.errors, datum, () => []).push(picked);
    this.standIns.delete(datum);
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
