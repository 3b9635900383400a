import { score, winners, type Score, type Winners } from '../../../engine/eval/evaluate';
import { cached, compact } from '../../../engine/lists';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import type { Datum, Tableau } from '../../../engine/ot/model';
import { diverges, forecastMaxEnt, type Forecast } from '../../../engine/weighted/forecast';
import { leaningOnSums } from '../../diagnostics/predictions';
import { brokenRestrictions } from '../../diagnostics/restrictions';
import type { Entry, Study } from '../../study/study';
import type { ScoredWinners } from '../../views/winners';
import { some } from '../../wording';
import type { Approximation } from './approximate';

/** What a hierarchy makes of a study. Each input is evaluated when it is first asked for. */
export class Evaluation {
  /** The constraints that the hierarchy leaves out. */
  readonly ignored: readonly string[];
  readonly warnings: readonly string[];
  /** Under weights: the data whose candidates have probabilities. */
  readonly foreseeable: readonly Datum[] = [];
  private readonly known = new Map<Datum | Tableau, ScoredWinners>();
  private readonly winners = new Map<Tableau, Winners>();
  private done = 0;

  constructor(
    readonly study: Study,
    readonly hierarchy: Hierarchy,
    private readonly progress: (fraction: number) => void,
    private readonly approximation?: Approximation,
  ) {
    const { problem } = study;
    const ranked = new Set(hierarchy.strata.flat());
    this.ignored = problem.constraints.filter((_, c) => !ranked.has(c));
    const isWeighted = hierarchy.reading === 'weights';
    const endless = new Set(
      problem.tableaux.filter((each) => isWeighted && diverges(each, hierarchy.values)),
    );
    if (isWeighted) this.foreseeable = problem.data.filter(({ tableau }) => !endless.has(tableau));
    this.warnings = compact([
      endless.size > 0 &&
        `Under these weights, ever more insertion adds up to an infinite sum for ${some([...endless].map(({ input }) => input))}, so no candidate there has a probability. The winners stand.`,
      brokenRestrictions(hierarchy, problem),
      approximation?.warning(),
      leaningOnSums(problem.tableaux, hierarchy),
    ]);
  }

  readonly predict = ({ tableau, data }: Entry): ScoredWinners =>
    cached(this.known, data[0] ?? tableau, () => {
      const groups = cached(this.winners, tableau, () => {
        this.progress(++this.done / this.study.problem.tableaux.length);
        return this.approximation?.winnersOf(tableau) ?? winners(tableau.candidates, this.hierarchy);
      });
      const scores = data.map((datum) => score(groups, datum, this.hierarchy));
      return { winners: groups, score: data.length > 0 ? (Math.min(...scores) as Score) : undefined };
    });

  /** Every entry's prediction in turn. What no later word can use is let go, so that memory does not grow with the list. */
  *[Symbol.iterator](): Generator<[Entry, ScoredWinners]> {
    const lastUses = new Map(this.study.entries.map((entry) => [entry.tableau, entry]));
    for (const entry of this.study.entries) {
      const { tableau, data } = entry;
      yield [entry, this.predict(entry)];
      if (lastUses.get(tableau) !== entry) continue;
      this.known.delete(data[0] ?? tableau);
      this.winners.delete(tableau);
    }
  }

  forecasts(): Forecast[] {
    return forecastMaxEnt({ ...this.study.problem, data: this.foreseeable }, this.hierarchy.values, false);
  }
}
