/** The two ways to a grammar: with constraints that are proposed, or with the user's. */
import { BRIEF, share, spend, upTo } from '../../../engine/effort';
import { inducing } from '../../../engine/paradigms/grammarian';
import type { Induced } from '../../../engine/paradigms/induction';
import {
  phonesOf,
  type Cell,
  type WordForm,
  type Grammar,
  type Lexicon,
} from '../../../engine/paradigms/model';
import type { Analysis, GrammarLearner } from '../../../engine/paradigms/search';
import { solve } from '../../../engine/search/solve';
import { CheckedList, wordsOf, type Listing } from '../../study/paradigms/word-list';
import { fromOrder, fromStrata, type Hierarchy } from '../../../engine/ot/hierarchy';
import { strataFor } from '../../../engine/learners/from-errors';
import { range } from '../../../engine/lists';
import { ConstraintSpace } from '../../../engine/paradigms/workshop';
import { unlessRefused } from '../../../engine/refusal';
import { writeStrata } from '../../../formats/notation/names';
import type { ProblemSet } from '../../study/paradigms/problem-set';
import { linksIn, simpleOnsetsIn } from '../../study/paradigms/stock';
import type { Sources } from '../../study/sources';
import { namedStrata, some } from '../../wording';

/** An analysis whose forms are the only winners over all of Gen, under every order of its strata. */
export interface Checked {
  readonly checked: CheckedList;
  readonly ranking: Hierarchy;
  /** Why the user's constraints leave some forms unexplained. */
  readonly reasons: readonly string[];
  readonly invented: readonly string[];
}

export interface Method<G extends Grammar = Grammar> {
  readonly grammarian: GrammarLearner<G>;
  check(analysis: Analysis<G>): Checked;
}

const MOST_CHECKS = 6;

/** Lists the forms that are explained, and drops any that fail until none does, since each has a say in what Gen is. */
function settled(
  { lexicon, unexplained }: Analysis,
  settingsFor: (forms: readonly WordForm[]) => Listing['settings'],
  set: ProblemSet,
  sources: Sources,
): Pick<Checked, 'checked' | 'ranking'> {
  for (let forms = set.paradigms.forms.filter((form) => !unexplained.has(form)); ;) {
    const checked = listed(forms, lexicon, settingsFor(forms), set, sources);
    const ranking = checked.list.study.claim!;
    const failures = checked.failures(ranking);
    if (failures.size === 0) return { checked, ranking };
    forms = forms.filter((form) => !failures.has(form));
  }
}

function listed(
  forms: readonly WordForm[],
  lexicon: Lexicon,
  settings: Listing['settings'],
  set: ProblemSet,
  sources: Sources,
): CheckedList {
  const asked = set.questions.filter((cell) => isAnswerable(cell, set));
  const cells = [...forms, ...asked].sort((a, b) => a.row - b.row || a.column - b.column);
  return new CheckedList({ settings, words: wordsOf(cells, lexicon, set) }, set, sources);
}

/** Whether anything tells of its stem and of its affixes. */
export function isAnswerable(
  { row, column }: Cell,
  { paradigms: { forms, fixed, rows } }: ProblemSet,
): boolean {
  return (
    (fixed.has(row) || forms.some((form) => form.row === row)) &&
    (fixed.has(rows + 2 * column) ||
      fixed.has(rows + 2 * column + 1) ||
      forms.some((form) => form.column === column))
  );
}

function strataOf(
  { strata, keepsOnsetsSimple }: Induced,
  { setup }: ProblemSet,
): (readonly { name: string; text: string }[])[] {
  const mendsClusters = strata
    .flat()
    .some(({ licence }) => licence && (licence.family !== 'Ident' || licence.feature === 'syllabic'));
  return [
    ...(keepsOnsetsSimple ? [[simpleOnsetsIn(setup)[mendsClusters ? 'medial' : 'anywhere']]] : []),
    ...strata,
  ];
}

