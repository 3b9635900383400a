/** All that constraints can be made of, for one inventory, and the Gen that a set of them has. */
import { cached, range } from '../lists';
import { Changes, tellingFeatures } from '../phonology/gen/changes';
import { isVowel, PLACE, type Segment } from '../phonology/features/segment';
import { distinctiveFeatures } from '../phonology/features/natural-classes';
import type { Operations } from '../phonology/gen/layer';
import type { Gen } from './evaluator';
import { NOTHING, type Link } from './model';
import { faithfulness, type Proposal } from './proposals';
import { Sketchbook, sketched, type Frame } from './sketches';
import { TIERS } from './windows';

export interface Stock {
  readonly inventory: readonly Segment[];
  /** The segments that no form has, each with the feature whose Ident lets Gen make it. */
  readonly partners: ReadonlyMap<number, string>;
  /** The markedness constraints to try first. */
  readonly usual: readonly Proposal[];
  readonly isAllowed: (proposal: Proposal) => boolean;
  /** Whether a constraint against complex onsets is allowed. */
  readonly mayKeepOnsetsSimple: boolean;
}

export class ConstraintSpace {
  /** The usual constraints, and every one that has been invented since. */
  readonly known: Proposal[] = [];
  private readonly sketchbook: Sketchbook;
  private readonly plain = new Map<string, Proposal>();
  private readonly frames = new Map<Proposal, Frame>();
  private readonly gens = new Map<string, Gen>();

  constructor(readonly stock: Stock) {
    const { inventory, usual, isAllowed } = stock;
    this.sketchbook = new Sketchbook(inventory);
    const idents = [PLACE, ...distinctiveFeatures(inventory)].map((feature) =>
      this.licensing({ family: 'Ident', feature }),
    );
    this.known.unshift(...[...usual, ...idents].filter(isAllowed));
  }

  /** The faithfulness constraint that counts an unfaithful link. */
  licenceFor([from, to]: Link): Proposal {
    const { inventory } = this.stock;
    if (from !== NOTHING && to !== NOTHING)
      return this.licensing({ family: 'Ident', feature: tellingFeatures(inventory[from], inventory[to])[0] });
    return this.licensing({
      family: to === NOTHING ? 'Max' : 'Dep',
      ofVowels: isVowel(inventory[Math.max(from, to)]),
    });
  }

  /** Those for what another Gen does. */
  licencesIn(
    features: readonly string[],
    { deletes, inserts }: Pick<Operations, 'deletes' | 'inserts'>,
  ): Proposal[] {
    const kinds = (family: 'Max' | 'Dep', segments: readonly Segment[]): Proposal[] =>
      [...new Set(segments.map(isVowel))].map((ofVowels) => this.licensing({ family, ofVowels }));
    return [
      ...features.map((feature) => this.licensing({ family: 'Ident', feature })),
      ...kinds('Max', this.stock.inventory.filter(deletes)),
      ...kinds('Dep', inserts),
    ];
  }

  /** Languages insert vowels, glides and glottals far more readily than other consonants. */
  insertionCost(code: number): number {
    return this.stock.inventory[code].features.get('consonantal') === '+' ? 4 : 2;
  }

  framesFor(constraints: readonly Proposal[]): Frame[] {
    const bases = constraints.filter(({ licence }) => licence);
    return [...bases.map((base) => this.frames.get(base)!), ...this.sketchbook.markedness];
  }

  /** One that was invented before stays the same object. */
  keep(proposal: Proposal): Proposal {
    return this.known.find(({ text }) => text === proposal.text) ?? this.known[this.known.push(proposal) - 1];
  }

  /** @param shown the unfaithful links of the attested forms. */
  genOf(constraints: readonly Proposal[], shown: readonly Link[]): Gen {
    const { inventory, partners } = this.stock;
    const licensed = constraints.filter(({ licence }) => licence);
    return cached(
      this.gens,
      `${licensed
        .map(({ name }) => name)
        .sort()
        .join()} ${shown.join(' ')}`,
      () => {
        const licences = licensed.map(({ licence }) => licence!);
        const named = licences.flatMap((each) => (each.family === 'Ident' ? [each.feature] : []));
        const changes = new Changes(named).with(
          shown
            .filter((link) => !link.includes(NOTHING))
            .map(([from, to]) => [inventory[from], inventory[to]]),
        );
        const made = range(inventory.length).filter(
          (code) => !partners.has(code) || named.includes(partners.get(code)!),
        );
        return {
          targets: inventory.map((segment, from) => [
            from,
            ...made.filter((to) => to !== from && changes.allows(segment, inventory[to])),
          ]),
          deletes: inventory.map((segment) =>
            licences.some((each) => each.family === 'Max' && each.ofVowels === isVowel(segment)),
          ),
          inserts: shown.flatMap(([from, to]) => (from === NOTHING ? [to] : [])),
          tiers: TIERS.map(({ has }) => inventory.map(has)),
        };
      },
    );
  }

  private licensing(licence: NonNullable<Proposal['licence']>): Proposal {
    return cached(this.plain, JSON.stringify(licence), () => {
      const base = faithfulness(licence, this.stock.inventory);
      const frame = cached(this.frames, base, () => this.sketchbook.narrowing(base));
      this.known.push(
        ...frame.atoms
          .flatMap((atom) => (atom.isClassic ? [sketched(frame, [atom])] : []))
          .filter(this.stock.isAllowed),
      );
      return base;
    });
  }
}
