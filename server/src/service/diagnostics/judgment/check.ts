/** One judgment of a study's data against all their candidates, worded for the layout that they are in. */
import { uniqueBy } from '../../../engine/lists';
import type { Datum } from '../../../engine/ot/model';
import { type Judgment, type Tie } from '../../../engine/search/judgment';
import { isError, type Code, type Finding } from '../../../formats/finding';
import type { Sheet } from '../../../formats/sheet/sheet';
import { MOST_EXPLAINED } from '../../study/limits';
import { judgmentOf } from '../../study/outputs';
import { statedWeights } from '../../study/ranking-line';
import type { SheetEntry, Study } from '../../study/study';
import { brokenRestrictions } from '../restrictions';
import { blamingFreeChanges } from '../segments/free-changes';
import type { Verdict } from '../verdict';
import { checkWinners } from '../winners';
import {
  conflictLines,
  entriesByDatum,
  NO_RANKING,
  unexplainable,
  unsolved,
  variationIn,
  wrongWinner,
} from './faults';
import { Omissions } from './omissions';
import { causeOf, tiedPredictions, tieFinding } from './ties';

export function checkData(study: Study): Verdict {
  const verdict =
    study.document.kind === 'tableaux' ? checkTableaux(study as Study<Sheet>) : checkWords(study);
  return { ...verdict, study, findings: blamingFreeChanges(verdict.findings, study) };
}

const tiesIn = ({ ties = [] }: Judgment): Tie[] =>
  uniqueBy(ties, ({ datum }) => datum.tableau).slice(0, MOST_EXPLAINED);

function checkWords(study: Study): Verdict {
  const { claim, problem, document, entries } = study;
  if (!study.phonology) return { findings: [], open: true };
  const judgment = judgmentOf(study);
  const { outputs, bounded, losses, solution } = judgment;
  const entryOf = entriesByDatum(study);
  const varying = outputs.filter(({ varies }) => varies);
  const broken = claim && brokenRestrictions(claim, problem);
  const findings: Finding[] = [
    ...unexplainable(bounded, study),
    ...unsolved(judgment, study),
    ...varying.map(({ data }) =>
      variationIn({ text: data[0].tableau.input, span: study.spanOf(data[0])!, data }),
    ),
    ...losses
      .filter(({ datum }) => !bounded.includes(datum))
      .slice(0, MOST_EXPLAINED)
      .map((loss) => wrongWinner(loss, judgment, study)),
    ...tiesIn(judgment).map((tie) =>
      tieFinding(tie, entryOf.get(tie.datum)!, study.spanOf(tie.datum)!, study),
    ),
    ...(claim ? tiedPredictions(claim, study) : []),
    ...(broken
      ? [
          {
            code: 'breaks-restriction' as const,
            span: document.settings.ranking!.value.span,
            message: broken,
          },
        ]
      : []),
  ];
  const isWhole = document.kind === 'words' && entries.length === document.words.length && outputs.length > 0;
  const open = solution.kind === 'undecided' || varying.length > 0 || !isWhole;
  return { findings, judgment, conflict: conflictLines(judgment, study), open };
}