export function proposing(set: ProblemSet, sources: Sources): Method<Induced> {
  const { paradigms, spell } = set;
  const linesOf = (grammar: Induced): Listing['settings'] => {
    const [{ inserts }, strata] = [grammar, strataOf(grammar, set)];
    return [
      ...(inserts.length > 0
        ? [{ key: 'inserts', value: inserts.map((code) => spell(phonesOf([code]))).join(' ') }]
        : []),
      ...strata
        .flat()
        .flatMap(({ name, text }) => (name === text ? [] : [{ key: 'define', value: `${name} = ${text}` }])),
      // A grammar that changes nothing still needs a constraint to be one.
      {
        key: 'ranking',
        value: writeStrata(strata.map((stratum) => stratum.map(({ name }) => name))) || 'Max',
      },
    ];
  };
  return {
    grammarian: inducing(new ConstraintSpace(set.stock())),
    check(analysis) {
      const { lexicon, unexplained } = analysis;
      let grammar = share(0.6, () => analysis.grammar.shortened());
      const inAnyOrder = share(0.7, () => grammar.secured([], true));
      grammar = inAnyOrder ?? grammar;
      const settingsOf = (own: Induced): Listing['settings'] =>
        linesOf(inAnyOrder ? own : { ...own, strata: own.strata.flat().map((each) => [each]) });
      const formsOf = (): WordForm[] =>
        paradigms.forms.filter((form) => !unexplained.has(form) && !grammar.unexplained.has(form));
      const invented = (): string[] =>
        grammar.strata.flat().flatMap(({ name, isUsual }) => (isUsual ? [] : [name]));
      for (let round = 0; round < MOST_CHECKS; round++) {
        const checked = listed(formsOf(), lexicon, settingsOf(grammar), set, sources);
        const ranking = checked.list.study.claim!;
        const failures = checked.failures(ranking);
        if (failures.size === 0) return { checked, ranking, reasons: [], invented: invented() };
        const rivals = [...failures].flatMap(([form, rival]) => {
          const links = rival && linksIn(rival, checked.phonology, paradigms.inventory);
          return links ? [{ form, links }] : [];
        });
        const better = rivals.length > 0 && grammar.secured(rivals, inAnyOrder !== undefined);
        if (!better) break;
        grammar = better;
      }
      const left = new Set([...unexplained, ...grammar.unexplained]);
      return {
        ...settled({ ...analysis, unexplained: left }, () => settingsOf(grammar), set, sources),
        reasons: [],
        invented: invented(),
      };
    },
  };
}

/** What a word costs the search, in the steps of the search for constraints. */
const WORD_EFFORT = 12_000;
const UNMADE = 3;

interface Ranked extends Grammar {
  readonly order: readonly string[];
}

export function ranking(constraints: readonly string[], set: ProblemSet, sources: Sources): Method<Ranked> {
  const settings = [{ key: 'constraints', value: writeStrata([constraints]) }];
  return {
    grammarian(readings) {
      spend(WORD_EFFORT * readings.length);
      const checked = new CheckedList(
        { settings, words: readings.map(({ form, input }) => ({ cell: form, input, form })) },
        set,
        sources,
      );
      const { names } = checked.phonology;
      const order =
        unlessRefused(
          () => checked.list.settle().settlement.order,
          () => undefined,
        ) ?? range(names.length);
      const hierarchy = fromOrder(order);
      const unexplained = new Set(checked.failures(hierarchy).keys());
      return {
        order: order.map((c) => names[c]),
        // Of two lexicons that fail alike, the one whose forms Gen can make shows what is missing.
        cost: UNMADE * checked.unreadable.size,
        isPlain: true,
        unexplained,
        outputOf(input) {
          spend(WORD_EFFORT / 4);
          const [winner, other] = checked.outputs(input, hierarchy);
          return winner && !other ? checked.phonesIn(winner) : undefined;
        },
        startsOf: (input, output) => checked.startsIn(input, output, hierarchy),
      };
    },
    check(analysis) {
      const { lexicon, grammar } = analysis;
      const rankingFor = (forms: readonly WordForm[]): Listing['settings'] => {
        const checked = listed(forms, lexicon, settings, set, sources);
        const { study } = checked.list;
        const strata = checked.list.settle().settlement.fits && strataFor(study.parsed!().problem);
        const isEnough =
          strata && checked.failures(fromStrata(strata, constraints.length, 'any-order')).size === 0;
        return [
          {
            key: 'ranking',
            value: writeStrata(
              isEnough ? namedStrata(strata, study.problem.constraints) : grammar.order.map((name) => [name]),
            ),
          },
        ];
      };
      const result = settled(analysis, rankingFor, set, sources);
      const isWhole = result.checked.forms.length === set.paradigms.forms.length;
      return {
        ...result,
        invented: [],
        reasons: isWhole ? [] : reasonsIn(listed(set.paradigms.forms, lexicon, settings, set, sources), set),
      };
    },
  };
}

const MOST_REASONS = 5;

function reasonsIn(checked: CheckedList, { spell }: ProblemSet): string[] {
  const { study } = checked.list;
  const solution = upTo(BRIEF, () => solve(study.problem.data, study.problem));
  const forms = (solution.kind === 'conflict' ? solution.data : []).map((datum) =>
    checked.formAt(study.spanOf(datum)?.line)!,
  );
  const mappings = forms.map((form) => {
    const { input } = checked.listing.words.find((word) => word.form === form)!;
    return `/${checked.textOf(input)}/ → ${spell(form.phones)}`;
  });
  const reasons = [...checked.unreadable.values()].slice(0, MOST_REASONS);
  if (mappings.length > 0)
    reasons.push(
      `No ranking of these constraints gives ${some(mappings)}${mappings.length > 1 ? ' together' : ''}.`,
    );
  return reasons.length > 0 || solution.kind !== 'ranking'
    ? reasons
    : ['Some rivals tie with their winners, and no constraint tells them apart.'];
}
