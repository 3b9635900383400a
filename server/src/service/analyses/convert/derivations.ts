/** The document of a file with levels or serial derivation: for each word, a series of tableaux. */
import { Derivation } from '../../../engine/derivations/derive';
import { scoreOf } from '../../../engine/derivations/learn';
import { range } from '../../../engine/lists';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import { formKey } from '../../../formats/notation/forms';
import { accentedLike } from '../../../formats/transcription/accents';
import type { Sounds } from '../../../formats/segments/sounds';
import { glossed } from '../../../formats/words/word';
import { Question } from '../../contract/analysis';
import {
  checkedStudy,
  hierarchiesOf,
  type DerivedEntry,
  type DerivedStudy,
} from '../../study/derivations/study';
import { segmentsOfFile } from '../../study/load';
import type { Sources } from '../../study/sources';
import { spellingOf } from '../../study/study';
import { LEARN } from '../../views/blocks';
import { stageRows, studyOfStages } from '../../views/derivation';
import { askedFor, choicesOf, subjectsOfWords } from './choosing';
import { blanksIn, exerciseOf } from './exercise';
import { rankingLines, withDefinitions } from './extras';
import type { Settings } from './options';
import { type Paper, paragraph, warningsOn } from './part';
import { type Look, type Tabled, violations } from './tableaux';
import { inputOf, titlesOf } from './words';

/** The fewest rows that an exercise has for a step. */
const OPEN_ROWS = 3;

interface Grammar {
  readonly study: DerivedStudy;
  readonly hierarchies: readonly Hierarchy[];
  readonly sounds?: Sounds;
}

/** A tableau of a derivation, and the name of its step or its level. */
type Staged = Tabled & { readonly stage: string };

export function paperOfDerivations(sources: Sources, settings: Settings): Paper {
  const { constraints, hierarchy, input } = settings;
  const study = checkedStudy(sources, { constraints, hierarchy, isRanked: true });
  const hierarchies = hierarchiesOf(study);
  if (!hierarchies)
    throw new Question(`${sources.main.name}: The tableaux of a derivation need its ranking.`, [LEARN]);
  const sounds = segmentsOfFile(sources)?.setup.sounds;
  const grammar = { study, hierarchies, sounds };
  const { names } = study.index;
  const blanks = blanksIn(settings.blank);
  const words = subjectsOfWords(study.entries);
  const series = (input === undefined ? study.entries : askedFor(input, words)).map((entry) =>
    seriesOf(entry, grammar, settings),
  );
  const isOpen = blanks.has('winner');
  const { parts, warnings } = exerciseOf(
    [
      ...(input === undefined ? titlesOf(study.document) : []),
      ...(isOpen && study.isSerial ? [paragraph('Fill in as many steps as each word needs.')] : []),
      ...(isOpen ? withOpenStages(series, grammar) : series.flat()),
    ],
    blanks,
    names,
  );
  const rankings = hierarchies.map((each, level) => ({ hierarchy: each, level: study.levels[level].name }));
  return {
    parts: [
      ...(settings.definitions ? withDefinitions(parts, names, sources) : parts),
      ...rankingLines(rankings, parts, names, settings),
    ],
    choices: choicesOf(words),
    warnings: [...warnings, ...warningsOn(series.flat(), isOpen)],
  };
}

function seriesOf(
  { word, start, goal }: DerivedEntry,
  { study, hierarchies, sounds }: Grammar,
  look: Look,
): Staged[] {
  const derivation = new Derivation(start, hierarchies);
  const subject = inputOf(word);
  const spell = sounds ? accentedLike(subject, sounds) : spellingOf(word);
  const isAtOdds = goal !== undefined && scoreOf(goal, study.space, hierarchies) < 3;
  return stageRows(derivation, word, study).map(({ name, input, rows, level }, s): Staged => {
    // The first level may see only the stem, and the word then stands in the caption.
    const isWhole = formKey(spell(input)) === formKey(subject);
    const table = {
      input: glossed(`${name}: ${spell(input)}`, s === 0 && isWhole ? word.gloss : undefined),
      rows: rows.map(({ parse, violations: marks }) => ({
        parse: spell(parse),
        overt: parse,
        violations: marks,
        frequency: 0,
      })),
    };
    const part = violations(
      { table, hierarchy: hierarchies[level], isRanked: true },
      studyOfStages(study),
      look,
    );
    const caption = s === 0 && !isWhole ? { text: glossed(subject, word.gloss) } : undefined;
    return {
      ...part,
      item: { ...part.item, caption },
      place: { line: word.span.line },
      stage: name.replace(', convergence', ''),
      subject,
      isAtOdds,
    };
  });
}

/**
 * For an exercise on the winners. All that a later tableau holds follows from the winner before it, and so does the number of
 * steps. So each word gets its first tableau, and then the same empty ones as every other word.
 */
function withOpenStages(series: readonly Staged[][], { study, hierarchies }: Grammar): Tabled[] {
  const later = series.flatMap((own) => own.slice(1));
  const height = later.reduce((most, { item }) => Math.max(most, item.rows.length), OPEN_ROWS);
  const stages = study.isSerial
    ? [...new Set(['Step 2', ...later.map(({ stage }) => stage)])].map((name) => ({ name, level: 0 }))
    : study.levels.map(({ name }, level) => ({ name, level })).slice(1);
  const empty = stages.map(({ name, level }) => {
    const judged = { table: { input: name, rows: [] }, hierarchy: hierarchies[level], isRanked: true };
    const { item } = violations(judged, studyOfStages(study), { trim: false, combination: false });
    return { ...item, rows: range(height).map(() => ({ form: '', cells: item.columns.map(() => '') })) };
  });
  return series.flatMap(([first]) => [
    { ...first, item: { ...first.item, input: first.item.input.replace(', convergence', '') } },
    ...empty.map((item) => ({ item, place: first.place })),
  ]);
}
