/** Under its rankings, a derivation is a list of ordinary evaluations. This gives them to the analyses of single evaluations. */
import { copiesOf, copyOf } from '../../../engine/derivations/copies';
import { Derivation } from '../../../engine/derivations/derive';
import { learnDerivations, meets } from '../../../engine/derivations/learn';
import type { Stage } from '../../../engine/derivations/model';
import { unranked } from '../../../engine/derivations/search';
import { datumOf, Table } from '../../../engine/eval/table';
import { cached, range } from '../../../engine/lists';
import { fromStrata, type Hierarchy } from '../../../engine/ot/hierarchy';
import {
  type Candidate,
  type Candidates,
  type Datum,
  type Tableau,
  sameViolations,
} from '../../../engine/ot/model';
import { Refusal } from '../../../engine/refusal';
import { ConstraintIndex } from '../../../formats/constraint-index';
import { EMPTY_FORM } from '../../../formats/notation/forms';
import { spellingOf, type Entry, type Study, type DerivedStep } from '../study';
import { goalsOf, isOneEvaluation, entryToken } from './entries';
import type { DerivedEntry, Derivations } from './model';
import { hierarchiesOf } from './study';

/** @param depth how many evaluations lead up to it. */
export function nameOfStage(
  { level }: Stage,
  depth: number,
  isLast: boolean,
  entry: DerivedEntry,
  { isSerial, levels }: Derivations,
): string {
  if (!isSerial) return levels[level].name;
  if (isOneEvaluation(entry))
    return entry.table!.step === undefined ? 'Convergence' : `Step ${entry.table!.step}`;
  return `Step ${depth + 1}${isLast ? ', convergence' : ''}`;
}

/** The file's own rankings if they derive its data, or else some that do. Nothing if it has neither rankings nor data. */
export function fittingRankings(derived: Derivations): readonly Hierarchy[] | undefined {
  const goals = [...goalsOf({ entries: derived.entries.filter((entry) => !isOneEvaluation(entry)) }).keys()];
  const stated = hierarchiesOf(derived);
  if (goals.every((goal) => stated && meets(goal, derived.space, stated, 'any'))) return stated;
  const learnt = learnDerivations(
    [...goalsOf(derived).keys()],
    stated ? unranked(derived.space) : derived.space,
  );
  if (learnt.kind === 'rankings') return learnt.hierarchies;
  throw new Refusal(
    `The forms between an input and its output are known only once some ranking derives the data, and ${learnt.kind === 'conflict' ? 'none does' : 'the search for one stopped at its limit'}. Learn a ranking to see what stands in the way.`,
  );
}

function stepsIn(derived: Derivations, hasSegments: boolean): DerivedStep[] {
  const [stated, fitting] = [hierarchiesOf(derived), fittingRankings(derived)];
  const tableaux = new Map<Candidates, Tableau>();
  return derived.entries.flatMap((entry) => {
    const { word, start, goal } = entry;
    const hierarchies = goal ? fitting : (stated ?? fitting);
    const derivation = entry.winners || !hierarchies ? undefined : new Derivation(start, hierarchies);
    const chain = derivation?.chainTo(goal) ?? [];
    if (chain.at(-1)?.next)
      throw new Refusal(`A derivation of /${word.input}/ never ends. Change the ranking.`);
    const isAttested = derivation ? goal?.isEnd(chain.at(-1)!) === true : entry.winners !== undefined;
    return [start, ...chain.flatMap(({ next }) => next ?? [])].map((stage, i): DerivedStep => {
      const { candidates, level } = stage;
      const winners =
        entry.winners ??
        (derivation?.moves.get(stage) ?? [])
          .map(({ candidate }) => candidate)
          .filter(({ violations }) => sameViolations(violations, chain[i].candidate.violations));
      // A form of feet leaves its main stress open, and the winner before it does not.
      const input = `/${word.syllables && i > 0 ? chain[i - 1].form : stage.input}/`;
      const tableau = cached(tableaux, candidates, () => ({ input, candidates }));
      const data = winners.map((each) => ({
        tableau,
        overt: hasSegments ? each.overt : each.parse,
        frequency: word.frequency ?? 1,
        acceptable: new Table([each]),
      }));
      const name = nameOfStage(stage, i, i === chain.length - 1, entry, derived);
      // Each step has its whole parse, so none of its structure is hidden.
      const own = { ...word, parse: winners.at(0)?.parse };
      return { text: input, span: entryToken(entry).span, word: own, tableau, data, level, name, isAttested };
    });
  });
}

