import { upTo } from '../effort';
import { EPSILON, TooLarge } from '../fst/machine';
import type { Grammar } from '../grammar/system';
import { cached, range } from '../lists';
import type { Strata } from '../ot/model';
import { compileHierarchy, spellsInput, type Compilation, type Method } from './compile';
import { ExactnessChecker, MAX_PRECISION, type Exactness } from './exactness';

/** The bound that is used if the user gives none, and no lower one is exact. */
export const DEFAULT_BOUND = 5;

export type Attempt = Compilation & Exactness & { readonly method: Method };

/** The parts of the method that the user has chosen. */
export type MethodSettings = Partial<Pick<Method, 'evaluator' | 'precision' | 'bound' | 'onPairs'>>;

export interface Choice {
  readonly attempt: Attempt;
  /** The least precision or bound of its evaluator that is exact, and the greatest that was looked at. */
  readonly least?: number;
  readonly limit: number;
}

/** Builds transducers for one hierarchy by several methods, and takes an exact one where the settings leave room for it. */
export class Compiler {
  readonly judge: ExactnessChecker;
  private readonly attempts = new Map<string, Attempt>();

  constructor(
    private readonly grammar: Grammar,
    private readonly strata: Strata,
    private readonly effort: number,
    private readonly progress: (fraction: number) => void,
  ) {
    this.judge = new ExactnessChecker(grammar, strata);
  }

  choose(settings: MethodSettings): Choice {
    const first = this.by(settings.evaluator ?? 'matching', settings);
    if (settings.evaluator || settings.precision !== undefined || first.attempt.exact) return first;
    const counting = withinLimits(() => this.by('counting', settings));
    return counting?.attempt.exact ? counting : first;
  }

  private by(evaluator: Method['evaluator'], { precision, bound, onPairs }: MethodSettings): Choice {
    const isMatching = evaluator === 'matching';
    const given = isMatching ? precision : bound;
    const limit = Math.max(given ?? 0, isMatching ? MAX_PRECISION : DEFAULT_BOUND);
    const at = (value: number): Attempt =>
      isMatching
        ? this.matching(value, bound ?? DEFAULT_BOUND, onPairs)
        : this.attempt({ evaluator, precision: 0, bound: value });
    if (given !== undefined) at(given);
    // Counting is tried at its limit first: if even that is wrong, the lower bounds are not worth building.
    const least = withinLimits(() =>
      isMatching || at(limit).exact ? range(limit + 1).find((value) => at(value).exact) : undefined,
    );
    return { attempt: at(given ?? least ?? (isMatching ? 0 : DEFAULT_BOUND)), least, limit };
  }

  /** Matching on the candidates' spelling is tried before matching on their inputs, since a foma script can do the former too. */
  private matching(precision: number, bound: number, mayPair = true): Attempt {
    const method = { evaluator: 'matching', precision, bound } as const;
    if (!spellsInput(this.grammar)) return this.attempt({ ...method, onPairs: true });
    const spelled = this.attempt(method);
    const { gen, structure } = this.grammar;
    const isSameView = gen.arcs
      .flat()
      .every(({ input, output }) => input === (structure.has(output) ? EPSILON : output));
    const paired =
      spelled.exact || isSameView || !mayPair
        ? undefined
        : withinLimits(() => this.attempt({ ...method, onPairs: true }));
    return paired?.exact ? paired : spelled;
  }

  private attempt(method: Method): Attempt {
    return cached(this.attempts, JSON.stringify(method), () => {
      this.progress(this.attempts.size / (this.attempts.size + 4));
      const compilation = compileHierarchy(this.grammar, this.strata, method);
      return { ...compilation, ...upTo(this.effort, () => this.judge.judge(compilation)), method };
    });
  }
}

function withinLimits<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}
