/** From a file's forms and constraints to its Gen. */
import { cached, uniqueBy } from '../../../engine/lists';
import { align, type Allowed, type Operation } from '../../../engine/phonology/forms/align';
import { Changes, isConceivable } from '../../../engine/phonology/gen/changes';
import { clausesOf, type Definition } from '../../../engine/phonology/constraints/definition';
import { isVowel, type Segment } from '../../../engine/phonology/features/segment';
import { INSERTED, type Output } from '../../../engine/phonology/forms/form';
import { namedFeatures, genSpecFor, type Material, type GenSpec } from '../../../engine/phonology/gen/spec';
import { namesPlaceless, PLACELESS_SOUNDS } from '../../../engine/phonology/gen/steps';
import type { Sounds } from '../../../formats/segments/sounds';
import { isSerial } from '../../../formats/words/derivation';
import { Memo } from '../phonology';
import { SegmentalPhonology } from './phonology';
import { USUAL_INSERTS, type Setup, type Transcribed, type TypedOutput } from './setup';

/** A constraint that takes part. One that is counted by hand has no clauses. */
export interface Named {
  readonly name: string;
  readonly definition: Definition;
}

export type Pair = readonly [Transcribed, TypedOutput];

const memos = new WeakMap<Sounds, Memo<unknown>>();

/** Keeps what was made of some sounds and of the file's classes and definitions, for as long as those stay the same. */
export function remembered<T>({ sounds, declared }: Setup, key: readonly unknown[], make: () => T): T {
  const lines = [declared.classes, declared.definitions, declared.indices].map((some) =>
    some.map(({ name, body }) => [name.text, body.text]),
  );
  return cached(memos, sounds, () => new Memo<unknown>(16)).of(JSON.stringify([lines, key]), make) as T;
}

const namesOf = (segments: readonly Segment[]): string[] => segments.map(({ name }) => name);

const segmentsOf = (output: Output): Segment[] => output.map(({ segment }) => segment);

const aligned = ([{ input }, { sounds }]: Pair, allowed: Allowed): Operation[] | undefined =>
  align(input.morphemes.flat(), segmentsOf(sounds), allowed);

/** What a form does to its input, read as if everything were counted. */
export function operationsOf(pair: Pair, definitions: readonly Definition[]): Operation[] {
  const crosses = namedFeatures(definitions).includes('syllabic');
  return aligned(pair, {
    deletes: () => true,
    inserts: () => true,
    changes: (from, to) => crosses || isConceivable(from, to),
    fuses: clausesOf(definitions, 'Uniformity').length > 0,
    swaps: true,
  })!;
}

/** Those of the file's obstruents in voice, or of its vowels in length. */
export function partnersOf({ segments, sounds }: Setup, feature: 'voice' | 'long'): Segment[] {
  return segments
    .filter((segment) => (feature === 'long' ? isVowel(segment) : segment.features.get('sonorant') === '-'))
    .flatMap((segment) => sounds.partnerOf(segment, feature) ?? []);
}

function inventoryOf(setup: Setup, definitions: readonly Definition[]): readonly Segment[] {
  const { declared, segments, sounds, document } = setup;
  const named = namedFeatures(definitions);
  const placeless = isSerial(document.settings) && namesPlaceless(definitions) ? PLACELESS_SOUNDS : [];
  return declared.segments
    ? segments
    : [
        ...new Set([
          ...segments,
          ...(['voice', 'long'] as const).flatMap((feature) =>
            named.includes(feature) ? partnersOf(setup, feature) : [],
          ),
          ...placeless.flatMap((name) => sounds.find(name) ?? []),
        ]),
      ];
}

function insertsOf(
  setup: Setup,
  pairs: readonly Pair[],
  definitions: readonly Definition[],
): readonly Segment[] {
  if (setup.inserts) return setup.inserts;
  const shown = new Set(
    (clausesOf(definitions, 'Dep').length > 0 ? pairs : []).flatMap((pair) => [
      ...operationsOf(pair, definitions).flatMap(({ kind, to }) => (kind === 'insert' ? to : [])),
      ...segmentsOf(pair[1].sounds.filter(({ label }) => label === INSERTED)),
    ]),
  );
  return shown.size > 0
    ? [...shown].sort((a, b) => (a.name < b.name ? -1 : 1))
    : USUAL_INSERTS.flatMap((name) => setup.sounds.find(name) ?? []);
}

