/** Which parse of each attested form is the one that wins. */
import { briefly } from '../effort';
import { optimaUnder } from '../eval/evaluate';
import { overtOf, type Form } from './forms/form';
import { Table } from '../eval/table';
import type { Lattice, PathCandidate } from '../grammar/lattice';
import { inOrder, type Hierarchy } from '../ot/hierarchy';
import { sameViolations, type Candidate, type Datum } from '../ot/model';
import { outranks } from '../ot/partial-order';
import type { Space } from '../search/rankings';
import { pickedBy, Rivals } from '../search/rivals';
import { solve } from '../search/solve';
import type { SegmentPhonology } from './phonology';

/** An input with the forms that are attested for it. */
export interface Attestation {
  readonly input: Form;
  readonly forms: readonly Form[];
  /** For each form: its most faithful parse, or the one that its typed marks are of. */
  readonly parses: readonly PathCandidate[];
  /** Whether typed marks have fixed the parses already. */
  readonly isFixed?: boolean;
}

export interface ChosenParses {
  readonly parses: ReadonlyMap<Attestation, readonly PathCandidate[]>;
  /** Those with forms that no one ranking gives. They have no part in the search for one. */
  readonly varying: ReadonlySet<Attestation>;
  /** Whether some ranking gives all the rest. Nothing if the search stopped at its limit. */
  readonly fits?: boolean;
  /** One that does, or that gives many of them. */
  readonly order?: readonly number[];
}

/** The most conflicts that are set aside, so that the other forms can still get parses that suit each other. */
const MOST_CONFLICTS = 10;

/** A group of winners that has no parse of any attested form, if some order that the claim allows picks one. */
function intruderOn(
  { input, forms }: Attestation,
  claim: Hierarchy,
  phonology: SegmentPhonology,
): Lattice<Form> | undefined {
  return phonology.optima(input, claim).find((group) => forms.every((form) => group.heardAs(form).isEmpty));
}

/** A form keeps its most faithful parse unless the data, or the ranking line, need another. */
export function chooseParses(
  all: readonly Attestation[],
  phonology: SegmentPhonology,
  space: Space,
  claim?: Hierarchy,
): ChosenParses {
  const isPicked = (each: Attestation): boolean =>
    !intruderOn(each, claim!, phonology) &&
    (each.forms.length === 1 ||
      each.forms.every((form) =>
        phonology.optima(each.input, claim!).some((group) => !group.heardAs(form).isEmpty),
      ));
  const picked = new Set(claim ? all.filter(isPicked) : []);
  const varying = new Set(
    all.filter(({ parses }) =>
      parses.some(({ violations }) => !sameViolations(violations, parses[0].violations)),
    ),
  );
  const single = all.filter((each) => !varying.has(each));
  const isClaimed =
    claim &&
    single.every((each) => picked.has(each)) &&
    space.restrictions.every(([high, low]) => outranks(claim, high, low));
  const {
    fits,
    order,
    isPlain = false,
  } = isClaimed
    ? { fits: true, order: claim.strata.flat() }
    : briefly(() => search(single, phonology, space));

  const parsesOf = (each: Attestation): readonly PathCandidate[] => {
    const { input, forms, parses, isFixed } = each;
    const ranking = picked.has(each) ? claim!.strata.flat() : isPlain ? undefined : order;
    if (!ranking || isFixed || varying.has(each)) return parses;
    // The most faithful parse need only beat the other sounds.
    const rivalling = phonology.rivalling(input, forms, parses);
    const winners = picked.has(each) ? phonology.optima(input, claim!) : [];
    const isBest = ({ violations }: Candidate): boolean => sameViolations(violations, parses[0].violations);
    if (winners.length === 1 && isBest(winners[0].example())) return parses;
    const rivals = picked.has(each)
      ? optimaUnder(rivalling, claim!).map((group) => group.example())
      : [pickedBy(ranking, rivalling)];
    if (rivals.every(isBest)) return parses;
    const best = forms.map((form) => phonology.parsesOf(input, form).best(inOrder(ranking)).example());
    const wins = pickedBy(ranking, phonology.candidatesOf(input));
    return sameViolations(best[0].violations, wins.violations) ? best : parses;
  };
  return { parses: new Map(all.map((each) => [each, parsesOf(each)])), varying, fits, order };
}

/** What a datum says of its form, dots and subscripts included. */
export const datumFor = (form: Form): Pick<Datum, 'overt' | 'frequency' | 'among'> => ({
  overt: overtOf(form),
  frequency: 1,
  among: (some) => (some as Lattice<Form>).heardAs(form),
});

function search(
  all: readonly Attestation[],
  phonology: SegmentPhonology,
  space: Space,
): Pick<ChosenParses, 'fits' | 'order'> & { isPlain?: boolean } {
  const plain = all.map(({ input, forms, parses }): Datum => {
    const tableau = { input: overtOf(input), candidates: phonology.rivalling(input, forms, parses) };
    return { ...datumFor(forms[0]), tableau, acceptable: new Table(parses.slice(0, 1)) };
  });
  const first = solve(plain, space);
  if (first.kind === 'ranking') return { fits: true, order: first.order, isPlain: true };

  let data = all.map(({ input, forms: [form] }): Datum => {
    const tableau = { input: overtOf(input), candidates: phonology.candidatesOf(input) };
    return { ...datumFor(form), tableau, acceptable: phonology.parsesOf(input, form) };
  });
  const rivals = new Rivals();
  for (let round = 0; round <= MOST_CONFLICTS; round++) {
    const solution = solve(data, space, rivals);
    if (solution.kind === 'undecided') return { fits: round > 0 ? false : undefined };
    if (solution.kind === 'ranking') return { fits: round === 0, order: solution.order };
    data = data.filter((datum) => datum !== solution.data.at(-1));
  }
  return { fits: false };
}
