import { cached, uniqueBy } from '../../lists';
import type { Changes } from './changes';
import {
  clausesOf,
  isIn,
  isMember,
  leavesOf,
  mentionsSyllables,
  MORPHEME_DOMAINS,
  namesBoundary,
  type Clause,
  type Definition,
  type Family,
} from '../constraints/definition';
import type { Segment } from '../features/segment';
import type { Index } from '../forms/indices';
import type { Slot } from './links';
import { divisionsFor, type Divisions } from './syllables';

/** The operations that Gen has. */
export interface Operations {
  deletes(segment: Segment): boolean;
  readonly inserts: readonly Segment[];
  /** What a segment may become, itself first. */
  targetsOf(segment: Segment): readonly Segment[];
  readonly fuses: boolean;
  readonly swaps: boolean;
}

/** What candidates record besides syllables. Each thing makes more of them to search. */
export interface Annotations {
  readonly dividesInput: boolean;
  readonly morphemes: 'none' | 'boundaries' | 'roots';
  readonly indices: readonly Index[];
  /** Which operations record their sites. */
  readonly sites: 'none' | 'insertions' | 'all';
}

/** What Gen does, and what its candidates record. */
export interface GenSpec extends Operations, Annotations {
  /** The segments that an input may have. */
  readonly inventory: readonly Segment[];
  /** Operations that are allowed only where one of some clauses counts them. */
  readonly limits: readonly { readonly fate: Slot['fate']; readonly clauses: readonly Clause[] }[];
  /** Without them, it builds no syllables. */
  readonly divisions?: Divisions;
}

/** What a file's own forms and settings bring to Gen. */
export interface Material {
  readonly inventory: readonly Segment[];
  readonly inserts: readonly Segment[];
  readonly changes: Changes;
  /** The onsets of several consonants that its forms have. */
  readonly clusters: readonly (readonly Segment[])[];
}

const OPERATIONS: readonly [Family, Slot['fate']][] = [
  ['Max', 'deleted'],
  ['Dep', 'inserted'],
  ['Uniformity', 'fused'],
  ['Linearity', 'delayed'],
];

export function namedFeatures(definitions: readonly Definition[]): string[] {
  return [...new Set(clausesOf(definitions, 'Ident').map(({ faithfulness }) => faithfulness!.feature!))];
}

/** Whether some constraint of a family is about a segment, wherever it stands. */
export function isCounted(definitions: readonly Definition[], family: Family): (segment: Segment) => boolean {
  const classes = clausesOf(definitions, family).map(({ faithfulness }) => faithfulness!.members);
  return (segment) => classes.some((members) => !members || isMember(segment, members));
}

export function annotationsFor(definitions: readonly Definition[]): Annotations {
  const leaves = definitions.map(leavesOf);
  const clauses = leaves.flat();
  const indices = uniqueBy(
    clauses.flatMap(({ index }) => index ?? []),
    ({ name }) => name,
  );
  const hasDomains = indices.length > 0 || clauses.some((clause) => isIn(clause, MORPHEME_DOMAINS));
  const hasBoundaries =
    hasDomains ||
    clausesOf(leaves, 'Contiguity').length > 0 ||
    clauses.some((clause) => namesBoundary(clause, '+'));
  const sited = clausesOf(leaves, 'Contiguity', 'Anchor-L', 'Anchor-R');
  return {
    dividesInput: [...clausesOf(leaves, 'Max'), ...sited].some(mentionsSyllables),
    morphemes: clauses.some((clause) => isIn(clause, ['root', 'affix']))
      ? 'roots'
      : hasBoundaries
        ? 'boundaries'
        : 'none',
    indices,
    sites: sited.length > 0 ? 'all' : hasDomains ? 'insertions' : 'none',
  };
}

/** Gen does only what some constraint counts. */
export function genSpecFor(
  definitions: readonly Definition[],
  { inventory, inserts, changes, clusters }: Material,
): GenSpec {
  const clauses = definitions.flat();
  const targets = new Map<Segment, Segment[]>();
  const isAnywhere = ({ left, right, domains, tier, index }: Clause): boolean =>
    left.length + right.length + domains.length === 0 && !tier && !index;
  const isGeneral = (clause: Clause): boolean => isAnywhere(clause) && !clause.faithfulness!.members;
  return {
    inventory,
    deletes: isCounted(definitions, 'Max'),
    inserts: inserts.filter(isCounted(definitions, 'Dep')),
    targetsOf: (from) =>
      cached(targets, from, () => [
        from,
        ...inventory.filter((to) => to !== from && changes.allows(from, to)),
      ]),
    fuses: clausesOf(definitions, 'Uniformity').length > 0,
    swaps: clausesOf(definitions, 'Linearity').length > 0,
    limits: OPERATIONS.map(([family, fate]) => ({ fate, clauses: clausesOf(definitions, family) })).filter(
      // What is deleted or inserted anywhere needs only the test of its class.
      ({ fate, clauses: own }) =>
        own.length > 0 &&
        !own.some(isGeneral) &&
        !(['deleted', 'inserted'].includes(fate) && own.every(isAnywhere)),
    ),
    divisions: clauses.some(mentionsSyllables)
      ? divisionsFor(definitions, [...inventory, ...inserts], clusters)
      : undefined,
    ...annotationsFor(definitions),
  };
}
