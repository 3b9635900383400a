/** Constraints that can be proposed. Each has a definition, and a quick test that gives the same marks on windows. */
import { range, cached } from '../../lists';
import {
  classesIn,
  featuresIn,
  isMember,
  type Bindings,
  type Clause,
  type Definition,
  type Element,
  VOWEL,
  CONSONANT,
} from '../../phonology/constraints/definition';
import { differOn, isVowel, PLACE, type Segment } from '../../phonology/features/segment';
import {
  BOUNDARY_AFTER,
  BOUNDARY_BEFORE,
  DELETED,
  EDGE,
  flagsOf,
  focusOf,
  IN_CODA,
  INSERTED,
  leftOf,
  ON_TIER,
  rightOf,
  sourceOf,
  type Window,
  tiersOf,
} from './windows';

export type Test = (window: Window) => boolean;

export interface Proposal {
  readonly definition: Definition;
  /** Of one that was given. One that is made is named after its definition. */
  readonly name?: string;
  readonly cost: number;
  readonly isViolated: Test;
  /** Whether a first course in phonology would have it. */
  readonly isUsual: boolean;
  readonly isFaithfulness: boolean;
  readonly tier?: number;
  /** Whether it looks at three segments of its tier. */
  readonly isFar?: boolean;
  readonly isOnCodas?: boolean;
  /** The faithfulness constraint that it narrows, and cannot do without. */
  readonly base?: Proposal;
  /** For a plain faithfulness constraint: what it lets Gen do. */
  readonly licence?:
    | { readonly family: 'Max' | 'Dep'; readonly ofVowels: boolean }
    | { readonly family: 'Ident'; readonly feature: string };
}

const keys = new WeakMap<Definition, string>();

/** Equal for proposals that were put together alike. */
export const proposalKey = ({ definition }: Proposal): string =>
  cached(keys, definition, () => JSON.stringify(definition));

/** The plain faithfulness constraint that lets Gen do something. */
export function faithfulness(
  licence: NonNullable<Proposal['licence']>,
  inventory: readonly Segment[],
): Proposal {
  const own =
    licence.family === 'Ident'
      ? licence
      : { family: licence.family, members: licence.ofVowels ? VOWEL : CONSONANT };
  const definition = [{ faithfulness: own, focus: [], left: [], right: [], domains: [] }];
  const kind = licence.family === 'Max' ? DELETED : INSERTED;
  const table = inventory.map((to) =>
    licence.family === 'Ident'
      ? inventory.map((from) => differOn(from, to, licence.feature))
      : range(DELETED + 1).map(
          (source) => source === kind && (to.features.get('syllabic') === '+') === licence.ofVowels,
        ),
  );
  const isViolated: Test = (window) => table[focusOf(window)][sourceOf(window)] === true;
  return { definition, cost: 1, isViolated, isUsual: true, isFaithfulness: true, licence };
}

export const isOutput: Test = (window) => sourceOf(window) <= INSERTED;

