/** Gen in the codes of an inventory, for the evaluator. */
import { cached, range } from '../lists';
import { isVowel } from '../phonology/features/segment';
import { Changes } from '../phonology/features/changes';
import { NO_SEGMENT, type CodedLink } from '../induction/space/phones';
import { proposalKey, type Proposal } from '../induction/space/proposals';
import { tiersOf } from '../induction/space/windows';
import type { Stock } from '../induction/space/space';

/** Each list is by segment. */
export interface CodedGen {
  /** What a segment may become, itself first. */
  readonly targets: readonly (readonly number[])[];
  readonly deletes: readonly boolean[];
  readonly inserts: readonly number[];
  readonly tiers: readonly (readonly boolean[])[];
}

const known = new WeakMap<Stock, Map<string, CodedGen>>();

/** The Gen that some constraints license. @param shown the unfaithful links of the attested forms. */
export function codedGen(
  stock: Stock,
  constraints: readonly Proposal[],
  shown: readonly CodedLink[],
): CodedGen {
  const { inventory, partners } = stock;
  const licensed = constraints.filter(({ licence }) => licence);
  const key = `${licensed.map(proposalKey).sort().join()} ${shown.join(' ')}`;
  return cached(
    cached(known, stock, () => new Map<string, CodedGen>()),
    key,
    () => {
      const licences = licensed.map(({ licence }) => licence!);
      const named = licences.flatMap((each) => (each.family === 'Ident' ? [each.feature] : []));
      const changes = new Changes(named).with(
        shown
          .filter((link) => !link.includes(NO_SEGMENT))
          .map(([from, to]) => [inventory[from], inventory[to]]),
      );
      const made = range(inventory.length).filter(
        (code) => !partners.has(code) || named.includes(partners.get(code)!),
      );
      return {
        targets: inventory.map((segment, from) => [
          from,
          ...made.filter((to) => to !== from && changes.allows(segment, inventory[to])),
        ]),
        deletes: inventory.map((segment) =>
          licences.some((each) => each.family === 'Max' && each.ofVowels === isVowel(segment)),
        ),
        inserts: shown.flatMap(([from, to]) => (from === NO_SEGMENT ? [to] : [])),
        tiers: tiersOf(inventory),
      };
    },
  );
}
