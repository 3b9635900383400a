/** Whether levels or serialism would derive the words that no one ranking gives. */
import { learnDerivations, meets } from '../../engine/derivations/learn';
import type { Goal } from '../../engine/derivations/model';
import { briefly } from '../../engine/effort';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import { unlessRefused } from '../../engine/refusal';
import { applied } from '../../formats/edits/grid';
import { isConflict, isError, type Finding, type Fix } from '../../formats/finding';
import { writeStrata } from '../../formats/notation/names';
import { type Edit } from '../../formats/text';
import type { Word, WordList } from '../../formats/words/read';
import { goalsOf } from '../study/derivations/entries';
import { draftStudy } from '../study/load';
import type { Sources } from '../study/sources';
import type { Study } from '../study/study';
import { namedStrata } from '../wording';

/** Past these, the trials would hold up a file's findings. */
const MOST_WORDS = 200;
const LONGEST_INPUT = 20;

/** Each has the settings to try, and those to write once it has its rankings. */
const WAYS = [
  {
    title: 'Go serial',
    trial: ['derivation: serial'],
    lines: ([only]: readonly string[]) => ['derivation: serial', `ranking: ${only}`],
  },
  {
    title: 'Add a level',
    trial: ['level: stem', 'level: word'],
    lines: ([stem, word]: readonly string[]) => [`level: stem = ${stem}`, `level: word = ${word}`],
  },
];

/** Puts some settings in place of the ranking line, and of one that says that the derivation is parallel. */
function replacingRanking(
  { settings: { ranking, derivation, segments, use }, lines: all }: WordList,
  lines: readonly string[],
): Edit[] {
  const text = lines.join('\n');
  const old = [ranking, derivation].flatMap((setting) =>
    setting ? [{ ...setting.key.span, end: setting.value.span.end }] : [],
  );
  if (old.length > 0) return old.map((span, i) => ({ span, text: i === 0 ? text : '' }));
  const { line } = (segments ?? use)!.key.span;
  return [{ span: { line, start: all[line].length, end: all[line].length }, text: `\n${text}` }];
}

function rankingsUnder(
  lines: readonly string[],
  stuck: ReadonlySet<string>,
  { document, index }: Study<WordList>,
  sources: Sources,
): readonly Hierarchy[] | undefined {
  const text = applied(document.lines, replacingRanking(document, lines)).join('\n');
  const main = { ...sources.main, name: `${sources.main.name} with ${lines[0]}`, text };
  return unlessRefused(
    () => {
      const { findings, derivation } = draftStudy(
        { ...sources, main },
        { constraints: writeStrata([index.names]) },
      );
      const study = derivation!;
      if ([...study.document.findings, ...findings].some(isError)) return undefined;
      const goals = goalsOf(study);
      const learnt = briefly(() => learnDerivations([...goals.keys()], study.space));
      if (learnt.kind !== 'rankings') return undefined;
      // Another word may tie as it did before, but to tie is no way out for those that were stuck.
      const isDerived = ([goal, { text: word }]: [Goal, Word]): boolean =>
        !stuck.has(word) || meets(goal, study.space, learnt.hierarchies, 'all');
      return [...goals].every(isDerived) ? learnt.hierarchies : undefined;
    },
    () => undefined,
  );
}

export function withDerivationsOffered(
  findings: readonly Finding[],
  study: Study<WordList>,
  sources: Sources,
): readonly Finding[] {
  if (
    !findings.some(isConflict) ||
    study.entries.length > MOST_WORDS ||
    study.document.words.some(({ input }) => input.length > LONGEST_INPUT)
  )
    return findings;
  const places = new Set(findings.filter(isConflict).map(({ span }) => span.line));
  const stuck = new Set(
    study.document.words.flatMap(({ text, span }) => (places.has(span.line) ? text : [])),
  );
  const fixes = WAYS.flatMap(({ title, trial, lines }): Fix[] => {
    const rankings = rankingsUnder(trial, stuck, study, sources)?.map(({ strata }) =>
      writeStrata(namedStrata(strata, study.index.names)),
    );
    return rankings ? [{ title, edits: replacingRanking(study.document, lines(rankings)) }] : [];
  });
  return findings.map((each) =>
    isConflict(each) && fixes.length > 0 ? { ...each, fixes: [...(each.fixes ?? []), ...fixes] } : each,
  );
}
