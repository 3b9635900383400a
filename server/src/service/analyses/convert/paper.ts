/** The whole document: which tableaux it has, and what stands around them. */
import { Derivation } from '../../../engine/derivations/derive';
import { uniqueBy } from '../../../engine/lists';
import { Refusal, unlessRefused } from '../../../engine/refusal';
import type { Finding } from '../../../formats/finding';
import { readCaption } from '../../../formats/notation/captions';
import { withoutGloss, formKey } from '../../../formats/notation/forms';
import type { Control } from '../../../protocol';
import { Question } from '../../contract/analysis';
import { mainDocument } from '../../study/companions';
import { checkedStudy, hierarchiesOf } from '../../study/derivations/study';
import { rankedStudy } from '../../study/load';
import { sheetStudy } from '../../study/of-tableaux';
import { claimOf } from '../../study/ranking-line';
import type { Sources } from '../../study/sources';
import { spellingOf } from '../../study/study';
import { LEARN } from '../../views/blocks';
import { stageRows, studyOfStages } from '../../views/derivation';
import { needsProof, provedBy } from '../../views/proved';
import { some } from '../../wording';
import { blanked, blanksIn, withheldIn } from './exercise';
import { definitionsIn, hasseOf } from './extras';
import { materialOf, ONLY_CONTENDERS, unrankedIn, type Material } from './material';
import type { Settings } from './options';
import { partsOf, violations, type Part } from './tableaux';

export interface Paper {
  readonly parts: readonly Part[];
  /** The tableaux that can be asked for alone. */
  readonly choices: NonNullable<Control['choices']>;
  readonly notes?: readonly string[];
  /** What comes and goes as the file is edited. */
  readonly warnings?: readonly string[];
  readonly leftOut?: readonly Finding[];
  /** What keeps it from being written. */
  readonly fault?: Refusal;
}

const paragraph = (text: string, names?: readonly string[]): Part => ({
  item: { kind: 'paragraph', text, names },
});

/** @param isDraft whether a file with a fault is shown as far as it can be read. */
export function paperOf(sources: Sources, settings: Settings, isDraft: boolean): Paper {
  try {
    return complete(
      materialOf(rankedStudy(sources, settings), settings.hierarchy !== undefined),
      sources,
      settings,
    );
  } catch (fault) {
    const sheet = isDraft && fault instanceof Refusal && mainDocument(sources);
    if (!sheet || sheet.kind !== 'tableaux') throw fault;
    const material = materialOf({ ...sheetStudy(sheet), hierarchy: sheet.values ?? claimOf(sheet) });
    const parts = partsOf(material, settings);
    const paper = unlessRefused(
      () => arranged(parts, settings),
      () => arranged(parts, { blank: settings.blank }),
    );
    return { ...paper, fault };
  }
}

function complete(material: Material, sources: Sources, settings: Settings): Paper {
  const { study } = material;
  const names = study.problem.constraints;
  const blanks = blanksIn(settings.blank);
  const isArgued =
    material.fit().hierarchy?.reading !== 'weights' && study.problem.data.length > 0 && needsProof(study);
  const all = partsOf(material, settings);
  const {
    parts,
    choices,
    warnings = [],
  } = arranged(settings.trim && !settings.input ? contested(all) : all, settings);
  const atOdds = all.flatMap(({ isAtOdds, subject }) => (isAtOdds ? [subject!] : []));
  // What the data prove is an answer too.
  const tellsRanking = !blanks.has('ranking');
  return {
    parts: [
      ...(settings.definitions ? definitionsIn(parts, names, sources) : []),
      ...parts,
      ...(isArgued && tellsRanking && !settings.input
        ? [paragraph(provedBy(study, 'The solid lines follow one ranking.').sentences.join(' '), names)]
        : []),
      ...(settings.hasse && tellsRanking ? hasseOf(material.whole) : []),
    ],
    choices,
    notes: study.document.kind === 'words' && !settings.trim ? [ONLY_CONTENDERS] : [],
    warnings: [
      ...warnings,
      ...(atOdds.length > 0
        ? [`The hand follows the ranking. For ${some(atOdds)}, it can pick a row that you did not mark.`]
        : []),
    ],
    leftOut: unrankedIn(material),
  };
}

