import { cached, groupBy } from '../lists';

export interface Labelled {
  /** Ever looser descriptions of the item. The first is its identity, and the last is the same for all. */
  readonly features: readonly string[];
  readonly label: number;
}

type Tally = Map<number, number>;

/** Predicts a label from the items most like a new one: the commonest among those that share its closest feature. */
export class Analogy {
  private readonly tallies: Map<string, Tally>[] = [];

  constructor(private readonly items: readonly Labelled[]) {
    for (const { features, label } of items) {
      features.forEach((feature, level) => {
        const tally = cached((this.tallies[level] ??= new Map()), feature, (): Tally => new Map());
        tally.set(label, (tally.get(label) ?? 0) + 1);
      });
    }
  }

  /** The label, and the level of the feature that decided. Items in `heldOut` are treated as unknown. */
  predict(features: readonly string[], heldOut?: Tally): { label: number; level: number } | undefined {
    for (let level = 0; level < this.tallies.length; level++) {
      let label = Infinity;
      let most = 0;
      for (const [each, all] of this.tallies[level].get(features[level]) ?? []) {
        const count = all - (heldOut?.get(each) ?? 0);
        if (count > most || (count === most && count > 0 && each < label)) [label, most] = [each, count];
      }
      if (most > 0) return { label, level };
    }
    return undefined;
  }

  /** The share of items predicted rightly when each is left out, with all its copies; and that of the commonest label. */
  heldOutAccuracy(): { accuracy: number; baseline: number } {
    const right = this.items.filter(
      ({ features, label }) => this.predict(features, this.tallies[0].get(features[0]))?.label === label,
    );
    const sizes = [...groupBy(this.items, ({ label }) => label).values()].map((group) => group.length);
    return { accuracy: right.length / this.items.length, baseline: Math.max(...sizes) / this.items.length };
  }
}
