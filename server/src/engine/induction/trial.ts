/** What all repairs share: the data that a theory cannot give, and the trial of another theory on them. */
import { isSpent } from '../effort';
import { Table } from '../eval/table';
import { fromOrder, type Hierarchy } from '../ot/hierarchy';
import type { Candidate, Datum, Restriction } from '../ot/model';
import type { Definition } from '../phonology/constraints/definition';
import { overtOf } from '../phonology/forms/form';
import { genSpecFor } from '../phonology/gen/spec';
import { datumFor, type Attestation } from '../phonology/parses';
import { SegmentPhonology } from '../phonology/phonology';
import { definitionsOf, genOf, phonologyOf, type Theory } from '../phonology/theory';
import { Rivals } from '../search/rivals';
import { solve } from '../search/solve';

/** A theory, and the forms that it ought to give. */
export interface Case {
  readonly theory: Theory;
  readonly attested: readonly Attestation[];
  readonly restrictions: readonly Restriction[];
}

/** Forms that no ranking gives together, and the rivals that show it. */
export interface Conflict {
  readonly attested: readonly Attestation[];
  readonly rivals: readonly Candidate[];
}

/** A constraint that comes after the theory's own, the two at work together, and a ranking that gives all the forms. */
export interface NewConstraint {
  readonly definition: Definition;
  readonly phonology: SegmentPhonology;
  readonly ranking: Hierarchy;
}

/** The phonology with one constraint more, which lets Gen do nothing new but build syllables. It is not remembered. */
export function withConstraint(theory: Theory, definition: Definition): SegmentPhonology {
  const spec = genSpecFor([...definitionsOf(theory), definition], genOf(theory).material);
  return new SegmentPhonology(
    theory.language.script,
    [...theory.constraints, { name: '', definition }],
    spec,
  );
}

/** Its candidates are built only if the search comes to it. */
function lazyDatum({ input, forms, parses, isFixed }: Attestation, phonology: SegmentPhonology): Datum {
  let made: Pick<Datum, 'tableau' | 'acceptable'> | undefined;
  const make = (): NonNullable<typeof made> => {
    const own =
      isFixed && parses.map(({ parse }) => phonology.mostFaithful(input, phonology.script.outputOf(parse)!)!);
    const candidates = own ? phonology.rivalling(input, forms, own) : phonology.candidatesOf(input);
    return {
      tableau: { input: overtOf(input), candidates },
      acceptable: own ? new Table(own.slice(0, 1)) : phonology.parsesOf(input, forms[0]),
    };
  };
  return {
    ...datumFor(forms[0]),
    get tableau() {
      return (made ??= make()).tableau;
    },
    get acceptable() {
      return (made ??= make()).acceptable;
    },
  };
}

/** A ranking that gives some of a case's forms, or a conflict among them. Neither once the effort is spent. */
export function trialOf(
  whole: Case,
  phonology = phonologyOf(whole.theory),
  attested = whole.attested,
): { ranking?: Hierarchy; conflict?: Conflict } {
  if (isSpent()) return {};
  const data = attested.map((each) => lazyDatum(each, phonology));
  const rivals = new Rivals();
  const solution = solve(data, { constraints: phonology.names, restrictions: whole.restrictions }, rivals);
  if (solution.kind !== 'conflict')
    return solution.kind === 'ranking' ? { ranking: fromOrder(solution.order) } : {};
  return {
    conflict: {
      attested: solution.data.map((datum) => attested[data.indexOf(datum)]),
      rivals: solution.data.flatMap((datum) => rivals.of(datum)),
    },
  };
}
