/** What all repairs share: the data that a theory cannot give, and the trial of another theory on them. */
import { isSpent } from '../effort';
import { once } from '../lists';
import { fromOrder, type Hierarchy } from '../ot/hierarchy';
import type { Candidate, Datum, Restriction } from '../ot/model';
import type { Definition } from '../phonology/constraints/definition';
import { genSpecFor } from '../phonology/gen/spec';
import { type Attestation, attestedData } from '../phonology/parses';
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

/** A form of a case as a datum of some phonology, in which a parse that is fixed has its marks counted anew. */
export function datumIn(phonology: SegmentPhonology, each: Attestation, own = phonology): Datum {
  const { input, parses, isFixed } = each;
  const recounted = once(() =>
    parses.map((parse) => phonology.mostFaithful(input, own.outputOf(parse, input))!),
  );
  return attestedData(each, phonology, isFixed ? recounted : undefined)[0];
}

/**
 * A ranking that gives some of a case's forms, or a conflict among them. Neither once the effort is spent.
 * @param isGiven a quick proof that an order gives a form, which spares building its candidates.
 */
export function trialOf(
  whole: Case,
  phonology = phonologyOf(whole.theory),
  attested = whole.attested,
  isGiven?: (each: Attestation, order: readonly number[]) => boolean,
): { ranking?: Hierarchy; conflict?: Conflict } {
  if (isSpent()) return {};
  const own = phonologyOf(whole.theory);
  const forms = new Map(attested.map((each) => [datumIn(phonology, each, own), each]));
  const rivals = new Rivals((datum, order) => isGiven?.(forms.get(datum)!, order) ?? false);
  const space = { constraints: phonology.names, restrictions: whole.restrictions };
  const solution = solve([...forms.keys()], space, rivals);
  if (solution.kind !== 'conflict')
    return solution.kind === 'ranking' ? { ranking: fromOrder(solution.order) } : {};
  return {
    conflict: {
      attested: solution.data.map((datum) => forms.get(datum)!),
      rivals: solution.data.flatMap((datum) => rivals.of(datum)),
    },
  };
}