/** A fault that the rows show is reported on them. Any other is owed to a candidate that the tableau leaves out. */
function checkTableaux(study: Study<Sheet>): Verdict {
  const { claim, phonology, segments, document: sheet } = study;
  // A row that stands for several parses, or for none, has no marks to be judged by.
  const isOpen = ({ table, listed }: SheetEntry): boolean =>
    listed !== undefined && table.rows.some(({ span }) => !study.parsedRows!.has(span.line));
  const typed = study.rows ?? study;
  const rows = checkWinners(
    { ...typed, entries: typed.entries.filter((_, e) => !isOpen(study.entries[e])) },
    true,
  );
  const onRows = { ...rows, open: rows.open || sheet.tables.some(({ damaged }) => damaged) };
  const adding = (more: readonly Finding[]): Verdict => ({
    ...onRows,
    findings: [...onRows.findings, ...more],
  });
  const omissions = new Omissions(study);
  if (!phonology) return segments && claim ? adding(omissions.aboveTypedColumns(claim)) : onRows;

  const data = study.entries.flatMap((entry) => (entry.table.damaged ? [] : entry.data));
  const weights = statedWeights(sheet);
  // A ranking line with a fault may be just what rules the omitted candidates out.
  if (!claim && sheet.settings.ranking) return onRows;
  if (!claim && weights) return adding(omissions.underWeights(weights, data));

  const judgment = judgmentOf(study, data);
  const entryOf = entriesByDatum(study);
  const varying = judgment.outputs
    .flatMap(({ varies, data: [first] }) => (varies ? entryOf.get(first)! : []))
    .filter(isOpen)
    .map(variationIn);
  // A row's tie gives way to the winner's, if that can say why they tie.
  const ties = tiesIn(judgment).flatMap((tie) => {
    const [entry, isOmitted] = [entryOf.get(tie.datum)!, !omissions.hasRow(tie.datum, tie.rival)];
    const isNew = isOmitted || causeOf(tie, entry, study).message !== '';
    return isNew ? tieFinding(tie, entry, study.spanOf(tie.datum)!, study, isOmitted) : [];
  });
  const tied = new Set(
    [...ties, ...study.findings].flatMap(({ code, span }) => (code === 'tie' ? span.line : [])),
  );
  // Under the ranking line, a winner may owe its place to one parse in some orders and to another in the rest.
  const lost = new Set(judgment.losses.map(({ datum }) => entryOf.get(datum)));
  const right = data
    .map((datum) => entryOf.get(datum)!)
    .filter((entry) => claim && !weights && !lost.has(entry));
  const rightLines = new Set(right.flatMap(({ table }) => table.rows.map(({ span }) => span.line)));
  const caveat = judgment.conflict && !onRows.conflict ? ` ${NO_RANKING}.` : '';
  const shown = onRows.findings.flatMap((finding) => {
    const { code, span, message, related = [] } = finding;
    if (code === 'tie' && related.some((winner) => tied.has(winner.span.line))) return [];
    if (code !== 'wrong-winner') return finding;
    return rightLines.has(span.line) ? [] : { ...finding, message: message + caveat };
  });
  return {
    findings: [
      ...shown,
      ...ties,
      ...varying,
      ...beyondRows(judgment, shown, omissions, study).slice(0, MOST_EXPLAINED),
    ],
    judgment,
    conflict: onRows.conflict ?? conflictLines(judgment, study),
    open: onRows.open || judgment.solution.kind === 'undecided' || varying.length > 0,
  };
}

/** Each fault of the judgment that the rows have not shown. Where no omitted candidate is to blame, it reads as in a word list. */
function beyondRows(
  judgment: Judgment,
  shown: readonly Finding[],
  omissions: Omissions,
  study: Study<Sheet>,
): Finding[] {
  const { outputs, losses, bounded, solution } = judgment;
  const entryOf = entriesByDatum(study);
  const errors = shown.filter(isError);
  const isShown = (datum: Datum, ...codes: Code[]): boolean => {
    const { table } = entryOf.get(datum)!;
    return errors.some(
      ({ code, span }) => codes.includes(code) && table.rows.some((row) => row.span.line === span.line),
    );
  };
  const orElse = (found: Finding[], otherwise: () => Finding[]): Finding[] =>
    found.length > 0 ? found : otherwise();
  if (losses.length > 0)
    return losses
      .slice(0, MOST_EXPLAINED)
      .flatMap((loss) =>
        orElse(omissions.underRanking(loss, judgment), () =>
          isShown(loss.datum, 'wrong-winner', 'bounded', 'unexplainable')
            ? []
            : [wrongWinner(loss, judgment, study)],
        ),
      );
  const alone = bounded
    // A winner that Gen does not give has its error already.
    .filter((datum) => !datum.acceptable.isEmpty && !isShown(datum, 'bounded', 'unexplainable'))
    .slice(0, MOST_EXPLAINED)
    .flatMap((datum) => orElse(omissions.bounding(datum), () => unexplainable([datum], study)));
  if (shown.some(({ code }) => code === 'incompatible' || code === 'undecided')) return alone;
  const rest = outputs
    .flatMap(({ data, varies }) => (varies ? [] : data))
    .filter((datum) => !bounded.includes(datum));
  const together = solution.kind === 'conflict' ? omissions.conflicting(solution.data, rest, judgment) : [];
  return [...alone, ...orElse(together, () => unsolved(judgment, study))];
}
