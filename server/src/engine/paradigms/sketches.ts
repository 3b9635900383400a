/** The parts from which new constraints are made, and how they are written. */
import { isVowel, PLACE, PLACES, type Segment } from '../phonology/features/segment';
import { distinctiveFeatures } from '../phonology/features/natural-classes';
import { isOutput, type Proposal, type Test } from './proposals';
import {
  BOUNDARY_AFTER,
  BOUNDARY_BEFORE,
  EDGE,
  flagsOf,
  focusOf,
  IN_CODA,
  IN_ROOT,
  leftOf,
  ON_TIER,
  rightOf,
  SOURCE_BITS,
  sourceOf,
  TIERS,
  type Window,
} from './windows';

const SIDES = { left: leftOf, focus: focusOf, right: rightOf };
type Side = keyof typeof SIDES;

/** One condition on a window. */
export interface Atom {
  readonly cost: number;
  readonly test: Test;
  /** What it adds to the bracket of a side. */
  readonly values?: Partial<Record<Side, string>>;
  /** Whether that is all that can be said of the side. */
  readonly isWhole?: boolean;
  /** Whether faithfulness that is narrowed just so is a usual constraint. */
  readonly isClassic?: boolean;
  readonly mark?: 'before' | 'after' | 'root' | 'affix' | '+' | '-';
}

/** What is narrowed: a faithfulness constraint, or a ban on every segment of the output, of a tier or of the codas. */
export interface Frame {
  readonly base?: Proposal;
  readonly tier?: number;
  readonly isOnCodas?: boolean;
  readonly cost: number;
  readonly counts: Test;
  /** A window without what the frame cannot see. */
  readonly seen: (window: Window) => Window;
  readonly atoms: readonly Atom[];
}

/** The features that a first course leans on. Others cost a little more. */
const PLAIN = [
  'sonorant',
  'continuant',
  'nasal',
  'voice',
  ...PLACES,
  'high',
  'low',
  'back',
  'round',
  'long',
  'strident',
];

/** The positions and classes to which faithfulness is commonly narrowed. */
const CLASSIC = {
  Ident: [
    'root',
    'right V',
    'right +sonorant',
    '+',
    '-',
    'focus -sonorant',
    'focus +nasal',
    'focus V',
    'focus +long',
  ],
  Max: [
    'root',
    'right V',
    'left V',
    'left C',
    'left #',
    'right #',
    'focus +nasal',
    'focus +strident',
    'focus +long',
    'focus -high',
    'focus +sonorant',
    'focus -sonorant',
  ],
  Dep: ['left #', 'right #', 'before'],
};

/** A usual constraint costs as much as two plain faithfulness constraints. */
export const USUAL = 2;

export class Sketchbook {
  readonly markedness: readonly Frame[];
  private readonly classes: Readonly<Record<Side, Atom[]>>;

