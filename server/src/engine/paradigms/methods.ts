/** The two ways to a grammar for a lexicon: proposing constraints, or ranking the analyst's own. */
import { BRIEF, share, spend, upTo } from '../effort';
import { strataFor } from '../learners/from-errors';
import { range } from '../lists';
import { fromOrder, fromStrata, type Hierarchy } from '../ot/hierarchy';
import type { Strata } from '../ot/model';
import { fromChains } from '../ot/partial-order';
import { chooseParses, type ChosenParses, attestedData } from '../phonology/parses';
import type { Named } from '../phonology/theory';
import type { Space } from '../search/rankings';
import { CheckedGuess, type GuessedGrammar } from './checked';
import { inducing } from './learner';
import type { Induced } from './induction';
import {
  inputOf,
  isAnswerable,
  type LearntGrammar,
  type Lexicon,
  type Paradigms,
  type WordForm,
} from './model';
import type { LexiconAnalysis, GrammarLearner } from './search';
import { linksIn } from '../induction/space/windows';
import { ConstraintSpace, type Stock } from '../induction/space/space';

/** An analysis whose forms are the only winners over all of Gen, under every order of its strata. */
export interface Checked {
  readonly checked: CheckedGuess;
  readonly ranking: Hierarchy;
  /** The names of the constraints that are none of the usual ones. */
  readonly invented: readonly string[];
}

export interface SolvingMethod<G extends LearntGrammar = LearntGrammar> {
  readonly learner: GrammarLearner<G>;
  check(analysis: LexiconAnalysis<G>): Checked;
}

/** A guess at some forms and at the cells that ask for a prediction, in the order of the table. */
export function guessAt(
  forms: readonly WordForm[],
  lexicon: Lexicon,
  grammar: GuessedGrammar,
  paradigms: Paradigms,
): CheckedGuess {
  const asked = paradigms.questions.filter((cell) => isAnswerable(cell, paradigms));
  const words = [...forms.map((form) => ({ cell: form, form })), ...asked.map((cell) => ({ cell }))]
    .sort((a, b) => a.cell.row - b.cell.row || a.cell.column - b.cell.column)
    .map((word) => ({ ...word, input: inputOf(word.cell, lexicon, paradigms) }));
  return new CheckedGuess(words, grammar, paradigms);
}

interface Stratified extends Pick<GuessedGrammar, 'inserts'> {
  readonly strata: readonly (readonly Named[])[];
}

function ranked(
  forms: readonly WordForm[],
  lexicon: Lexicon,
  { strata, inserts }: Stratified,
  paradigms: Paradigms,
): Omit<Checked, 'invented'> {
  const constraints = strata.flat();
  const places = strata.map((stratum) => stratum.map((each) => constraints.indexOf(each)));
  return {
    checked: guessAt(forms, lexicon, { constraints, inserts }, paradigms),
    ranking: fromChains([places], constraints.length),
  };
}

/** Drops the forms that fail until none does, since each has a say in what Gen is. */
function withoutFailures(
  given: readonly WordForm[],
  attempt: (forms: readonly WordForm[]) => Omit<Checked, 'invented'>,
): Omit<Checked, 'invented'> {
  const result = attempt(given);
  const failures = result.checked.failures(result.ranking);
  return failures.size === 0
    ? result
    : withoutFailures(
        given.filter((form) => !failures.has(form)),
        attempt,
      );
}

/** How often a grammar is repaired for rivals that the quick evaluator could not see. */
const MOST_REPAIRS = 6;

