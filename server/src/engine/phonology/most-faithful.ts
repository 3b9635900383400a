/** Which parse of an output is the most faithful. That is the one that a typed form stands for. */
import { sum } from '../lists';
import { editDistance, type EditRule } from '../math/edit-distance';
import { differences } from './features/segment';
import { editsBetween } from './forms/align';
import { segmentsOf, type Form } from './forms/form';
import type { Operations } from './gen/layer';
import { isGap, isMarker, operationsIn, outputsIn, type Link } from './forms/links';

/** @param margin how many consonants the onset or coda has before the link. */
export type Measure = (link: Link, margin: number) => number | boolean;

const featuresChanged: Measure = ({ output }) =>
  sum(output?.sources.map(({ segment }) => differences(segment, output.segment).length) ?? []);
const lacksOnset: Measure = ({ output }) => output?.position?.role === 'nucleus' && output.position.opens;
const widensMargin: Measure = ({ output }, margin) =>
  margin === 1 && output?.position?.role !== 'nucleus' && output?.position?.opens === false;
const isCoda: Measure = ({ output }) => output?.position?.role === 'coda';

/** What counts against a parse, the worst first. */
export const TIE_BREAKERS: readonly Measure[] = [
  operationsIn,
  isGap,
  featuresChanged,
  lacksOnset,
  widensMargin,
  isCoda,
];

/**
 * A quick test that no other way to pair a parse's segments with the input's does as well on the first three
 * tie-breakers, even if Gen minded no context. It is false where it cannot tell.
 */
export function isMostFaithful(links: readonly Link[], input: Form, operations: Operations): boolean {
  const changesOneAtMost =
    sum(links.map(operationsIn)) <= 1 &&
    links.every(({ input: read, output }) => !read === !output && output?.fate !== 'fused');
  if (changesOneAtMost || operations.fuses || operations.swaps) return changesOneAtMost;
  const [from, to] = [segmentsOf(input), outputsIn(links).map(({ segment }) => segment)];
  const [pairing, deleting, inserting] = editsBetween(from, to, {
    deletes: (segment) => operations.deletes(segment),
    inserts: (segment) => operations.inserts.includes(segment),
    changes: (source, target) => operations.targetsOf(source).includes(target),
    fuses: false,
    swaps: false,
  });
  // Each of the parse's own pairs costs 1 more, so it is the cheapest only if nothing ties with it.
  const partners: number[] = [];
  const handicapped: EditRule = {
    takes: pairing.takes,
    cost: (i, j) => pairing.cost(i, j) + Number(partners[j] === i),
  };
  let [own, read] = [0, 0];
  for (const link of links.filter((each) => !isMarker(each))) {
    if (link.output) partners.push(link.input ? read : -1);
    own += (!link.input ? inserting : link.output ? handicapped : deleting).cost(read, partners.length - 1);
    if (link.input) read++;
  }
  return editDistance(from.length, to.length, [handicapped, deleting, inserting], own) === own;
}