  constructor(private readonly inventory: readonly Segment[]) {
    const features = distinctiveFeatures(inventory).filter((feature) => feature !== 'syllabic');
    const costOf = (feature: string): number => (PLAIN.includes(feature) || feature === PLACE ? 1 : 1.4);
    const atomsOn = (side: Side): Atom[] => {
      const atom = (
        text: string,
        cost: number,
        has: (segment: Segment) => boolean,
        isWhole = false,
        atEdge = false,
      ): Atom => {
        const table = Object.assign(inventory.map(has), { [EDGE]: atEdge });
        const at = SIDES[side];
        return { cost, isWhole, values: { [side]: text }, test: (window) => table[at(window)] === true };
      };
      const edges = [
        atom('#', 0.5, () => false, true, true),
        atom('{C, #}', 0.7, (each) => !isVowel(each), true, true),
        atom('X', 0.8, () => true, true),
      ];
      return [
        atom('C', 0.5, (each) => !isVowel(each)),
        atom('V', 0.5, isVowel),
        ...(side === 'focus' ? [] : edges),
        ...features.flatMap((feature) =>
          ['+', '-'].map((sign) =>
            atom(sign + feature, costOf(feature), (each) => each.features.get(feature) === sign),
          ),
        ),
        ...inventory.map((segment) => atom(segment.name, 2, (each) => each === segment, true)),
      ];
    };
    this.classes = { left: atomsOn('left'), focus: atomsOn('focus'), right: atomsOn('right') };
    const disagreeing = (first: Side, second: Side): Atom[] =>
      [...features, PLACE].map((feature) => {
        const table = inventory.map((a) => inventory.map((b) => isOpposed(a, b, feature)));
        return {
          cost: costOf(feature),
          values: { [first]: `α${feature}`, [second]: `-α${feature}` },
          test: (window) => table[SIDES[first](window)]?.[SIDES[second](window)] === true,
        };
      });
    const { left, focus, right } = this.classes;
    const sourceless = (window: Window): Window => window & ~SOURCE_BITS;
    this.markedness = [
      {
        isOnCodas: true,
        cost: 3.8,
        counts: (window) => sourceOf(window) === IN_CODA,
        seen: sourceless,
        atoms: focus,
      },
      {
        cost: 3.2,
        counts: isOutput,
        seen: sourceless,
        atoms: [
          ...focus,
          ...right,
          ...left,
          ...disagreeing('focus', 'right'),
          ...boundaries(1.5),
          ...domains(2),
        ],
      },
      ...TIERS.map((_, tier) => ({
        tier,
        cost: 3.5 + tier,
        counts: (window: Window) => sourceOf(window) === ON_TIER + tier,
        seen: sourceless,
        atoms: [
          ...focus,
          ...left.filter(({ values }) => values!.left !== '{C, #}'),
          ...(tier === 0 ? right.filter(({ values }) => values!.right !== '{C, #}') : []),
          ...disagreeing('left', 'focus'),
          ...domains(2),
        ],
      })),
    ];
  }

  narrowing(base: Proposal): Frame {
    const { inventory, classes } = this;
    const { licence } = base;
    const feature = licence?.family === 'Ident' ? licence.feature : undefined;
    // The class of an Ident takes in both correspondents.
    const focus = classes.focus.map((atom) =>
      feature
        ? { ...atom, test: (window: Window) => atom.test(window) && atom.test(sourceOf(window) << 7) }
        : atom,
    );
    const signs = (feature && feature !== PLACE ? (['+', '-'] as const) : []).map((mark): Atom => ({
      mark,
      cost: 0.7,
      test: (window) => inventory[sourceOf(window)].features.get(feature!) === mark,
    }));
    const places = licence?.family === 'Dep' ? [] : domains(0.4).slice(0, 1);
    return {
      base,
      cost: 3.2,
      counts: base.isViolated,
      seen: (window) => window,
      atoms: [...places, ...classes.right, ...signs, ...focus, ...classes.left, ...boundaries(1)].map(
        (atom) => {
          const [[side, value] = ['', atom.mark]] = Object.entries(atom.values ?? {});
          return { ...atom, isClassic: CLASSIC[licence!.family].includes(`${side} ${value}`.trim()) };
        },
      ),
    };
  }
}

function isOpposed(a: Segment, b: Segment, feature: string): boolean {
  const [ours, theirs] = [a, b].map(({ features }) =>
    (feature === PLACE ? PLACES : [feature]).map((part) => features.get(part) ?? '0').join(''),
  );
  return ours !== theirs && !(ours + theirs).includes('0');
}

const boundaries = (cost: number): Atom[] => [
  { mark: 'before', cost, test: (window) => (flagsOf(window) & BOUNDARY_BEFORE) !== 0 },
  { mark: 'after', cost, test: (window) => (flagsOf(window) & BOUNDARY_AFTER) !== 0 },
];

const domains = (cost: number): Atom[] => [
  { mark: 'root', cost, test: (window) => (flagsOf(window) & IN_ROOT) !== 0 },
];

const isVariable = ({ values = {} }: Atom): boolean => Object.keys(values).length > 1;

