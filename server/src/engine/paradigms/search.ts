/** The search for underlying forms: the lexicon that is shortest together with its grammar. */
import { isSpent, share } from '../effort';
import { cached, groupBy, minBy, sum } from '../lists';
import { type Guess, Guesser } from './guesses';
import { Metric } from './metric';
import {
  costOfLexicon,
  inputOf,
  UNEXPLAINED,
  type WordForm,
  type LearntGrammar,
  type Lexicon,
  type Paradigms,
  type AlignedForm,
} from './model';
import { isUnfaithful, phonesOf, type Phones } from '../induction/space/phones';

/** Finds a grammar for some readings, unless it would cost more than a bound. Without a bound, it always finds one. */
export type GrammarLearner<G extends LearntGrammar> = (
  readings: readonly AlignedForm[],
  bound: number,
) => G | undefined;

export interface LexiconAnalysis<G extends LearntGrammar = LearntGrammar> {
  readonly lexicon: Lexicon;
  readonly grammar: G;
  readonly unexplained: ReadonlySet<WordForm>;
  readonly cost: number;
}

type Tried<G extends LearntGrammar> = LexiconAnalysis<G> & { readonly guess: Guess };

const MOST_STEMS = 48;
/** Of two analyses that are as short, the one that is truer to the surface is better. */
const UNFAITHFUL = 0.03;

/** Tries the likeliest guesses, and then keeps each change that shortens the whole. */
export function searched<G extends LearntGrammar>(
  paradigms: Paradigms,
  metric: Metric,
  learner: GrammarLearner<G>,
  onAttempt?: () => void,
): LexiconAnalysis<G> {
  const guesser = new Guesser(paradigms, metric);
  const tried = new Set<string>();

  /** The analysis of a guess. Nothing if the guess has been tried, or costs far more than a bound. */
  const attempt = (
    guess: Guess,
    bound: number,
    { lexicon, omitted }: Pick<Guess, 'lexicon' | 'omitted'> = guess,
  ): Tried<G> | undefined => {
    const key = JSON.stringify([lexicon, paradigms.forms.map((form) => Number(omitted.has(form))).join('')]);
    if (tried.has(key) || (bound < Infinity && isSpent())) return undefined;
    tried.add(key);
    onAttempt?.();
    const readings = guesser.readings({ lexicon, omitted });
    const stored =
      costOfLexicon(lexicon) +
      UNFAITHFUL * sum(readings.map(({ links }) => links.filter(isUnfaithful).length));
    const left = bound - stored - UNEXPLAINED * omitted.size;
    const grammar = left > 0 && share(bound < Infinity ? 0.3 : 0.5, () => learner(readings, left));
    if (!grammar) return undefined;
    const unexplained = new Set([...omitted, ...grammar.unexplained]);
    const own = {
      lexicon,
      grammar,
      guess,
      unexplained,
      cost: stored + grammar.cost + UNEXPLAINED * unexplained.size + unsaid(lexicon, unexplained, paradigms),
    };
    const mended = own.cost - UNEXPLAINED * unexplained.size < bound && refitted(own, guess, paradigms);
    const again =
      mended &&
      attempt(guess, Math.min(bound, own.cost), { lexicon: mended.lexicon, omitted: mended.unexplained });
    return again && again.cost < own.cost ? again : own;
  };

  const improved = (start: Tried<G>): Tried<G> => {
    for (const guess of guesser.changesTo(start.guess, {
      ...start.grammar,
      unexplained: start.unexplained,
    })) {
      if (isSpent()) break;
      // Stems that were refitted stay so, unless the change is about them.
      const lexicon = guess.lexicon.map((own, m) =>
        own === start.guess.lexicon[m] ? start.lexicon[m] : own,
      );
      const other = attempt(guess, start.cost, { ...guess, lexicon });
      if (other && other.cost < start.cost - 1e-9) return improved(other);
    }
    return start;
  };

  const starts: Tried<G>[] = [];
  for (const guess of guesser.starts()) {
    const own = attempt(guess, Math.min(...starts.map(({ cost }) => cost)));
    if (own) starts.push(own);
  }
  // A start that is behind by a form or two may yet explain them.
  const hope = ({ cost, unexplained }: Tried<G>): number =>
    cost - UNEXPLAINED * Math.min(2, unexplained.size);
  const [first, ...others] = starts.sort((a, b) => a.cost - b.cost);
  const found = others.reduce(
    (best, start) => (hope(start) < best.cost ? minBy([best, improved(start)], ({ cost }) => cost)! : best),
    improved(first),
  );
  // A grammar that gave up on a form may still have the faithfulness that the form needed.
  const { guess, lexicon, unexplained, cost } = found;
  const cleaner = attempt(guess, cost, { lexicon, omitted: unexplained });
  return cleaner && cleaner.cost < cost ? cleaner : found;
}

/** The cost of storing a row's first form whole, where no form of the row is explained. Its stem could otherwise shrink for free. */
function unsaid(lexicon: Lexicon, unexplained: ReadonlySet<WordForm>, { forms }: Paradigms): number {
  const rows = [...groupBy(forms, ({ row }) => row).values()].filter((own) =>
    own.every((form) => unexplained.has(form)),
  );
  return sum(rows.map(([{ row, phones }]) => costOfLexicon([phones]) - costOfLexicon([lexicon[row]])));
}

/** The same grammar with other stems for the rows that it fails on, if that explains more. */
function refitted(
  { lexicon, grammar, unexplained }: LexiconAnalysis,
  { segmentation, slots }: Guess,
  paradigms: Paradigms,
): Pick<LexiconAnalysis, 'lexicon' | 'unexplained'> | undefined {
  const stems = [...lexicon];
  const left = new Set(unexplained);
  for (const row of new Set([...unexplained].map((form) => form.row))) {
    if (isSpent()) break;
    const own = paradigms.forms.filter((form) => form.row === row);
    const known = new Map<Phones, WordForm[]>();
    const failing = (stem: Phones): WordForm[] =>
      cached(known, stem, () =>
        own.filter(
          (form) =>
            isSpent() || grammar.outputOf(inputOf(form, lexicon.with(row, stem), paradigms)) !== form.phones,
        ),
      );
    const mixed = slots[row].reduce<number[][]>(
      (all, { values }) =>
        all.flatMap((start) => values.map((value) => [...start, value])).slice(0, MOST_STEMS),
      [[]],
    );
    const shapes = own.flatMap((form) => {
      const [start, end] = segmentation.get(form)!;
      return [
        [0, 0],
        [0, 1],
        [0, -1],
        [-1, 0],
        [1, 0],
      ].map(([a, b]) => form.phones.slice(Math.max(0, start + a), end + b));
    });
    const isFixed = paradigms.fixed.has(row) || own.some(({ cuts }) => cuts.length > 0);
    const options = isFixed ? [] : [...mixed.map(phonesOf), ...shapes].filter(Boolean);
    const stem = minBy([lexicon[row], ...options], (each) => failing(each).length)!;
    if (failing(stem).length >= own.filter((form) => left.has(form)).length) continue;
    stems[row] = stem;
    for (const form of own) left.delete(form);
    for (const form of failing(stem)) left.add(form);
  }
  return left.size < unexplained.size ? { lexicon: stems, unexplained: left } : undefined;
}
