import { cached } from '../../engine/lists';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import { Refusal } from '../../engine/refusal';
import type { Finding } from '../../formats/finding';
import { tokenAt } from '../../formats/text';
import { resolveWeights } from '../../formats/weights';
import { checkAgainstGrammar } from './against-grammar';
import { claimOf } from './ranking-line';
import { mainDocument } from './companions';
import { sheetStudy } from './of-tableaux';
import { wordStudy } from './of-words';
import { hierarchySource, namesIn, hierarchyIn } from './ranking';
import { refuseErrors, type Sources } from './sources';
import type { Selection, Study } from './study';

const studies = new WeakMap<Sources, Map<string, Study>>();

/** The study of a file that has no error, and a refusal that names the line otherwise. */
export function studyOf(sources: Sources, { constraints, unchecked, also = [] }: Selection = {}): Study {
  const selection = { constraints, unchecked, also };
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
    throw new Refusal(`${main.name} holds a ${document.kind}, and this needs tableaux or a word list.`);
  }
  const skipped = new Set(document.kind === 'words' ? document.skipped : []);
  refuseErrors(
    main,
    document.findings.filter((finding) => !skipped.has(finding)),
  );
  if (document.kind === 'tableaux' && selection.constraints)
    throw new Refusal('--constraints chooses among a grammar’s constraints. A tableau has its own columns.');
  const study = document.kind === 'tableaux' ? sheetStudy(document) : wordStudy(document, sources, selection);
  refuseErrors(main, study.findings);
  if (document.kind === 'tableaux' && !selection.unchecked)
    refuseErrors(main, checkAgainstGrammar(document, sources));
  if (study.entries.length === 0) {
    refuseErrors(main, document.findings);
    throw new Refusal(`${main.name}:1: This file has no ${document.kind} yet.`);
  }
  return study;
}

/** The study, and the hierarchy that the options or else the file give it. */
export function studyAndHierarchy(
  sources: Sources,
  { hierarchy: path, weights, constraints, unchecked }: Selection & { hierarchy?: string; weights?: string },
): { study: Study; hierarchy?: Hierarchy } {
  const source = hierarchySource(sources, path);
  const study = studyOf(sources, { constraints, unchecked, also: source ? namesIn([source]) : [] });
  const { document } = study;
  if (weights === undefined)
    return {
      study,
      hierarchy: source
        ? hierarchyIn(study, source)
        : document.kind === 'tableaux'
          ? (document.values ?? claimOf(document))
          : undefined,
    };
  const findings: Finding[] = [];
  const hierarchy = resolveWeights(tokenAt(0, 0, weights), study.index, findings);
  if (findings.length > 0) throw new Refusal(`--weights: ${findings[0].message}`);
  return { study, hierarchy };
}
