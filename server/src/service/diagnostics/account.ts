import { groupBy, uniqueBy } from '../../engine/lists';
import type { Document } from '../../formats/document';
import { isAccounted, type Finding } from '../../formats/finding';
import type { GrammarFile } from '../../formats/fsot/read';
import { linesOf } from '../../formats/text';
import { plainFindings } from './plain';
import { mainDocument, remarksOn } from '../study/companions';
import { compiled, grammarFileOf } from '../study/grammars';
import { documentOf, located, type Source, type Sources } from '../study/sources';
import { hasSegments } from '../../formats/segments/settings';
import type { Sheet } from '../../formats/sheet/sheet';
import type { WordList } from '../../formats/words/read';
import { unlessRefused } from '../../engine/refusal';
import { isDerivational } from '../../formats/words/derivation';
import type { Block } from '../../protocol';
import { text } from '../views/blocks';
import type { Analysis } from '../contract/analysis';
import { derivedStudy } from '../study/derivations/study';
import { rankedSelection, type GivenHierarchy } from '../study/ranking';
import type { Selection } from '../study/study';
import { counted, unseenInRows } from '../study/segments/counted';
import { phonologyBy } from '../study/segments/of-tableaux';
import { segmentList } from '../study/segments/of-words';
import { byHandFindings } from './segments/by-hand';
import { problemSet } from '../study/paradigms/problem-set';

/** One thing that was left out, set aside or guessed on the way from the files to a result. */
export interface Note extends Finding {
  readonly source: Source;
}

const from = (source: Source, findings: readonly Finding[]): Note[] =>
  findings.map((finding) => ({ ...finding, source })).sort((a, b) => a.span.line - b.span.line);

/** In a grammar, a constraint that nothing violates is most likely misspelt, and learners would rank it on top. */
function inGrammar(file: GrammarFile): Finding[] {
  return [...file.findings, ...compiled(file).findings].filter(
    (finding) => isAccounted(finding) || finding.code === 'unviolated',
  );
}

/** The notes on the grammar that the main file names. */
export function notesOnGrammar({ linked }: Sources): Note[] {
  const file = linked.grammar && grammarFileOf(linked);
  return file ? from(linked.grammar as Source, inGrammar(file)) : [];
}

/** An analysis as it was called. Its options can choose other constraints than the file does, and so what is seen. */
interface Job {
  readonly analysis: Analysis;
  readonly options: GivenHierarchy & Pick<Selection, 'constraints'>;
}

function inSegments(document: Sheet | WordList, sources: Sources, job?: Job): readonly Finding[] {
  const { constraints, hierarchy } = job?.options ?? {};
  const isRanked = job !== undefined && 'hierarchy' in job.analysis.options.shape;
  if (isDerivational(document.settings))
    return derivedStudy(sources, { constraints, hierarchy, isRanked }).findings;
  const selection = { constraints, ...(isRanked && rankedSelection(sources, job.options)) };
  if (document.kind === 'words') return segmentList(document, sources, selection).study.findings;
  const own = counted(document, sources);
  const unseen = unseenInRows(own, phonologyBy(own, selection.only));
  return [...own.faults, ...own.findings, ...byHandFindings(own), ...unseen.findings];
}

/** A tie that shows before any evaluation rests on something that no constraint sees. */
const isNote = (finding: Finding): boolean => isAccounted(finding) || finding.code === 'tie';

function inMain(document: Document, sources: Sources, job?: Job): Finding[] {
  if (document.kind === 'grammar') return inGrammar(document);
  if (document.kind === 'paradigms')
    return [...document.findings, ...problemSet(document, sources).findings].filter(isAccounted);
  const skipped = document.kind === 'words' ? document.skipped : [];
  return [
    ...plainFindings(document).filter(isAccounted),
    ...(document.kind !== 'hierarchy' && hasSegments(document.settings)
      ? unlessRefused(
          () => inSegments(document, sources, job),
          () => inSegments(document, sources),
        ).filter(isNote)
      : []),
    ...skipped.map((fault) => ({ ...fault, message: `This word is left out. ${fault.message}` })),
  ];
}

/**
 * The account of how the files of a job were read. Take it after the job, which may have read some of them.
 * @param leftOut what the job itself could not use of the main file.
 */
export function accountOf(sources: Sources, leftOut: readonly Finding[] = [], job?: Job): Note[] {
  const { main, linked, companions, given } = sources;
  const others = [linked.hierarchy, companions.pairs, ...Object.values(given)].filter(
    (source): source is Source => source !== undefined && 'text' in source,
  );
  const inOther = (source: Source): Finding[] => [
    ...(source.findings ?? []),
    ...(source.format === 'ot-hierarchy' ? documentOf(source).findings : remarksOn(source)),
  ];
  return [
    ...from(main, [...inMain(mainDocument(sources), sources, job), ...leftOut]),
    ...notesOnGrammar(sources),
    ...uniqueBy(others, ({ name }) => name).flatMap((source) =>
      from(source, inOther(source).filter(isAccounted)),
    ),
  ];
}

/** Whatever an analysis finds, its good news does not cover a datum that has something which no constraint sees. */
export function qualified(blocks: readonly Block[], account: readonly Note[]): Block[] {
  const spans = account.filter(({ code }) => code === 'tie').map(({ span }) => span);
  const proviso = `That leaves aside what no constraint sees on ${linesOf(spans)}, which is not explained.`;
  const first = blocks.find((block) => block.kind === 'text' && block.tone === 'good');
  return blocks.map((block) =>
    spans.length > 0 && block.kind === 'text' && block.tone === 'good'
      ? text(block === first ? `${block.text} ${proviso}` : block.text, 'warning')
      : block,
  );
}

export function spelledOut(note: Note): string {
  return located(note.source, note);
}

/** The most notes of one kind on one file that people are shown in full. */
const MOST_ALIKE = 8;

/** The account for people, with long series of notes cut down to their lines. */
export function abridged(notes: readonly Note[]): Note[] {
  return [...groupBy(notes, ({ source }) => source).values()].flatMap((own) =>
    [...groupBy(own, ({ code }) => code).values()]
      .flatMap((alike) => {
        const rest = alike.slice(MOST_ALIKE);
        const message = `There are notes of the same kind on ${linesOf(rest.map(({ span }) => span))}.`;
        return rest.length > 1 ? [...alike.slice(0, MOST_ALIKE), { ...rest[0], message }] : alike;
      })
      .sort((a, b) => a.span.line - b.span.line),
  );
}
