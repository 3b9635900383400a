/** The constraints that can be proposed for one inventory: the usual ones, and the templates of new ones. */
import { cached } from '../../lists';
import type { Definition } from '../../phonology/constraints/definition';
import { tellingFeatures } from '../../phonology/features/changes';
import { isVowel, PLACE, type Segment } from '../../phonology/features/segment';
import { distinctiveFeatures } from '../../phonology/features/natural-classes';
import type { Operations } from '../../phonology/gen/layer';
import type { Named } from '../../phonology/theory';
import { NO_SEGMENT, type CodedLink } from './phones';
import { faithfulness, proposalKey, type Proposal } from './proposals';
import { Templates, narrowed, type Frame } from './templates';

/** What a file brings to the space. */
export interface Stock {
  readonly inventory: readonly Segment[];
  /** The segments that no form has, each with the feature whose Ident lets Gen make it. */
  readonly partners: ReadonlyMap<number, string>;
  /** The markedness constraints to try first. */
  readonly usual: readonly Proposal[];
  readonly isAllowed: (proposal: Proposal) => boolean;
  /** Gives a new constraint its name. */
  named(definition: Definition): Named;
  /** Equal for all the spellings of one name. */
  readonly keyOfName: (name: string) => string;
  /** Bans on complex onsets, anywhere and inside the word, unless they are forbidden. */
  readonly simpleOnsets?: Record<'anywhere' | 'medial', Named>;
}

export class ConstraintSpace {
  /** The usual constraints, and every one that has been invented since. */
  readonly known: Proposal[] = [];
  private readonly templates: Templates;
  private readonly plain = new Map<string, Proposal>();
  private readonly frames = new Map<Proposal, Frame>();

  constructor(readonly stock: Stock) {
    const { inventory, usual, isAllowed } = stock;
    this.templates = new Templates(inventory);
    const idents = [PLACE, ...distinctiveFeatures(inventory)].map((feature) =>
      this.licensing({ family: 'Ident', feature }),
    );
    this.known.unshift(...[...usual, ...idents].filter(isAllowed));
  }

  /** The faithfulness constraint that counts an unfaithful link. */
  licenceFor([from, to]: CodedLink): Proposal {
    const { inventory } = this.stock;
    if (from !== NO_SEGMENT && to !== NO_SEGMENT)
      return this.licensing({ family: 'Ident', feature: tellingFeatures(inventory[from], inventory[to])[0] });
    return this.licensing({
      family: to === NO_SEGMENT ? 'Max' : 'Dep',
      ofVowels: isVowel(inventory[Math.max(from, to)]),
    });
  }

  /** The faithfulness constraints that count what a Gen does. */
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
    return [...bases.map((base) => this.frames.get(base)!), ...this.templates.markedness];
  }

  /** Adds an invented constraint to the known ones. If it is there already, that object is given. */
  keep(proposal: Proposal): Proposal {
    return (
      this.known.find((each) => !each.name && proposalKey(each) === proposalKey(proposal)) ??
      this.known[this.known.push(proposal) - 1]
    );
  }

  named({ name, definition }: Proposal): Named {
    return name ? { name, definition } : this.stock.named(definition);
  }

  private licensing(licence: NonNullable<Proposal['licence']>): Proposal {
    return cached(this.plain, JSON.stringify(licence), () => {
      const base = faithfulness(licence, this.stock.inventory);
      const frame = cached(this.frames, base, () => this.templates.narrowing(base));
      this.known.push(
        ...frame.atoms
          .flatMap((atom) => (atom.isClassic ? [narrowed(frame, [atom])] : []))
          .filter(this.stock.isAllowed),
      );
      return base;
    });
  }
}
