import { spending, unlessSpent } from '../../engine/effort';
import type { Solver } from '../../engine/math/linear';
import { unlessRefused } from '../../engine/refusal';
import type { Document } from '../../formats/document';
import { readAs, SEVERITIES, type Finding } from '../../formats/finding';
import { startOf } from '../../formats/text';
import { notesOnGrammar, spelledOut } from './account';
import { checkAgainstGrammar } from '../study/against-grammar';
import { checkHiddenStructure } from './hidden';
import { plainFindings } from './plain';
import type { Verdict } from './verdict';
import { withWeightAdvice } from './weights';
import { checkWinners } from './winners';
import { reweighing } from './words';
import { mainDocument } from '../study/companions';
import { compiled, isCountedLive } from '../study/grammars';
import { annotateWeights, annotateWords, checkLinkedHierarchy } from './predictions';
import { sheetStudy } from '../study/of-tableaux';
import { effortOfCheck } from '../requests';
import type { Sources } from '../study/sources';
import { wordStudy } from '../study/of-words';
import { hasSegments } from '../../formats/segments/settings';
import type { Sheet } from '../../formats/sheet/sheet';
import type { WordList } from '../../formats/words/read';
import { counted } from '../study/segments/counted';
import { segmentList } from '../study/segments/of-words';
import { withDefinitionsOffered } from './segments/by-hand';
import { checkCounted } from './segments/tableaux';
import { checkSegmentList } from './segments/words';
import type { Annotation } from './annotation';
import { countedMarks } from './segments/marks';
import { blamingAffricates } from './segments/affricates';
import { annotateSyllables } from './syllables';
import { annotateDerivations, checkDerivations } from './derivations';
import { withRepairs } from './repairs';
import { draftStudy, draftDerivations } from '../study/load';
import { problemSet } from '../study/paradigms/problem-set';

/** What one pass over the text finds. It is fast enough to run at every keystroke. */
export function quickCheck(document: Document): Finding[] {
  // The true marks of a file with segments or a grammar are not in its text, and levels are judged one by one.
  const verdict =
    document.kind === 'tableaux' && !isCountedLive(document) && !document.levels
      ? checkWinners(sheetStudy(document), false)
      : undefined;
  return [...plainFindings(document), ...(verdict?.findings ?? [])];
}

/** All that there is to find, searches and linked files included. */
export async function thoroughCheck(sources: Sources, solver: () => Promise<Solver>): Promise<Verdict> {
  const document = mainDocument(sources);
  const effort = effortOfCheck(sources);
  let isParallel = true;
  const verdict = spending(effort, () => {
    const searched = withinLimits(() => search(document, sources));
    isParallel = unlessRefused(
      () => !draftDerivations(sources),
      () => false,
    );
    if (!isParallel) return searched;
    return {
      ...searched,
      findings: unlessSpent(
        () => withRepairs(searched.findings, document, sources),
        () => searched.findings,
      ),
    };
  });
  const isWeighable =
    isParallel &&
    (document.kind === 'tableaux' || (document.kind === 'words' && hasSegments(document.settings)));
  const solve =
    isWeighable && verdict.findings.some(({ code }) => code === 'incompatible') && (await solver());
  const found = solve
    ? spending(effort, () =>
        unlessSpent(
          () =>
            withWeightAdvice(
              verdict.findings,
              document.kind === 'tableaux' ? sheetStudy(document) : segmentList(document, sources).study,
              solve,
            ),
          () => verdict.findings,
        ),
      )
    : verdict.findings;
  const doubts = notesOnGrammar(sources).map((note) =>
    readAs(document.settings.grammar!.value.span, spelledOut(note)),
  );
  return { ...verdict, findings: [...plainFindings(document), ...doubts, ...found] };
}

/** What a thorough check finds, without the searches for what would mend it. */
export function findingsIn(sources: Sources): Finding[] {
  const document = mainDocument(sources);
  return [...plainFindings(document), ...withinLimits(() => search(document, sources)).findings];
}

