import type { Lattice, PathCandidate } from '../../../engine/grammar/lattice';
import { tellingFeatures } from '../../../engine/segments/changes';
import { differOn, type Segment } from '../../../engine/segments/features';
import type { Finding } from '../../../formats/finding';
import { EMPTY_FORM } from '../../../formats/notation/forms';
import type { Span } from '../../../formats/text';
import type { SegmentalPhonology } from '../../study/segments/phonology';
import { some } from '../../wording';

/**
 * The warning for a candidate that has the very marks of a winner.
 * @param forms those that are attested. Without any, the winners just have to sound alike.
 */
export function tieIn(
  input: string,
  forms: readonly string[],
  groups: readonly Lattice[],
  span: Span,
  phonology: SegmentalPhonology,
): Finding[] {
  for (const group of groups) {
    const own = forms.length > 0 ? forms : [group.example().overt];
    const winners = own.map((form) => group.heardAs(form)).find(({ isEmpty }) => !isEmpty);
    const others = group.heardOtherThan(own);
    if (!winners || others.isEmpty) continue;
    const [winner, rival] = [winners.example(), others.example()];
    const [ours, theirs] = [winner, rival].map(({ parse }) => parse || EMPTY_FORM);
    const message = `${theirs} has the same violations as the winner ${ours}, so every ranking picks both or neither.`;
    return [{ code: 'tie', span, message: message + adviceOn(input, winner, rival, phonology) }];
  }
  return [];
}

function adviceOn(
  input: string,
  winner: PathCandidate,
  rival: PathCandidate,
  phonology: SegmentalPhonology,
): string {
  const [ours, theirs] = [winner, rival].map((each) =>
    phonology.linksOf(each).flatMap(({ output }) => output ?? []),
  );
  const differing = ours.flatMap((slot, i) => (theirs[i]?.segment === slot.segment ? [] : [i]));
  if (ours.length !== theirs.length || differing.length !== 1) {
    const unused = phonology.unusedAgainst(input, rival.parse, winner.parse);
    return unused.length > 0 ? ` ${some(unused, 'or')} would tell them apart.` : '';
  }
  const [{ segment, sources }, { segment: other }] = [ours[differing[0]], theirs[differing[0]]];
  const features = tellingFeatures(segment, other);
  const keeps = (each: Segment, feature: string): boolean =>
    sources.some((source) => !differOn(source.segment, each, feature));
  const helping = features.find((feature) => keeps(segment, feature) && !keeps(other, feature));
  const cure = helping ? `Ident(${helping})` : `a constraint against ${other.name}`;
  return features.length > 0
    ? ` ${segment.name} and ${other.name} differ in ${some(features)}: ${cure} would tell them apart.`
    : '';
}
