/** What a total ranking makes of an input, from one search of its lattice or none. */
import { onPart, unlessSpent } from '../effort';
import { bestInOrder } from '../eval/evaluate';
import { Sieve } from '../eval/sieve';
import { Lattice } from '../grammar/lattice';
import { cached, packed } from '../lists';
import type { Candidates } from '../ot/model';

/** After so many searches of a small lattice its contenders are listed, and stand in for any more. */
const FEW_RANKINGS = 10;

/** The listing is given up past this effort, which is about that of the searches. */
const CHEAP_LISTING = 100_000;

/** The overt form of the winners, or null if they have several. By a ranking, or by the index of the contender that wins. */
type Outputs = Map<string | number, string | null>;

const known = new WeakMap<Lattice, Outputs>();

/** The overt form that all the winners have. Nothing if they differ in sound, or are the rows of a table. */
export function soleOutputOf(candidates: Candidates, order: readonly number[]): string | undefined {
  if (!(candidates instanceof Lattice)) return undefined;
  const outputs = cached(known, candidates, (): Outputs => new Map());
  if (outputs.size >= FEW_RANKINGS && !candidates.hasContenders) {
    outputs.clear();
    const list = (): unknown => onPart(Infinity, CHEAP_LISTING, () => candidates.contenders());
    if (!candidates.isVast) unlessSpent(list, () => undefined);
  }
  const key = candidates.hasContenders ? Sieve.of(candidates).winner(order) : packed(order);
  const search = (): string | null => {
    const best = bestInOrder(candidates, order);
    return best.isEmpty || best.differInSound() ? null : best.example().overt;
  };
  return cached(outputs, key, search) ?? undefined;
}
