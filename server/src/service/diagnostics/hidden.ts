import { briefly } from '../../engine/effort';
import { groupBy } from '../../engine/lists';
import { minimalConflict } from '../../engine/ot/conflict';
import type { Datum } from '../../engine/ot/model';
import { pairsOf } from '../../engine/ot/rows';
import { canWin, Rivals, boundersOf } from '../../engine/search/rivals';
import { solve, type Solution } from '../../engine/search/solve';
import type { Finding, Fix } from '../../formats/finding';
import { startOf, type Span } from '../../formats/text';
import { MOST_EXPLAINED } from '../study/limits';
import { spellingOf, type Entry, type Study } from '../study/study';
import { some } from '../wording';
import { lastingTies } from './lasting-ties';
import { type Verdict } from './verdict';

/** Ways to mend a word that no ranking explains, and a sentence about them. */
export type Remedy = (entry: Entry) => { fixes: Fix[]; advice: string };

const FIT_VARIANTS: Fix = {
  title: 'Fit the frequencies with maxent',
  analysis: 'learn',
  options: { learner: 'maxent' },
};

export function someParseWins({ acceptable, tableau }: Pick<Datum, 'acceptable' | 'tableau'>): boolean {
  return acceptable.contenders().some((parse) => canWin(parse, tableau.candidates));
}

/** Finds the data that no ranking explains alone, and one minimal set of the rest that no ranking explains together. */
export function checkHiddenStructure(data: readonly Datum[], study: Study, remedy?: Remedy): Verdict {
  const rivals = new Rivals();
  const search = (some: readonly Datum[]): Solution => briefly(() => solve(some, study.problem, rivals));
  // Where evaluation is dear, one ranking that fits all spares asking of each datum whether any does.
  const whole = data.some(({ tableau }) => tableau.candidates.isVast) ? search(data) : undefined;
  if (whole?.kind === 'ranking') return { findings: lastingTies(data, whole.order, study), open: false };
  const hopeless = new Set(data.filter((datum) => !someParseWins(datum)));
  const places = groupBy(
    study.entries.flatMap((entry) => entry.data.map((datum) => ({ entry, datum }))),
    ({ datum }) => datum,
  );
  const findings = [...hopeless].flatMap((datum, i) => {
    const explained = i < MOST_EXPLAINED;
    const reason = explained ? whyNoParseWins(datum, study) : '';
    return places.get(datum)!.map(({ entry }): Finding => {
      const { fixes, advice = '' } = (explained && remedy?.(entry)) || {};
      const name = entry.word ? entry.text : study.nameOf(datum);
      return {
        code: 'unexplainable',
        span: entry.word ? entry.span : study.spanOf(datum)!,
        message: `No ranking explains ${name}.${reason}${advice}`,
        fixes,
      };
    });
  });

  const solution = search(data.filter((datum) => !hopeless.has(datum)));
  const spanOf = (datum: Datum): Span => study.spanOf(datum)!;
  const conflict = solution.kind === 'conflict' ? solution.data : [...hopeless].slice(0, 1);
  if (solution.kind === 'undecided') {
    const message =
      'The search for a ranking stopped at its limit, so it is open whether one fits. The exact learner can search longer.';
    findings.push({
      code: 'undecided',
      span: startOf(0),
      message,
      fixes: [{ title: 'Search for a ranking', analysis: 'learn' }],
    });
  } else if (solution.kind === 'ranking') {
    if (hopeless.size === 0) findings.push(...lastingTies(data, solution.order, study));
  } else {
    const restricted = study.problem.restrictions.length > 0 ? ' that respects restrict:' : '';
    const minimal =
      solution.minimal && conflict.length > 1
        ? conflict.length === 2
          ? ' Each can be explained alone.'
          : ` Any ${conflict.length - 1} of them can be explained.`
        : '';
    // Stress words of one shape share an input, and yet are different words.
    const areVariants =
      study.document.settings.grammar &&
      !study.wordOf?.(conflict[0])?.syllables?.[0].rhyme &&
      conflict.length > 1 &&
      conflict.every(({ tableau }) => tableau === conflict[0].tableau);
    const message = `No one ranking${restricted} explains ${some(conflict.map((datum) => study.nameOf(datum)))}, however they are ${study.parsed ? 'read' : 'parsed'}.${minimal}${areVariants ? ' If they are variants of one input, MaxEnt can fit their frequencies.' : ''}`;
    for (const datum of conflict) {
      const related = conflict
        .filter((other) => other !== datum)
        .map((other) => ({ span: spanOf(other), message: `Conflicts with ${study.nameOf(other)}` }));
      findings.push({
        code: 'incompatible',
        span: spanOf(datum),
        message,
        related,
        fixes: [
          { title: 'Find co-phonologies', analysis: 'cophonologies' },
          ...(areVariants ? [FIT_VARIANTS] : []),
        ],
      });
    }
  }
  return {
    findings,
    conflict: conflict.length > 0 ? conflict.map((datum) => spanOf(datum).line) : undefined,
    open: solution.kind === 'undecided',
  };
}

function whyNoParseWins(datum: Datum, study: Study): string {
  const { problem } = study;
  const spell = spellingOf(study.wordOf?.(datum));
  const parses = datum.acceptable.contenders();
  if (parses.length === 0) return ' Gen has no candidate that is heard so.';
  const reasons = parses.slice(0, 3).map((parse) => {
    const { candidates } = datum.tableau;
    const rivals = candidates.isVast ? boundersOf(parse, candidates) : undefined;
    const bounds = minimalConflict(pairsOf(datum, parse, rivals), problem.constraints.length)!;
    return `${spell(parse.parse)} always loses to ${some(
      bounds.map(({ loser }) => spell(loser.parse)),
      'or',
    )}`;
  });
  return ` ${reasons.join('; ')}${parses.length > 3 ? '; and so for its other parses' : ''}.`;
}
