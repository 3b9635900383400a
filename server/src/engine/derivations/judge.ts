import { winners } from '../eval/evaluate';
import { cached } from '../lists';
import { informative, keyOfAll } from '../ot/basis';
import { compare, restrictionRows, type Erc } from '../ot/erc';
import type { Hierarchy } from '../ot/hierarchy';
import { chainsOf, pairsOfChain } from '../ot/partial-order';
import { isCompatible } from '../ot/rcd';
import { movesOf, type Move, type Stage } from './model';

/** Picks winners by a hierarchy. Where its commas leave a choice, a branch keeps at each later stage to the orders that it has chosen. */
export class Judge {
  private readonly between: readonly Erc[];
  private readonly verdicts = new WeakMap<Stage, readonly Move[]>();
  /** A stage that is reached under some choices is one of its own. */
  private readonly bound = new WeakMap<Stage, Map<string, Stage>>();
  private readonly chosen = new WeakMap<Stage, readonly Erc[]>();

  constructor(private readonly hierarchy: Hierarchy) {
    this.between = restrictionRows(chainsOf(hierarchy).flatMap(pairsOfChain));
  }

  /** Two orders of a stratum may lead to one place by different readings, and then each has its move. */
  movesAt(stage: Stage): readonly Move[] {
    return cached(this.verdicts, stage, () => {
      const groups = winners(stage.candidates, this.hierarchy);
      const earlier = this.chosen.get(stage) ?? [];
      const marks = groups.length > 1 ? groups.map((tied) => tied.example().violations) : [];
      const ranked = new Set(this.hierarchy.strata.flat());
      return groups.flatMap((tied, g) => {
        const own = marks
          .map((other) => compare(marks[g], other))
          .map(({ w, l }) => ({ w: w.filter((c) => ranked.has(c)), l: l.filter((c) => ranked.has(c)) }));
        const rows = informative([...earlier, ...own]);
        if (groups.length > 1 && !isCompatible([...this.between, ...rows], this.hierarchy.values.length))
          return [];
        return movesOf(stage, tied).map((move) =>
          rows.length > 0 && move.next?.level === stage.level
            ? { ...move, next: this.under(rows, move.next) }
            : move,
        );
      });
    });
  }

  private under(rows: readonly Erc[], stage: Stage): Stage {
    return cached(
      cached(this.bound, stage, () => new Map<string, Stage>()),
      keyOfAll(rows),
      () => {
        const own = Object.create(stage) as Stage;
        this.chosen.set(own, rows);
        return own;
      },
    );
  }
}

const judges = new WeakMap<Hierarchy, Judge>();

/** One judge serves all that is asked under a hierarchy, so that no stage is evaluated twice. */
export const judgeOf = (hierarchy: Hierarchy): Judge => cached(judges, hierarchy, () => new Judge(hierarchy));
