import type { Lattice, PathCandidate } from '../../../engine/grammar/lattice';
import type { Form } from '../../../engine/phonology/forms/form';
import { tellingFeatures } from '../../../engine/phonology/gen/changes';
import { differOn, type Segment } from '../../../engine/phonology/features/segment';
import { correspondents } from '../../../engine/phonology/gen/links';
import type { Finding } from '../../../formats/finding';
import { EMPTY_FORM } from '../../../formats/notation/forms';
import type { Span } from '../../../formats/text';
import type { SegmentList } from '../../study/segments/of-words';
import type { SegmentPhonology } from '../../../engine/phonology/phonology';
import { some, tiesWith } from '../../wording';
import { wideningBehind } from './widening';

/**
 * The warning for a candidate that has the very marks of a winner.
 * @param forms those that are attested. Without any, the winners just have to sound alike.
 */
export function tieIn(
  input: Form,
  forms: readonly Form[],
  groups: readonly Lattice<Form>[],
  span: Span,
  { setup, phonology }: Pick<SegmentList, 'setup' | 'phonology'>,
): Finding[] {
  for (const group of groups) {
    const own: readonly (Form | string)[] = forms.length > 0 ? forms : [group.example().overt];
    const winners = own.map((form) => group.heardAs(form)).find(({ isEmpty }) => !isEmpty);
    const others = group.heardOtherThan(own);
    if (!winners || others.isEmpty) continue;
    const [winner, rival] = [winners.example(), others.example()];
    const [ours, theirs] = [winner, rival].map(({ parse }) => parse || EMPTY_FORM);
    const message = `${theirs} ${tiesWith(ours)}`;
    const widening = wideningBehind([rival, winner], setup, phonology);
    return [
      {
        code: 'tie',
        span,
        message:
          message + adviceOn(input, winner, rival, phonology) + (widening ? ` ${widening.reason}` : ''),
        related: widening && [{ span: widening.span, message: 'The form that lets Gen make this change' }],
      },
    ];
  }
  return [];
}

function adviceOn(
  input: Form,
  winner: PathCandidate,
  rival: PathCandidate,
  phonology: SegmentPhonology,
): string {
  const [ours, theirs] = [winner, rival].map((each) => correspondents(phonology.linksOf(each)));
  const differing = ours.flatMap(({ slot }, i) => (theirs[i]?.slot.segment === slot.segment ? [] : [i]));
  const [at] = differing;
  const isOneSegment = ours.length === theirs.length && differing.length === 1;
  // Features matter only where the two make different things of the same part of the input.
  if (!isOneSegment || ours[at].places.join() !== theirs[at].places.join()) {
    const unused = phonology.unusedAgainst(input, rival, winner);
    if (unused.length > 0) return ` ${some(unused, 'or')} would tell them apart.`;
    return isOneSegment
      ? ` They keep different segments of the input: a constraint against ${theirs[at].slot.segment.name}, or one that protects ${ours[at].slot.segment.name}, would tell them apart.`
      : '';
  }
  const [{ segment, sources }, { segment: other }] = [ours[at].slot, theirs[at].slot];
  const features = tellingFeatures(segment, other);
  const keeps = (each: Segment, feature: string): boolean =>
    sources.some((source) => !differOn(source.segment, each, feature));
  const helping = features.find((feature) => keeps(segment, feature) && !keeps(other, feature));
  const cure = helping ? `Ident(${helping})` : `a constraint against ${other.name}`;
  return features.length > 0
    ? ` ${segment.name} and ${other.name} differ in ${some(features)}: ${cure} would tell them apart.`
    : '';
}