/** The study of some evaluations that have the same constraints. */
export function studyOfEntries(
  study: Omit<Study, 'entries' | 'spanOf' | 'nameOf'>,
  entries: readonly Entry[],
): Study {
  const places = new Map<Datum | Tableau | Candidate, Entry>(
    entries
      .toReversed()
      .flatMap((entry) => [entry.tableau, ...entry.data].map((item) => [item, entry] as const)),
  );
  const spelled = (form: string, datum: Datum): string =>
    spellingOf(places.get(datum)!.word)(form) || EMPTY_FORM;
  return {
    ...study,
    entries,
    problem: {
      ...study.problem,
      tableaux: [...new Set(entries.map(({ tableau }) => tableau))],
      data: entries.flatMap(({ data }) => data.filter(({ frequency }) => frequency > 0)),
    },
    spanOf: (item) => places.get(item)?.span,
    wordOf: (item) => places.get(item)?.word,
    nameOf: (datum) =>
      `${spelled(datum.tableau.input, datum)} → ${spelled(datum.acceptable.example().parse, datum)}`,
  };
}

/** The study of all the levels' evaluations, in which each level has its own copy of its constraints. */
function withCopies(study: Study, steps: readonly DerivedStep[]): Study {
  const { problem, faithfulness } = study;
  const { levels } = study.derivation!;
  const copies = levels.flatMap(({ hierarchy }, level) =>
    (hierarchy?.strata.flat() ?? range(problem.constraints.length)).map((c) => ({ level, c })),
  );
  const placeOf = (level: number, c: number): number =>
    copies.findIndex((each) => each.level === level && each.c === c);
  const names = copies.map(({ level, c }) => `${problem.constraints[c]}@${levels[level].name}`);
  const entries = steps.map(({ tableau: { input, candidates }, data, ...step }) => {
    const originals = copies.map(({ level, c }) => (level === step.level ? c : undefined));
    const winners = data.map(({ acceptable }) => copyOf(acceptable.example(), originals));
    const tableau = { input: `${step.name}: ${input}`, candidates: copiesOf(candidates, winners, originals) };
    const own = data.map(({ frequency }, d) => ({ ...datumOf(tableau, winners[d]), frequency }));
    return { ...step, tableau, data: own };
  });
  const strata = hierarchiesOf(study.derivation!)?.flatMap((each, level) =>
    each.strata.map((stratum) => stratum.map((c) => placeOf(level, c))),
  );
  const restrictions = levels
    .flatMap((_, level) =>
      problem.restrictions.map(([a, b]) => [placeOf(level, a), placeOf(level, b)] as const),
    )
    .filter((pair) => !pair.includes(-1));
  const hierarchy = strata && fromStrata(strata, names.length, 'any-order');
  return studyOfEntries(
    {
      ...study,
      index: new ConstraintIndex(names),
      problem: { ...problem, constraints: names, restrictions },
      faithfulness: faithfulness && copies.flatMap(({ c }, copy) => (faithfulness.includes(c) ? copy : [])),
      claim: hierarchy,
      hierarchy,
      phonology: undefined,
      segments: undefined,
    },
    entries,
  );
}

const known = new WeakMap<Derivations, Study>();

/** The ordinary study of a derivation's evaluations. Its data are the steps that lead to the file's data. */
export function studyOfSteps(study: Study): Study {
  const derived = study.derivation!;
  return cached(known, derived, () => {
    const all = stepsIn(derived, study.segments !== undefined);
    const entries = all.map((step) => (step.isAttested ? step : { ...step, data: [] }));
    const levels = derived.levels.map(({ hierarchy }, level) => ({
      ...study,
      hierarchy,
      phonology: derived.kind?.phonologyAt(level),
    }));
    const steps = all.map((step) => ({ step, study: studyOfEntries(levels[step.level], [step]) }));
    return { ...(derived.isSerial ? studyOfEntries(levels[0], entries) : withCopies(study, entries)), steps };
  });
}
