/** Which reading of a form is the plainest. */
import { sum } from '../lists';
import { differences, type Segment } from './features/segment';
import { segmentsOf, type Form } from './forms/form';
import type { Link } from './gen/links';
import type { Operations } from './gen/spec';

const isGap = ({ input, output }: Link): boolean => input?.fate === 'deleted' || output?.fate === 'inserted';

/** A fusion or a swap that also changes a segment counts as two. */
export function operationsIn(link: Link): number {
  const { fate, sources = [], segment } = link.output ?? {};
  const isChanged = sources.length > 0 && sources.every((source) => source.segment !== segment);
  return Number(isGap(link) || fate === 'fused' || fate === 'delayed') + Number(isChanged);
}

/** @param margin how many consonants the onset or coda has before the link. */
export type Measure = (link: Link, margin: number) => number | boolean;

const featuresChanged: Measure = ({ output }) =>
  sum(output?.sources.map(({ segment }) => differences(segment, output.segment).length) ?? []);
const lacksOnset: Measure = ({ output }) => output?.position?.role === 'nucleus' && output.position.opens;
const widensMargin: Measure = ({ output }, margin) =>
  margin === 1 && output?.position?.role !== 'nucleus' && output?.position?.opens === false;
const isCoda: Measure = ({ output }) => output?.position?.role === 'coda';

/** What makes a reading less plain, the worst first. */
export const TIE_BREAKERS: readonly Measure[] = [
  operationsIn,
  isGap,
  featuresChanged,
  lacksOnset,
  widensMargin,
  isCoda,
];

/** The first three measures as one number. Below them all is a handicap of 1 for each pair of correspondents. */
const [OPERATION, GAP, FEATURE] = [2 ** 40, 2 ** 28, 2 ** 12];

/**
 * Whether every other way to pair a reading's segments with the input's is less plain, even if Gen minded no context.
 * The reading's own pairs are handicapped, so it is the cheapest only if nothing ties with it. False where it cannot tell.
 */
export function isMostFaithful(links: readonly Link[], input: Form, powers: Operations): boolean {
  if (powers.fuses || powers.swaps)
    return (
      sum(links.map(operationsIn)) <= 1 &&
      links.every(({ input: read, output }) => !read === !output && output?.fate !== 'fused')
    );
  const changing = (from: Segment, to: Segment): number =>
    from === to ? 0 : OPERATION + FEATURE * differences(from, to).length;
  const sources = segmentsOf(input);
  const targets = sources.map((segment) => powers.targetsOf(segment));
  const deleting = sources.map((segment) => (powers.deletes(segment) ? OPERATION + GAP : Infinity));
  // By how much of the input is read: the least cost of the output so far.
  const least = [0];
  deleting.forEach((cost, i) => least.push(least[i] + cost));
  let own = sources.length * (OPERATION + GAP);
  let read = 0;
  for (const link of links) {
    const place = link.input ? read++ : -1;
    if (!link.output) continue;
    const { segment } = link.output;
    own += place < 0 ? OPERATION + GAP : changing(sources[place], segment) + 1 - (OPERATION + GAP);
    const inserting = powers.inserts.includes(segment) ? OPERATION + GAP : Infinity;
    let before = least[0];
    least[0] += inserting;
    for (let i = 0; i < sources.length; i++) {
      const pairing = targets[i].includes(segment) ? changing(sources[i], segment) : Infinity;
      const paired = before + pairing + Number(i === place);
      before = least[i + 1];
      least[i + 1] = Math.min(paired, before + inserting, least[i] + deleting[i]);
    }
  }
  return least[sources.length] === own;
}