/** Of those, what can be found before any winner is judged: what cannot be read, and what is miscounted. */
export function faultsIn(sources: Sources): Finding[] {
  const document = mainDocument(sources);
  if (document.kind !== 'tableaux' && document.kind !== 'words') return findingsIn(sources);
  const { findings } = withinLimits(() => ({
    findings: draftStudy(sources).findings,
    open: true,
  }));
  return [...plainFindings(document), ...findings];
}

export function annotate(sources: Sources): Annotation[] {
  const document = mainDocument(sources);
  return document.kind === 'words'
    ? [
        ...annotateSyllables(document),
        ...(draftDerivations(sources) ? annotateDerivations(sources) : annotateWords(document, sources)),
      ]
    : document.kind === 'tableaux'
      ? [
          ...(isCountedLive(document)
            ? unlessRefused(
                () => countedMarks(document, draftStudy(sources)),
                () => [],
              )
            : []),
          ...annotateDerivations(sources),
          ...annotateWeights(document),
        ]
      : [];
}

/** An editor shows no more than this for one file. */
const MOST_SHOWN = 1000;

export function mostSevere(findings: readonly Finding[]): Finding[] {
  const ordered = ['error', 'warning', 'information', 'hint'].flatMap((severity) =>
    findings.filter(({ code }) => SEVERITIES[code] === severity),
  );
  const hidden = ordered.slice(MOST_SHOWN - 1).filter(({ code }) => SEVERITIES[code] !== 'hint').length;
  if (hidden === 0) return ordered.slice(0, MOST_SHOWN - 1);
  const message = `${hidden.toLocaleString('en')} more findings are not shown. They appear as you mend these.`;
  return [{ code: 'undecided', span: startOf(0), message }, ...ordered.slice(0, MOST_SHOWN - 1)];
}

function searchSegments(document: Sheet | WordList, sources: Sources): Verdict {
  if (document.kind === 'tableaux') {
    const own = counted(document, sources);
    const verdict = withinLimits(() => checkCounted(document, own));
    const open = verdict.open || document.tables.some(({ damaged }) => damaged);
    const { findings, segments } = draftStudy(sources);
    return {
      ...verdict,
      open,
      findings: [
        ...withDefinitionsOffered(
          findings.filter((each) => !verdict.findings.includes(each)),
          segments!,
        ),
        ...verdict.findings,
      ],
    };
  }
  const list = segmentList(document, sources);
  const verdict = withinLimits(() => checkSegmentList(list));
  const linked = withinLimits(() => ({ findings: checkLinkedHierarchy(document, sources), open: false }));
  return { ...verdict, findings: [...list.study.findings, ...linked.findings, ...verdict.findings] };
}

function search(document: Document, sources: Sources): Verdict {
  if (draftDerivations(sources)) return checkDerivations(sources, (part) => search(mainDocument(part), part));
  if ((document.kind === 'tableaux' || document.kind === 'words') && hasSegments(document.settings))
    return blamingAffricates(searchSegments(document, sources));
  switch (document.kind) {
    case 'tableaux': {
      const verdict = checkWinners(sheetStudy(document), true);
      const counted = withinLimits(() => ({ findings: checkAgainstGrammar(document, sources), open: false }));
      return { ...verdict, findings: [...verdict.findings, ...counted.findings] };
    }
    case 'words': {
      const study = wordStudy(document, sources);
      const linked = withinLimits(() => ({ findings: checkLinkedHierarchy(document, sources), open: false }));
      if (study.problem.constraints.length === 0) return { findings: study.findings, open: true };
      const data = withinLimits(() => checkHiddenStructure(study.problem.data, study, reweighing(study)));
      return {
        ...data,
        findings: [...study.findings, ...linked.findings, ...data.findings],
        open: data.open || study.problem.data.length === 0,
      };
    }
    case 'paradigms':
      return { findings: problemSet(document, sources).findings, open: true };
    case 'hierarchy':
      return { findings: [], open: true };
    case 'grammar':
      return { findings: compiled(document).findings, open: true };
  }
}

/** A search that is refused as too large leaves its question open, and says so. */
function withinLimits(check: () => Verdict): Verdict {
  return unlessRefused(check, (message) => ({
    findings: [
      {
        code: 'undecided',
        span: startOf(0),
        message: `This file could not be checked in full. ${message}`,
      },
    ],
    open: true,
  }));
}
