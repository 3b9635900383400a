/** The constraints that are tried first: the user's own definitions, and the usual ones. */
import { readList } from '../../../formats/notation/names';
import { compiled, type Proposal } from '../../../engine/paradigms/proposals';
import { NOTHING, type Link } from '../../../engine/paradigms/model';
import { isMarker, type Slot } from '../../../engine/phonology/gen/links';
import { isTemplate } from '../../../formats/segments/vocabulary';
import { PathCandidate } from '../../../engine/grammar/lattice';
import { cached } from '../../../engine/lists';
import type { Stock } from '../../../engine/paradigms/workshop';
import { comparerFor } from '../../../engine/phonology/constraints/alike';
import type { Definition } from '../../../engine/phonology/constraints/definition';
import { isVowel, type Segment } from '../../../engine/phonology/features/segment';
import { USUAL_CONSTRAINTS } from '../../../formats/segments/usual-constraints';
import { usualName } from '../../../formats/segments/usual-names';
import { SegmentPhonology } from '../../../engine/phonology/phonology';
import type { Setup } from '../segments/setup';
import { textOfName, USUAL } from '../../../engine/paradigms/sketches';

/** A constraint that the user has defined comes before the usual ones. */
const OWN = 0.75 * USUAL;

const keyOf = (name: string): string => usualName(name).replace(/\s/g, '');
const takenIn = ({ declared }: Setup): Set<string> =>
  new Set(declared.definitions.map(({ name }) => keyOf(name.text)));

/**
 * What divides mig.lin in a language that has words like glap. A grammar that could mend glap too needs the narrower one.
 * So does a file that defines *ComplexOnset in its own way, since neither may go by a name that the user has taken.
 */
export function simpleOnsetsIn(setup: Setup): Record<'anywhere' | 'medial', Pick<Proposal, 'name' | 'text'>> {
  const taken = takenIn(setup);
  let name = '*MedialComplexOnset';
  for (let n = 2; taken.has(keyOf(name)); n++) name = `*MedialComplexOnset${n}`;
  const medial = { name, text: 'C C / V C* _ in onset' };
  const builtIn = { name: '*ComplexOnset', text: '*ComplexOnset' };
  return { anywhere: taken.has(keyOf(builtIn.name)) ? medial : builtIn, medial };
}

/** What a name in `forbid:` stands for, be it the user's, a usual one, or one that the solver made. */
export function forbiddenBy(name: string, { vocabulary, declared }: Setup): Definition | undefined {
  const isOwn = declared.definitions.some((each) => each.name.text === name);
  const usual = USUAL_CONSTRAINTS.find((each) => keyOf(each.name) === keyOf(name));
  return vocabulary.tried(isOwn ? name : (usual?.text ?? textOfName(name)));
}

/** Tells whether a proposal bans just what one of some constraints does, in words made of the file's segments. */
export function likenessIn({
  vocabulary,
  language: { segments },
}: Setup): (proposal: Proposal, definitions: readonly Definition[]) => boolean {
  const areAlike = comparerFor(segments);
  const parsed = new Map<string, Definition>();
  return ({ text }, definitions) =>
    definitions.some((definition) =>
      areAlike(
        cached(parsed, text, () => vocabulary.tried(text) ?? []),
        definition,
      ),
    );
}

/** None if the definition sees more than a window. */
function proposalOf(
  given: Pick<Proposal, 'name' | 'text' | 'cost'>,
  { vocabulary }: Setup,
  inventory: readonly Segment[],
): Proposal[] {
  const test = compiled(vocabulary.tried(given.text) ?? [], inventory);
  return test ? [{ ...given, ...test, isUsual: true, isFaithfulness: false }] : [];
}

/** Those of the file's definitions that can be proposed. */
export function ownProposals(setup: Setup, inventory: readonly Segment[]): Proposal[] {
  return setup.declared.definitions
    .filter((each) => !isTemplate(each))
    .flatMap(({ name }) => proposalOf({ name: name.text, text: name.text, cost: OWN }, setup, inventory));
}

/** @param forms what the constraints must be able to judge. */
export function stockOf(
  setup: Setup,
  inventory: readonly Segment[],
  forms: readonly (readonly Segment[])[],
  partners: Stock['partners'] = new Map(),
): Stock {
  const { forbid } = setup.document.settings;
  const names = (forbid ? readList(forbid.value, []) : []).map(({ text }) => text);
  const forbidden = new Set(names.map(keyOf));
  const definitions = names.map((name) => forbiddenBy(name, setup) ?? []);
  const [isLike, verdicts] = [likenessIn(setup), new Map<string, boolean>()];
  const isForbidden = (proposal: Proposal): boolean =>
    cached(verdicts, proposal.text, () => isLike(proposal, definitions));
  const own = ownProposals(setup, inventory);
  const taken = takenIn(setup);
  const ours = USUAL_CONSTRAINTS.flatMap((each, i) =>
    taken.has(keyOf(each.name)) ? [] : proposalOf({ ...each, cost: USUAL + i / 1000 }, setup, inventory),
  );
  // Once Gen builds syllables, it cannot make a form that has no vowel.
  const hasSyllables = forms.every((segments) => segments.some(isVowel));
  const isAllowed = (proposal: Proposal): boolean =>
    (hasSyllables || !proposal.isOnCodas) &&
    !forbidden.has(keyOf(proposal.name)) &&
    !(proposal.licence && forbidden.has(proposal.licence.family)) &&
    !isForbidden(proposal);
  const mayKeepOnsetsSimple = Object.values(simpleOnsetsIn(setup)).every(
    ({ name }) => !forbidden.has(keyOf(name)),
  );
  return { inventory, partners, usual: [...own, ...ours], isAllowed, mayKeepOnsetsSimple };
}

/** A candidate's links, unless it fuses or swaps. */
export function linksIn(
  candidate: PathCandidate,
  phonology: SegmentPhonology,
  inventory: readonly Segment[],
): Link[] | undefined {
  const links = phonology.linksOf(candidate).filter((link) => !isMarker(link));
  const codeOf = (slot?: Slot): number =>
    slot ? inventory.findIndex(({ name }) => name === slot.segment.name) : NOTHING;
  const isPlain = links.every(({ input, output }) =>
    output ? ['kept', 'inserted'].includes(output.fate) && codeOf(output) >= 0 : input!.fate === 'deleted',
  );
  return isPlain ? links.map(({ input, output }) => [codeOf(input), codeOf(output)]) : undefined;
}
