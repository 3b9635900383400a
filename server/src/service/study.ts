import { Refusal } from '../engine/refusal';
import type { Grammar } from '../engine/grammar/system';
import type { Hierarchy } from '../engine/ot/hierarchy';
import type { Candidate, Datum, Problem, Tableau } from '../engine/ot/model';
import type { ConstraintIndex } from '../formats/constraint-index';
import type { Finding } from '../formats/finding';
import { resolveHierarchy, type HierarchyFile } from '../formats/hierarchy';
import type { Sheet } from '../formats/sheet/sheet';
import type { Span, Token } from '../formats/text';
import type { Word, WordList } from '../formats/words/read';
import { checkAgainstGrammar } from './checks/against-grammar';
import { mainDocument } from './companions';
import { sheetStudy } from './sheet-study';
import { documentOf, givenSource, refuseErrors, type Source, type Sources } from './sources';
import { wordStudy, type Selection } from './word-study';
import { cached } from '../engine/lists';

/** A tableau or a word of the file, with what it says about its input. */
export interface Entry extends Token {
  readonly tableau: Tableau;
  /** One for each overt form that is attested. */
  readonly data: readonly Datum[];
  readonly word?: Word;
}

/** A file as the engine's problem, and the way back from the engine's objects to the file. */
export interface Study {
  readonly document: Sheet | WordList;
  /** Faults that show only once the file is joined to its grammar. */
  readonly findings: readonly Finding[];
  readonly problem: Problem;
  readonly index: ConstraintIndex;
  readonly entries: readonly Entry[];
  readonly grammar?: Grammar;
  /** Where the file or a flag says which constraints are faithfulness. */
  readonly faithfulness?: readonly number[];
  spanOf(item: Datum | Candidate): Span | undefined;
  /** The word as typed, or “/input/ → winner”. */
  nameOf(datum: Datum): string;
}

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

export function hierarchyFileOf(source: Source): HierarchyFile {
  const file = documentOf({ ...source, format: 'ot-hierarchy' }) as HierarchyFile;
  refuseErrors(source, file.findings);
  return file;
}

/** A hierarchy file over a study's constraints. */
export function hierarchyIn({ index }: Pick<Study, 'index'>, source: Source): Hierarchy {
  const findings: Finding[] = [];
  const hierarchy = resolveHierarchy(hierarchyFileOf(source), index, findings);
  refuseErrors(source, findings);
  return hierarchy;
}

export function givenHierarchy(study: Study, sources: Sources, path: string): Hierarchy {
  return hierarchyIn(study, givenSource(sources, path));
}

/** Every constraint that these hierarchy files name. They take part even where the file's set leaves them out. */
export function namesIn(hierarchies: readonly Source[]): string[] {
  return hierarchies.flatMap((source) =>
    hierarchyFileOf(source)
      .strata.flat()
      .map(({ text }) => text),
  );
}
