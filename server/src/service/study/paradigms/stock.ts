/** The constraints that are tried first: the user's own definitions, and the usual ones. */
import { segmentsOf } from '../../../engine/phonology/forms/form';
import { inputOutputsIn } from '../../../engine/phonology/language';
import type { Named } from '../../../engine/phonology/theory';
import { readList } from '../../../formats/notation/names';
import { windowTestOf, type Proposal } from '../../../engine/induction/space/proposals';
import { isTemplate } from '../../../formats/segments/vocabulary';
import { cached } from '../../../engine/lists';
import type { Stock } from '../../../engine/induction/space/space';
import { comparerFor } from '../../../engine/phonology/alike';
import type { Definition } from '../../../engine/phonology/constraints/definition';
import { isVowel, type Segment } from '../../../engine/phonology/features/segment';
import { USUAL_CONSTRAINTS } from '../../../formats/segments/usual-constraints';
import { usualName } from '../../../formats/segments/usual-names';
import { writeDefinition, textOfName, nameFor } from '../../../formats/segments/write-definition';
import type { Setup } from '../segments/setup';
import { USUAL } from '../../../engine/induction/space/templates';

/** A constraint that the user has defined comes before the usual ones. */
const OWN = 0.75 * USUAL;

const keyOf = (name: string): string => usualName(name).replace(/\s/g, '');
const takenIn = ({ declared }: Setup): Set<string> =>
  new Set(declared.definitions.map(({ name }) => keyOf(name.text)));

const texts = new WeakMap<Definition, string>();

/** A constraint that is given as text. Where the text is just its name, a file needs no line to define it. */
function given(name: string, text: string, { vocabulary }: Setup): Named {
  const definition = [...(vocabulary.tried(text) ?? [])];
  texts.set(definition, text);
  return { name, definition };
}

/** The definition of a proposed constraint, as a file would have it. */
export const textOf = ({ definition }: Pick<Named, 'definition'>): string =>
  texts.get(definition) ?? writeDefinition(definition);

/**
 * The bans that divide mig.lin in a language with words like glap. A grammar that could repair glap too needs the medial one.
 * So does a file that defines *ComplexOnset in its own way, since neither ban may have a name that the user has taken.
 */
function simpleOnsetsIn(setup: Setup): NonNullable<Stock['simpleOnsets']> {
  const taken = takenIn(setup);
  let name = '*MedialComplexOnset';
  for (let n = 2; taken.has(keyOf(name)); n++) name = `*MedialComplexOnset${n}`;
  const medial = given(name, 'C C / V C* _ in onset', setup);
  const usual = '*ComplexOnset';
  return { anywhere: taken.has(keyOf(usual)) ? medial : given(usual, usual, setup), medial };
}

/** What a name in `forbid:` stands for, be it the user's, a usual one, or one that the solver made. */
export function forbiddenBy(name: string, { vocabulary, declared }: Setup): Definition | undefined {
  const isOwn = declared.definitions.some((each) => each.name.text === name);
  const usual = USUAL_CONSTRAINTS.find((each) => keyOf(each.name) === keyOf(name));
  return vocabulary.tried(isOwn ? name : (usual?.text ?? textOfName(name)));
}

/** A markedness constraint as a proposal, or as none if it sees more than a window. */
function proposalOf(named: Named, cost: number, inventory: readonly Segment[]): Proposal[] {
  const test = windowTestOf(named.definition, inventory);
  return test ? [{ ...named, ...test, cost, isUsual: true, isFaithfulness: false }] : [];
}

/** Those of the file's definitions that can be proposed. */
export function ownProposals(setup: Setup, inventory: readonly Segment[]): Proposal[] {
  return setup.declared.definitions
    .filter((each) => !isTemplate(each))
    .flatMap(({ name }) => proposalOf(given(name.text, name.text, setup), OWN, inventory));
}

/** @param forms those that the constraints must be able to judge. */
export function stockOf(
  setup: Setup,
  inventory: readonly Segment[],
  forms = inputOutputsIn(setup.language.mappings).map(({ output }) => segmentsOf(output)),
  partners: Stock['partners'] = new Map(),
): Stock {
  const { forbid } = setup.document.settings;
  const names = (forbid ? readList(forbid.value, []) : []).map(({ text }) => text);
  const forbidden = new Set(names.map(keyOf));
  const definitions = names.map((name) => forbiddenBy(name, setup) ?? []);
  const [areAlike, verdicts] = [comparerFor(setup.language.segments), new Map<string, boolean>()];
  const isForbidden = (proposal: Proposal): boolean =>
    cached(verdicts, textOf(proposal), () =>
      definitions.some((other) => areAlike(proposal.definition, other)),
    );
  const own = ownProposals(setup, inventory);
  const taken = takenIn(setup);
  const ours = USUAL_CONSTRAINTS.flatMap((each, i) =>
    taken.has(keyOf(each.name))
      ? []
      : proposalOf(given(each.name, each.text, setup), USUAL + i / 1000, inventory),
  );
  // Once Gen builds syllables, it cannot make a form that has no vowel.
  const hasSyllables = forms.every((segments) => segments.some(isVowel));
  const isAllowed = (proposal: Proposal): boolean =>
    (hasSyllables || !proposal.isOnCodas) &&
    !forbidden.has(keyOf(proposal.name ?? nameFor(proposal.definition))) &&
    !(proposal.licence && forbidden.has(proposal.licence.family)) &&
    !isForbidden(proposal);
  const bans = simpleOnsetsIn(setup);
  const simpleOnsets = Object.values(bans).some(({ name }) => forbidden.has(keyOf(name))) ? undefined : bans;
  // Where a name is its own definition and the user has defined it anew, theirs holds.
  const named = (definition: Definition): Named => {
    const name = nameFor(definition);
    return taken.has(keyOf(name)) && name === writeDefinition(definition)
      ? given(name, name, setup)
      : { name, definition };
  };
  return {
    inventory,
    partners,
    usual: [...own, ...ours],
    isAllowed,
    named,
    keyOfName: usualName,
    simpleOnsets,
  };
}
