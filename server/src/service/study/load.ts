import { cached } from '../../engine/lists';
import { Refusal, unlessRefused } from '../../engine/refusal';
import { joined } from './fsot-rows';
import { mainDocument } from './companions';
import { sheetStudy } from './of-tableaux';
import { wordStudy } from './of-words';
import { hierarchyOf, rankedSelection, type GivenHierarchy } from './ranking';
import { documentOf, refuseErrors, type Sources } from './sources';
import type { Selection, Study } from './study';
import type { Sheet } from '../../formats/sheet/sheet';
import { overGen } from './over-gen';
import { hasSegments } from '../../formats/segments/settings';
import type { WordList } from '../../formats/words/read';
import { counted } from './segments/counted';
import { countedStudy } from './segments/of-tableaux';
import { segmentList } from './segments/of-words';
import { checkedStudy } from './derivations/study';
import { isDerivational } from '../../formats/words/derivation';

const studies = new WeakMap<Sources, Map<string, Study>>();

/** The study of a file that has no error, and a refusal that names the line otherwise. */
export function studyOf(
  sources: Sources,
  { constraints, unchecked, only, also = [] }: Selection = {},
): Study {
  const selection = { constraints, unchecked, only, also };
  return cached(
    cached(studies, sources, () => new Map<string, Study>()),
    JSON.stringify(selection),
    () => newStudy(sources, selection),
  );
}

function newStudy(sources: Sources, selection: Selection): Study {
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
  const study =
    document.kind === 'tableaux'
      ? tableauStudy(document, sources, selection)
      : listStudy(document, sources, selection);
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
export function draftStudy(sources: Sources): Study {
  const document = mainDocument(sources);
  if (document.kind === 'tableaux') return tableauStudy(document, sources, {});
  if (document.kind === 'words' && !isDerivational(document.settings)) return listStudy(document, sources);
  return studyOf(sources);
}

export function listStudy(list: WordList, sources: Sources, selection: Selection = {}): Study<WordList> {
  return hasSegments(list.settings)
    ? segmentList(list, sources, selection).study
    : wordStudy(list, sources, selection);
}

function tableauStudy(sheet: Sheet, sources: Sources, selection: Selection): Study<Sheet> {
  if (hasSegments(sheet.settings)) return countedStudy(sheet, counted(sheet, sources), selection);
  const { unchecked } = selection;
  const join = joined(sheet, sources);
  const findings = [...join.faults, ...(unchecked ? [] : join.findings)];
  return { ...overGen(sheetStudy(sheet), join, !unchecked), findings };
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