export function proposing(paradigms: Paradigms, stock: Stock): SolvingMethod<Induced> {
  const space = new ConstraintSpace(stock);
  const stratified = (grammar: Induced, inAnyOrder: boolean): Stratified => {
    const all = grammar.strata.flat();
    const repairsClusters = all.some(
      ({ licence }) => licence && (licence.family !== 'Ident' || licence.feature === 'syllabic'),
    );
    const strata = [
      ...(grammar.keepsOnsetsSimple ? [[stock.simpleOnsets![repairsClusters ? 'medial' : 'anywhere']]] : []),
      ...(inAnyOrder ? grammar.strata : all.map((each) => [each])).map((stratum) =>
        stratum.map((each) => space.named(each)),
      ),
    ];
    // A grammar that changes nothing still needs a constraint to be one.
    const max = stock.named([
      { faithfulness: { family: 'Max' }, focus: [], left: [], right: [], domains: [] },
    ]);
    return {
      strata: strata.length > 0 ? strata : [[max]],
      inserts:
        grammar.inserts.length > 0 ? grammar.inserts.map((code) => paradigms.inventory[code]) : undefined,
    };
  };
  return {
    learner: inducing(space),
    check({ lexicon, unexplained, grammar: found }) {
      const shortest = share(0.6, () => found.shortened());
      const inAnyOrder = share(0.7, () => shortest.secured([], true));
      let grammar = inAnyOrder ?? shortest;
      const explained = (): WordForm[] =>
        paradigms.forms.filter((form) => !unexplained.has(form) && !grammar.unexplained.has(form));
      const attempt = (forms: readonly WordForm[]): Omit<Checked, 'invented'> =>
        ranked(forms, lexicon, stratified(grammar, inAnyOrder !== undefined), paradigms);
      for (let round = 0; round < MOST_REPAIRS; round++) {
        const { checked, ranking } = attempt(explained());
        const rivals = [...checked.failures(ranking)].flatMap(([form, rival]) => {
          const links = rival && linksIn(rival, checked.phonology, paradigms.inventory);
          return links ? [{ form, links }] : [];
        });
        const better = rivals.length > 0 && grammar.secured(rivals, inAnyOrder !== undefined);
        if (!better) break;
        grammar = better;
      }
      const invented = grammar.strata.flat().filter(({ isUsual }) => !isUsual);
      return {
        ...withoutFailures(explained(), attempt),
        invented: invented.map((each) => space.named(each).name),
      };
    },
  };
}

/** The steps that one word of a guess counts for. They make `--effort` allow the same guesses, whatever lattices have kept. */
const STEPS_PER_WORD = 12_000;
/** Of two lexicons that fail alike, the one whose forms Gen can make shows better what is missing. */
const UNGENERATED = 3;

interface Ranked extends LearntGrammar {
  readonly order: readonly number[];
}

export const spaceOf = ({ phonology }: CheckedGuess): Space => ({
  constraints: phonology.names,
  restrictions: [],
});

const parsesFor = (checked: CheckedGuess): ChosenParses =>
  upTo(2 * BRIEF, () => chooseParses(checked.attested, checked.phonology, spaceOf(checked)));

/** Strata under every order of which the forms are the only winners, if there are some. */
function strataOf(checked: CheckedGuess): Strata | undefined {
  const { fits, parses: chosen } = parsesFor(checked);
  if (!fits) return undefined;
  const data = [...chosen].flatMap(([each, parses]) => attestedData(each, checked.phonology, () => parses));
  const strata = strataFor({ ...spaceOf(checked), data, tableaux: data.map(({ tableau }) => tableau) });
  const size = checked.phonology.names.length;
  return strata && checked.failures(fromStrata(strata, size, 'any-order')).size === 0 ? strata : undefined;
}

export function ranking(paradigms: Paradigms, constraints: readonly Named[]): SolvingMethod<Ranked> {
  return {
    learner(readings) {
      spend(STEPS_PER_WORD * readings.length);
      const words = readings.map(({ form, input }) => ({ cell: form, input, form }));
      const checked = new CheckedGuess(words, { constraints }, paradigms);
      const order = parsesFor(checked).order ?? range(constraints.length);
      const hierarchy = fromOrder(order);
      return {
        order,
        cost: UNGENERATED * checked.ungenerated.length,
        isPlain: true,
        unexplained: new Set(checked.failures(hierarchy).keys()),
        outputOf(input) {
          spend(STEPS_PER_WORD / 4);
          const [winner, other] = checked.outputs(input, hierarchy);
          return winner && !other ? checked.phonesIn(winner) : undefined;
        },
        startsOf: (input, output) => checked.startsIn(input, output, hierarchy),
      };
    },
    check({ lexicon, grammar, unexplained }) {
      const attempt = (forms: readonly WordForm[]): Omit<Checked, 'invented'> => {
        const places =
          strataOf(guessAt(forms, lexicon, { constraints }, paradigms)) ?? grammar.order.map((c) => [c]);
        return ranked(
          forms,
          lexicon,
          { strata: places.map((stratum) => stratum.map((c) => constraints[c])) },
          paradigms,
        );
      };
      return {
        ...withoutFailures(
          paradigms.forms.filter((form) => !unexplained.has(form)),
          attempt,
        ),
        invented: [],
      };
    },
  };
}