/** Whether an atom can be written beside others. */
export function goesWith(atom: Atom, others: readonly Atom[]): boolean {
  return others.every(
    (other) =>
      other !== atom &&
      !(isVariable(atom) && isVariable(other)) &&
      !(
        (atom.isWhole || other.isWhole) &&
        Object.keys(atom.values ?? {}).some((side) => other.values?.[side as Side])
      ),
  );
}

export function costOf({ cost }: Frame, atoms: readonly Atom[]): number {
  const has = (side: Side): boolean => atoms.some(({ values }) => values?.[side]);
  return atoms.reduce((total, atom) => total + atom.cost, cost) + (has('left') && has('right') ? 0.5 : 0);
}

export function sketched(frame: Frame, atoms: readonly Atom[]): Proposal {
  const { base, tier, isOnCodas, counts } = frame;
  const isUsual = atoms.length === 1 && atoms[0].isClassic === true;
  const marked = (mark: Atom['mark']): boolean => atoms.some((atom) => atom.mark === mark);
  const classOf = (side: Side, more: readonly string[] = []): string => {
    const whole = atoms.find(({ isWhole, values }) => isWhole && values![side]);
    const all = [...new Set([...more, ...atoms.flatMap(({ values }) => values?.[side] ?? [])])].sort(
      (a, b) => Number(a.length > 1) - Number(b.length > 1),
    );
    return (
      whole?.values![side] ??
      (all.length === 0 ? '' : all.join('').length === 1 ? all[0] : `[${all.join(', ')}]`)
    );
  };
  const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
  const isFar = tier !== undefined && classOf('right') !== '';
  const [left, right] = isFar
    ? [joined(classOf('right'), classOf('left') || 'V'), '']
    : [joined(classOf('left'), marked('before') && '+'), joined(marked('after') && '+', classOf('right'))];
  const context = (left || right) && joined('/', left, '_', right);
  const place = isOnCodas ? 'in coda' : marked('root') && 'in root';
  let text: string;
  if (!base) {
    const focus = classOf('focus') || (tier === undefined ? 'X' : 'V');
    const pattern =
      place || (left + right).includes('{') ? joined(focus, context) : joined(left, focus, right);
    text = joined(pattern, place, tier !== undefined && `on ${TIERS[tier].text}`);
  } else if (base.licence!.family === 'Ident') {
    const sign = marked('+') ? '+' : marked('-') ? '-' : '';
    text = joined(
      `Ident(${[sign + base.licence!.feature, classOf('focus')].filter(Boolean).join(', ')})`,
      context,
      place,
    );
  } else
    text = joined(
      `${base.licence!.family}(${classOf('focus', [base.licence!.ofVowels ? 'V' : 'C'])})`,
      context,
      place,
    );
  return {
    name: nameOf(text, base !== undefined),
    text,
    cost: isUsual ? USUAL + atoms[0].cost / 10 : costOf(frame, atoms),
    isViolated: (window) => counts(window) && atoms.every(({ test }) => test(window)),
    isUsual,
    isFaithfulness: base !== undefined,
    base,
    tier,
    isFar,
    isOnCodas,
  };
}

/** The ends of definitions, each with its short form in a name. */
const ENDINGS = [
  [' in root', '/Root'],
  [' in coda', '/Coda'],
  [` on ${TIERS[1].text}`, '/Harmonic'],
  [` on ${TIERS[0].text}`, '/Vowels'],
];

/** The definition that an invented constraint's name stands for. */
export const textOfName = (name: string): string =>
  [...ENDINGS, [' / _ V', '/Onset']].reduce((text, [long, short]) => text.replace(short, long), name);

function nameOf(text: string, isFaithfulness: boolean): string {
  const tight = ENDINGS.reduce((name, [long, short]) => name.replace(long, short), text)
    .replace(/ \/ _ V$/, isFaithfulness ? '/Onset' : '/_V')
    .replace(/(?<=[\]}#+_/]) | (?=[[{#+_/])|(?<=\S) (?=[CVX](?!\p{Ll}))|(?<=[CVX]) /gu, '')
    .replace(/, ?/g, ',');
  return isFaithfulness ? tight : `*${tight}`;
}
