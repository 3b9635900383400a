import { acceptorOf, bestPaths, pathsOf, somePath, type Edge, type Paths } from '../fst/best-paths';
import { compose } from '../fst/compose';
import { EPSILON, type Fst, type Weight } from '../fst/machine';
import { countStrings, outputsOf, shortestStrings } from '../fst/strings';
import { cached, groupBy, range, uniqueBy } from '../lists';
import { marksOf } from '../ot/hierarchy';
import type { Candidate, Candidates, Cost, Count, Form, Strata, Violations } from '../ot/model';
import { Refusal } from '../refusal';

/** The most edges that the search for one input's contenders may visit. */
const MAX_SEARCH = 400_000_000;

/** The most candidates of one input to list: all the parses of a word of ten syllables. */
const MAX_LISTED = 100_000;

export interface Surface {
  readonly machine: Fst;
  overtOf(parse: readonly string[]): string;
  /** A deterministic acceptor of all that is heard so. */
  parsesOf(overt: string): Fst;
}

/** The candidates of one input as the paths of a weighted acceptor. There may be infinitely many. */
export class Lattice implements Candidates {
  private knownContenders?: readonly Candidate[];
  private listed?: readonly Candidate[];

  private constructor(
    readonly paths: Paths,
    private readonly zero: Weight,
    private readonly surface: Surface,
  ) {}

  static of(fst: Fst, zero: Weight, surface: Surface): Lattice {
    return new Lattice(pathsOf(fst, zero), zero, surface);
  }

  get isEmpty(): boolean {
    return this.paths.edges.length === 0;
  }

  best(cost: Cost): Lattice {
    const paths = bestPaths(this.paths, cost);
    return paths === this.paths ? this : new Lattice(paths, this.zero, this.surface);
  }

  heardAs(overt: string): Lattice {
    return this.within(this.surface.parsesOf(overt));
  }

  /** The members that an acceptor accepts. */
  within(parses: Fst): Lattice {
    return Lattice.of(compose(acceptorOf(this.paths), parses), this.zero, this.surface);
  }

  /** Tries each constraint that still tells candidates apart as the next one down, and never visits a set twice. */
  optima(strata: Strata): Lattice[] {
    let work = 0;
    let groups: Lattice[] = this.isEmpty ? [] : [this];
    for (const stratum of strata) {
      const settled: Lattice[] = [];
      const seen = new Map<number, Lattice[]>();
      const pending = groups.map((group) => ({ group, open: stratum }));
      while (pending.length > 0) {
        const { group, open } = pending.pop()!;
        if ((work += group.paths.edges.length * open.length) > MAX_SEARCH) {
          throw new Refusal(
            'This input has too many possible winners to search. Rank some constraints, or shorten it.',
          );
        }
        const kept = open.map((c) => group.best(marksOf(c)));
        const telling = open.filter((_, i) => kept[i] !== group);
        if (telling.length === 0) settled.push(group);
        kept.forEach((subset, i) => {
          if (subset !== group && subset.isNewIn(seen))
            pending.push({ group: subset, open: telling.filter((c) => c !== open[i]) });
        });
      }
      groups = settled;
    }
    return groups;
  }

  contenders(): readonly Candidate[] {
    return (this.knownContenders ??= this.optima([range(this.zero.length)]).map((group) => group.example()));
  }

  rivals(): readonly Candidate[] {
    return this.contenders();
  }

