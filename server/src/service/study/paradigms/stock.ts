/** The constraints that are tried first: the user's own definitions, and the usual ones. */
import { readList } from '../../../formats/notation/names';
import { compiled, type Proposal } from '../../../engine/paradigms/proposals';
import { NOTHING, type Link } from '../../../engine/paradigms/model';
import { isBoundary, type Slot } from '../../../engine/segments/links';
import { isTemplate } from '../../../formats/segments/vocabulary';
import { PathCandidate } from '../../../engine/grammar/lattice';
import { uniqueBy } from '../../../engine/lists';
import type { Stock } from '../../../engine/paradigms/workshop';
import type { Segment } from '../../../engine/segments/features';
import { USUAL_CONSTRAINTS } from '../../../formats/segments/usual-constraints';
import { usualName } from '../../../formats/segments/usual-names';
import { SegmentalPhonology } from '../segments/phonology';
import type { Setup } from '../segments/setup';
import { USUAL } from '../../../engine/paradigms/sketches';

/** A constraint that the user has defined comes before the usual ones. */
const OWN = 0.75 * USUAL;

export function stockOf(
  { vocabulary, declared, document }: Setup,
  inventory: readonly Segment[],
  partners: Stock['partners'] = new Map(),
): Stock {
  const keyOf = (name: string): string => usualName(name).replace(/\s/g, '');
  const { forbid } = document.settings;
  const forbidden = new Set((forbid ? readList(forbid.value, []) : []).map(({ text }) => keyOf(text)));
  const own = declared.definitions
    .filter((each) => !isTemplate(each))
    .map(({ name }) => ({ name: name.text, text: name.text, cost: OWN }));
  const ours = USUAL_CONSTRAINTS.map((each, i) => ({ ...each, cost: USUAL + i / 1000 }));
  const proposals = uniqueBy([...own, ...ours], ({ name }) => keyOf(name)).flatMap((each): Proposal[] => {
    const test = compiled(vocabulary.tried(each.text) ?? [], inventory);
    return test ? [{ ...each, ...test, isUsual: true, isFaithfulness: false }] : [];
  });
  const isAllowed = ({ name, licence }: Proposal): boolean =>
    !forbidden.has(keyOf(name)) && !(licence && forbidden.has(licence.family));
  return { inventory, partners, usual: proposals, isAllowed };
}

/** A candidate's links, unless it fuses or swaps. */
export function linksIn(
  candidate: PathCandidate,
  phonology: SegmentalPhonology,
  inventory: readonly Segment[],
): Link[] | undefined {
  const links = phonology.linksOf(candidate).filter((link) => !isBoundary(link));
  const codeOf = (slot?: Slot): number =>
    slot ? inventory.findIndex(({ name }) => name === slot.segment.name) : NOTHING;
  const isPlain = links.every(({ input, output }) =>
    output ? ['kept', 'inserted'].includes(output.fate) && codeOf(output) >= 0 : input!.fate === 'deleted',
  );
  return isPlain ? links.map(({ input, output }) => [codeOf(input), codeOf(output)]) : undefined;
}