/** The clusters that begin an input or an attested form, or that follow a typed dot. */
function clustersOf({ transcribed }: Setup): Segment[][] {
  const onsetOf = (segments: readonly Segment[]): Segment[] =>
    segments.slice(0, Math.max(0, segments.findIndex(isVowel)));
  const all = transcribed.flatMap(({ input, outputs }) => [
    onsetOf(input.morphemes.flat()),
    ...outputs.flatMap(({ sounds, isAttested }) =>
      sounds.flatMap(({ opens }, i) =>
        opens || (i === 0 && isAttested) ? [onsetOf(segmentsOf(sounds.slice(i)))] : [],
      ),
    ),
  ]);
  return uniqueBy(
    all.filter(({ length }) => length > 1),
    (cluster) => namesOf(cluster).join(' '),
  );
}

const changesIn = (operations: readonly Operation[] = []): (readonly [Segment, Segment])[] =>
  operations.flatMap(({ kind, from, to }) => (kind === 'change' ? [[from[0], to[0]] as const] : []));

/** @param key stands for the definitions. */
function materialOf(setup: Setup, definitions: readonly Definition[], key: string): Material {
  const pairs = setup.transcribed.flatMap((each) => each.outputs.map((output): Pair => [each, output]));
  const named = namedFeatures(definitions);
  const usual = remembered(setup, ['changes', named], () => new Changes(named));
  const material = {
    inventory: inventoryOf(setup, definitions),
    inserts: insertsOf(setup, pairs, definitions),
    clusters: clustersOf(setup),
    changes: usual,
  };
  const plan = genSpecFor(definitions, material);
  const base = {
    ...plan,
    inserts: (segment: Segment) => plan.inserts.includes(segment),
    changes: usual.allows.bind(usual),
  };
  const counted = {
    ...base,
    swaps: true,
    changes: (from: Segment, to: Segment) => usual.allows(from, to) || usual.counts(from, to),
  };
  const readable = remembered(setup, ['readable', key, namesOf(plan.inserts)], () => new Memo<boolean>(2000));
  const unread = pairs.filter(
    (pair) => !readable.of(`${pair[0].text}\n${pair[1].text}`, () => aligned(pair, base) !== undefined),
  );
  const readings = unread.map((pair) => aligned(pair, counted) ?? []);
  // What is plainly a swap is no evidence for two changes.
  const possible = readings.filter((each) => plan.swaps || each.every(({ kind }) => kind !== 'swap'));
  return { ...material, changes: usual.with(possible.flatMap(changesIn)) };
}

/** The plan, with whatever more it takes to read some forms. */
function widened(plan: GenSpec, operations: readonly Operation[]): GenSpec {
  const changes = changesIn(operations);
  const inserted = operations.flatMap(({ kind, to }) => (kind === 'insert' ? to : []));
  return {
    ...plan,
    limits: [],
    deletes: () => true,
    inserts: [...new Set(inserted)],
    targetsOf: (segment) => [
      ...new Set([segment, ...changes.flatMap(([from, to]) => (from === segment ? [to] : []))]),
    ],
    swaps: operations.some(({ kind }) => kind === 'swap'),
    divisions: plan.divisions && { ...plan.divisions, strandsVowels: true },
  };
}

const plans = new WeakMap<Setup, Map<string, ReturnType<typeof planOf>>>();

/** The plan for some constraints, and a key that stands for both. */
export function planOf(
  setup: Setup,
  constraints: readonly Named[],
): { plan: GenSpec; material: Material; key: unknown[] } {
  const own = JSON.stringify(constraints.map(({ name, definition }) => [name, definition.length]));
  return cached(
    cached(plans, setup, () => new Map<string, ReturnType<typeof planOf>>()),
    own,
    () => {
      const definitions = constraints.map(({ definition }) => definition);
      const material = materialOf(setup, definitions, own);
      const { inventory, inserts, clusters, changes } = material;
      const key = [own, namesOf(inventory), namesOf(inserts), clusters.map(namesOf), changes.shown];
      return { plan: genSpecFor(definitions, material), material, key };
    },
  );
}

/**
 * The constraints at work. Unless an edit has changed Gen, this is the same object as before, with all that it knows.
 * @param reading forms to count the marks of, whatever they do. Gen then does little else.
 */
export function phonologyOf(
  setup: Setup,
  constraints: readonly Named[],
  reading?: readonly Pair[],
): SegmentalPhonology {
  const [names, definitions] = [
    constraints.map(({ name }) => name),
    constraints.map(({ definition }) => definition),
  ];
  const { plan, key } = planOf(setup, constraints);
  const spelled = ({ kind, from, to }: Operation): string =>
    `${kind} ${namesOf(from).join()} ${namesOf(to).join()}`;
  const operations =
    reading &&
    uniqueBy(
      reading.flatMap((pair) => operationsOf(pair, definitions)),
      spelled,
    );
  return remembered(
    setup,
    ['phonology', key, operations?.map(spelled)],
    () =>
      new SegmentalPhonology(setup.sounds, names, definitions, operations ? widened(plan, operations) : plan),
  );
}