/** For each word, a series of tableaux. */
export function paperOfDerivations(sources: Sources, settings: Settings): Paper {
  const { constraints, hierarchy } = settings;
  const study = checkedStudy(sources, { constraints, hierarchy, isRanked: true });
  const hierarchies = hierarchiesOf(study);
  if (!hierarchies)
    throw new Question(`${sources.main.name}: The tableaux of a derivation need its ranking.`, [LEARN]);
  const hidesWinner = blanksIn(settings.blank).has('winner');
  const all = study.entries.flatMap(({ word, start }) => {
    const stages = stageRows(new Derivation(start, hierarchies), word, study);
    const spell = spellingOf(word);
    return stages.map(({ name, input, rows, level }, s): Part => {
      const table = {
        // A later input is the winner before it.
        input: hidesWinner && s > 0 ? name.replace(', convergence', '') : `${name}: ${spell(input)}`,
        rows: rows.map(({ parse, violations: marks }) => ({
          parse: spell(parse),
          overt: parse,
          violations: marks,
          frequency: 0,
        })),
      };
      const judged = { table, hierarchy: hierarchies[level], isRanked: true };
      return {
        ...violations(judged, studyOfStages(study), settings),
        place: { line: word.span.line },
        subject: spell(stages[0].input),
      };
    });
  });
  const { parts, choices } = arranged(all, settings);
  return {
    parts: [...(settings.definitions ? definitionsIn(parts, study.index.names, sources) : []), ...parts],
    choices,
  };
}

const citedAs = ({ item }: Part): string | undefined =>
  item.kind === 'tableau' ? item.caption?.cited : undefined;

/** The parts that are asked for, as an exercise if that is. */
function arranged(all: readonly Part[], { input, blank }: Partial<Settings>): Paper {
  const blanks = blanksIn(blank);
  const tableaux = all.filter(({ subject }) => subject !== undefined);
  const choices = uniqueBy(
    tableaux.map((part) => {
      const [cited, subject] = [citedAs(part), withoutGloss(part.subject!)];
      return { value: cited ?? subject, label: cited ? `(${cited}) ${subject}` : subject };
    }),
    ({ value }) => value,
  ).filter(({ value }) => value !== '');
  const chosen = input === undefined ? all : asked(input, tableaux);
  if (input !== undefined && chosen.length === 0)
    throw new Refusal(
      `--input: There is no tableau for ${input}. The file has ${some(choices.map(({ label }) => label))}.`,
    );
  const hasWeights = chosen.some(
    ({ item }) => item.kind === 'tableau' && item.columns.some(({ weight }) => weight),
  );
  const withheld = withheldIn(chosen, blanks).map((line) => `line ${line + 1}`);
  return {
    warnings:
      withheld.length > 0
        ? [`The exercise leaves out the text that states the ranking: ${some(withheld)}.`]
        : [],
    parts: [
      ...chosen.map((part) => blanked(part, blanks)),
      ...(blanks.has('ranking') && !hasWeights ? [paragraph(`Ranking: ${'_'.repeat(60)}`)] : []),
    ],
    choices,
  };
}

/** Without the words that have just one contender, unless none has more. */
function contested(all: readonly Part[]): readonly Part[] {
  const own = all.filter(
    ({ item, isListed }) => !isListed || item.kind !== 'tableau' || item.rows.length > 1,
  );
  return own.length > 0 ? own : all;
}

function asked(input: string, tableaux: readonly Part[]): Part[] {
  const number = readCaption(input).cited ?? input;
  const numbered = tableaux.filter((part) => citedAs(part) === number);
  return numbered.length > 0
    ? numbered
    : tableaux.filter(({ subject }) => formKey(subject!) === formKey(input));
}