/** The test for a markedness constraint, if its pattern fits a window. */
export function windowTestOf(
  definition: Definition,
  inventory: readonly Segment[],
): Pick<Proposal, 'isViolated' | 'tier' | 'isFar' | 'isOnCodas'> | undefined {
  const [clause, other] = definition;
  if (!clause || other || clause.faithfulness || clause.conjunction || clause.index) return undefined;
  const isOnCodas = clause.domains.length > 0;
  const leftOfCoda = isOnCodas ? beforeCoda(clause, inventory) : () => true;
  if (!leftOfCoda) return undefined;
  const onTier = clause.tier?.members;
  const tier =
    onTier &&
    tiersOf(inventory).findIndex((members) =>
      inventory.every((each, code) => members[code] === isMember(each, onTier)),
    );
  const pattern = [...clause.left, ...clause.focus, ...clause.right];
  const written = pattern.filter((each) => !isBoundary(each, '+'));
  const isFar = onTier && written.length === 3;
  const stops = isFar ? [...written.slice(1), written[0]] : written;
  if (
    tier === -1 ||
    stops.length > 3 ||
    (isFar && (tier !== 0 || pattern.length > 3)) ||
    !stops.every(isOneStop)
  )
    return undefined;
  const centre =
    stops.length === 3 || (stops.length === 2 && (onTier || isOnCodas || stops[0].kind !== 'class')) ? 1 : 0;
  if (stops[centre]?.kind !== 'class') return undefined;
  const at = pattern.indexOf(stops[centre]);
  const flags =
    (isBoundary(pattern[at - 1], '+') ? BOUNDARY_BEFORE : 0) |
    (isBoundary(pattern[at + 1], '+') ? BOUNDARY_AFTER : 0);
  const ways = bindingsOf(clause)
    .map((bindings) =>
      [-1, 0, 1].map((side) =>
        range(EDGE + 1).map((code) =>
          takes(stops[centre + side], code === EDGE ? 'edge' : inventory[code], bindings),
        ),
      ),
    )
    .filter((tables) => tables.every((table) => table.includes(true)));
  const source = isOnCodas ? IN_CODA : tier === undefined ? undefined : ON_TIER + tier;
  const isViolated: Test = (window) =>
    (source === undefined ? isOutput(window) : sourceOf(window) === source) &&
    leftOfCoda(leftOf(window)) &&
    (flagsOf(window) & flags) === flags &&
    ways.some(
      ([left, focus, right]) => focus[focusOf(window)] && left[leftOf(window)] && right[rightOf(window)],
    );
  return ways.length > 0 ? { isViolated, tier, isFar, isOnCodas } : undefined;
}

/**
 * For a pattern that is just a coda's consonant, or that and the segment before it: what its domain lets that segment be.
 * Nothing for any other pattern with a domain.
 */
function beforeCoda(
  { left, focus, right, domains, tier }: Clause,
  inventory: readonly Segment[],
): ((code: number) => boolean) | undefined {
  const classes = focus.flatMap((each) =>
    each.kind === 'class' ? [inventory.filter((segment) => isMember(segment, each.members))] : [],
  );
  if (tier || left.length + right.length > 0 || classes.length < focus.length || focus.length > 2)
    return undefined;
  if (domains.join() === 'coda') return (code) => focus.length === 1 || !isVowel(inventory[code]);
  const isRhyme = focus.length === 2 && classes[0].every(isVowel) && !classes[1].some(isVowel);
  return domains.join() === 'syllable' && isRhyme ? () => true : undefined;
}

const isBoundary = (element: Element | undefined, boundary: string): boolean =>
  element?.kind === 'boundary' && element.boundary === boundary;

const isOneStop = (element: Element): boolean =>
  element.kind === 'class' ||
  isBoundary(element, '#') ||
  (element.kind === 'choice' && element.of.every((each) => each.length === 1 && isOneStop(each[0])));

/** Whether an element matches a segment or the word's edge. A missing element matches anything. */
export function takes(
  element: Element | undefined,
  what: Segment | 'edge' | undefined,
  bindings?: Bindings,
): boolean {
  if (!element || !what) return !element;
  if (element.kind === 'choice') return element.of.some(([each]) => takes(each, what, bindings));
  return element.kind === 'class'
    ? what !== 'edge' && isMember(what, element.members, bindings)
    : what === 'edge';
}

function bindingsOf(clause: Clause): Bindings[] {
  const signs = (count: number): string[] =>
    count === 0 ? [''] : signs(count - 1).flatMap((rest) => [`+${rest}`, `-${rest}`]);
  const variables = new Map(
    classesIn(clause)
      .flatMap(featuresIn)
      .flatMap(({ variable, feature }) => (variable ? [[variable, feature]] : [])),
  );
  return [...variables].reduce<Bindings[]>(
    (all, [variable, feature]) =>
      all.flatMap((bindings) =>
        signs(feature === PLACE ? 3 : 1).map((value) => new Map([...bindings, [variable, value]])),
      ),
    [new Map()],
  );
}