  all(): readonly Candidate[] {
    if (this.listed) return this.listed;
    const count = this.count();
    if (count === 'infinite' || count > MAX_LISTED || this.paths.cyclic) {
      const many = count === 'infinite' ? 'infinitely many' : `more than ${MAX_LISTED.toLocaleString('en')}`;
      throw new Refusal(
        `Weights and probabilities take every candidate into account, and Gen gives ${many} for one input. Limit Gen, or write the candidates as tableaux.`,
      );
    }
    const leaving = groupBy(this.paths.edges, ({ from }) => from);
    const found: Candidate[] = [];
    for (const pending = leaving.get(0)?.map((edge) => [edge]) ?? []; pending.length > 0;) {
      const path = pending.pop()!;
      const next = leaving.get(path.at(-1)!.to);
      if (next) pending.push(...next.map((edge) => [...path, edge]));
      else if (found.push(this.candidateOf(path)) > 10 * MAX_LISTED)
        throw new Refusal('Gen gives each candidate in too many ways to list them.');
    }
    return (this.listed = uniqueBy(found, ({ parse }) => parse));
  }

  profiles(): Candidate[] {
    interface Prefix {
      readonly violations: Violations;
      readonly last?: { readonly edge: Edge; readonly before: Prefix };
    }
    const start: Prefix = { violations: this.zero };
    const prefixes = new Map([[0, new Map([[this.zero.join(), start]])]]);
    for (let grown = true, sweeps = 0; grown; sweeps++) {
      if (sweeps > this.paths.end + 1)
        throw new Refusal('These candidates have infinitely many violation profiles.');
      grown = false;
      for (const edge of this.paths.edges) {
        const reached = cached(prefixes, edge.to, () => new Map<string, Prefix>());
        for (const before of [...(prefixes.get(edge.from)?.values() ?? [])]) {
          const violations = before.violations.map((marks, c) => marks + edge.weight[c]);
          if (reached.has(violations.join())) continue;
          reached.set(violations.join(), { violations, last: { edge, before } });
          grown = this.paths.cyclic;
        }
      }
    }
    return [...(prefixes.get(this.paths.end)?.values() ?? [])].map((prefix) => {
      const path: Edge[] = [];
      for (let { last } = prefix; last; { last } = last.before) path.push(last.edge);
      return this.candidateOf(path.reverse());
    });
  }

  example(): Candidate {
    return this.candidateOf(somePath(this.paths));
  }

  differOn(constraint: number): boolean {
    return this.best(marksOf(constraint)) !== this;
  }

  differInSound(): boolean {
    const count = countStrings(outputsOf(compose(acceptorOf(this.paths), this.surface.machine)));
    return count === 'infinite' || count > 1n;
  }

  count(): Count {
    return countStrings(outputsOf(acceptorOf(this.paths)));
  }

  shortest(limit: number): Form[] {
    return shortestStrings(outputsOf(acceptorOf(this.paths)), limit).map((symbols) => ({
      parse: symbols.join(''),
      overt: this.surface.overtOf(symbols),
    }));
  }

  /** Adds this to some subsets of one lattice, kept by a hash of their edges, unless its like is there. */
  private isNewIn(seen: Map<number, Lattice[]>): boolean {
    const { edges } = this.paths;
    let hash = 0;
    for (const { id } of edges) hash = (Math.imul(hash, 1_000_003) + id) & 0x3fffffff;
    const alike = seen.get(hash) ?? [];
    if (
      alike.some(
        ({ paths }) =>
          paths.edges.length === edges.length && paths.edges.every((edge, i) => edge === edges[i]),
      )
    )
      return false;
    seen.set(hash, [...alike, this]);
    return true;
  }

  private candidateOf(path: readonly Edge[]): Candidate {
    const violations = [...this.zero];
    for (const { weight } of path)
      if (weight !== this.zero) weight.forEach((marks, c) => (violations[c] += marks));
    return new PathCandidate(
      path.map(({ symbol }) => symbol).filter((symbol) => symbol !== EPSILON),
      violations,
      this.surface,
    );
  }
}

/** Works out what is heard only when asked, which a search over violations never does. */
class PathCandidate implements Candidate {
  readonly parse: string;

  constructor(
    private readonly symbols: readonly string[],
    readonly violations: Violations,
    private readonly surface: Surface,
  ) {
    this.parse = symbols.join('');
  }

  get overt(): string {
    return this.surface.overtOf(this.symbols);
  }
}
