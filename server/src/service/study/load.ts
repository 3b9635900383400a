import { cached } from '../../engine/lists';
import { Refusal, unlessRefused } from '../../engine/refusal';
import type { Finding } from '../../formats/finding';
import { mainDocument } from './companions';
import { joinedStudy } from './fsot-rows';
import { isCountedLive } from './grammars';
import { wordStudy } from './of-words';
import { hierarchyOf, rankedSelection, type GivenHierarchy } from './ranking';
import { documentOf, refuseErrors, type Sources } from './sources';
import type { Selection, Study, Segments } from './study';
import type { Sheet } from '../../formats/sheet/sheet';
import { hasSegments } from '../../formats/segments/settings';
import type { WordList } from '../../formats/words/read';
import { countedStudy } from './segments/of-tableaux';
import { segmentList } from './segments/of-words';
import { checkedStudy, derivedStudy } from './derivations/study';
import { isDerivational } from '../../formats/words/derivation';

const studies = new WeakMap<Sources, Map<string, Study>>();

/** A file is resolved once for each selection of its constraints. */
function resolved(document: Sheet | WordList, sources: Sources, selection: Selection): Study {
  const { constraints, unchecked = false, isHeard = false, only, also = [] } = selection;
  return cached(
    cached(studies, sources, () => new Map<string, Study>()),
    JSON.stringify([constraints, unchecked, isHeard, only, also]),
    () =>
      document.kind === 'tableaux'
        ? tableauStudy(document, sources, selection)
        : listStudy(document, sources, selection),
  );
}

/** The study of a file that has no error, and a refusal that names the line otherwise. */
export function studyOf(sources: Sources, selection: Selection = {}): Study {
  const { main } = sources;
  const document = mainDocument(sources);
  if (document.kind !== 'tableaux' && document.kind !== 'words') {
    throw new Refusal(
      `${main.name} holds ${document.kind === 'paradigms' ? 'paradigms, which have to be solved first' : `a ${document.kind}`}, and this needs tableaux or a word list.`,
    );
  }
  if (isDerivational(document.settings))
    throw new Refusal(
      `${main.name}: This takes one evaluation at a time. A file with levels or serial derivation can be checked, learnt, evaluated and exported, and a serial one has arguments and a typology.`,
    );
  const skipped = new Set(document.kind === 'words' ? document.skipped : []);
  refuseErrors(
    main,
    document.findings.filter((finding) => !skipped.has(finding)),
  );
  if (document.kind === 'tableaux' && selection.constraints)
    throw new Refusal('--constraints chooses among a grammar’s constraints. A tableau has its own columns.');
  const study = resolved(document, sources, selection);
  refuseErrors(main, study.findings);
  if (study.entries.length === 0) {
    refuseErrors(main, document.findings);
    throw new Refusal(`${main.name}:1: This file has no ${document.kind} yet.`);
  }
  return study;
}

/** Whether a file is free of the faults that every analysis refuses. */
export function canBeAnalysed(sources: Sources): boolean {
  const study = isDerivational(documentOf(sources.main).settings) ? checkedStudy : studyOf;
  return unlessRefused(
    () => Boolean(study(sources)),
    () => false,
  );
}

/** The study of as much of a file as can be read. It is for finding and mending faults, and no result rests on it. */
export function draftStudy(sources: Sources, selection: Selection = {}): Study {
  const document = mainDocument(sources);
  const isEvaluated =
    (document.kind === 'tableaux' || document.kind === 'words') && !isDerivational(document.settings);
  return isEvaluated ? resolved(document, sources, selection) : studyOf(sources);
}

function listStudy(list: WordList, sources: Sources, selection: Selection): Study<WordList> {
  return hasSegments(list.settings)
    ? segmentList(list, sources, selection).study
    : wordStudy(list, sources, selection);
}

function tableauStudy(sheet: Sheet, sources: Sources, selection: Selection): Study<Sheet> {
  return (hasSegments(sheet.settings) ? countedStudy : joinedStudy)(sheet, sources, selection);
}

/** A file's theory of its segments, if it has one, with whatever faults. */
export function segmentsOfFile(sources: Sources): Segments | undefined {
  const document = mainDocument(sources);
  const isRead =
    (document.kind === 'tableaux' || document.kind === 'words') && hasSegments(document.settings);
  return isRead ? resolved(document, sources, {}).segments : undefined;
}

/** What a job passes over in a file's forms. Its options can choose other constraints than the file does, and so what they see. */
export function passedOverIn(
  sources: Sources,
  options: Selection & GivenHierarchy,
  isRanked: boolean,
): readonly Finding[] {
  const { constraints, hierarchy } = options;
  const document = mainDocument(sources);
  if (!isCountedLive(document) || !hasSegments(document.settings)) return [];
  if (isDerivational(document.settings))
    return derivedStudy(sources, { constraints, hierarchy, isRanked }).findings;
  return draftStudy(sources, { constraints, ...(isRanked && rankedSelection(sources, options)) }).findings;
}

/** The study with its hierarchy. Weights are about a tableau's rows, so under them it is the study of those. */
export function rankedStudy(
  sources: Sources,
  { constraints, unchecked, ...given }: Selection & GivenHierarchy,
): Study {
  const study = studyOf(sources, { constraints, unchecked, ...rankedSelection(sources, given) });
  const hierarchy = hierarchyOf(study, sources, given);
  return { ...(hierarchy?.reading === 'weights' && !unchecked ? (study.rows ?? study) : study), hierarchy };
}
