import { cached, groupBy } from '../lists';
import { Refusal } from '../refusal';
import type { Stage } from './model';
import {
  searchDerivations,
  unranked,
  withinLimit,
  type FittingRankings,
  type DerivationSpace,
} from './search';

const MOST_GRAMMARS = 50_000;

export interface DerivedLanguage {
  /** By input: the forms that it ends in, sorted. None where it never ends. */
  readonly outputs: readonly (readonly string[])[];
  /** The conditions of each set of derivations that gives it. */
  readonly grammars: readonly FittingRankings['bases'][];
}

/**
 * Every language that some rankings of the levels give, whatever rankings they have.
 * @param limit on the work on lattices.
 */
export function derivedTypology(
  starts: readonly Stage[],
  space: DerivationSpace,
  limit: number,
): DerivedLanguage[] {
  const goals = starts.map((start) => ({ start, isEnd: () => true }));
  const languages = new Map<string, { outputs: string[][]; grammars: FittingRankings['bases'][] }>();
  let count = 0;
  const add = ({ bases, choices }: FittingRankings): boolean => {
    const outputs = [...groupBy(choices, ({ goal }) => goal).values()].map((own) =>
      [...new Set(own.flatMap(({ moves }) => moves.flatMap(({ next, form }) => (next ? [] : form))))].sort(),
    );
    cached(languages, JSON.stringify(outputs), () => ({ outputs, grammars: [] })).grammars.push(bases);
    return ++count > MOST_GRAMMARS;
  };
  const isWhole = withinLimit(limit, goals, () => searchDerivations(goals, unranked(space), 'open', add));
  if (!isWhole)
    throw new Refusal(
      `This typology is too large to list. ${languages.size > 0 ? `The search had found at least ${languages.size.toLocaleString('en')} of its languages when it reached its limit` : 'The search reached its limit before it had derived every input once'}. Use fewer inputs or constraints, or raise --effort.`,
    );
  if (count > MOST_GRAMMARS)
    throw new Refusal(
      `This typology is too large: the limit is ${MOST_GRAMMARS.toLocaleString('en')} sets of derivations. Use fewer inputs or constraints.`,
    );
  return [...languages].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, language]) => language);
}
