/** The judgment of tableaux. A fault that the rows show stands on them, and any other is owed to a candidate that has no row. */
import type { Datum } from '../../../engine/ot/model';
import { hasHiddenStructure } from '../../../engine/ot/rows';
import { varies } from '../../../engine/ot/variation';
import type { Judgment } from '../../../engine/search/judgment';
import { type Code, type Finding, isConflict } from '../../../formats/finding';
import type { Sheet } from '../../../formats/sheet/sheet';
import { judgmentOf } from '../../study/outputs';
import { statedWeights } from '../../study/ranking-line';
import type { SheetEntry, Study } from '../../study/study';
import { wrongWinner } from '../claim';
import { type Verdict, MOST_EXPLAINED } from '../verdict';
import { checkWinners } from '../winners';
import { conflictLines, entriesByDatum, NO_RANKING, unexplainable, unsolved, variationIn } from './faults';
import { Omissions } from './omissions';
import { causeOf, tieFinding } from './ties';

/** Under a grammar, a row that stands for several parses, or for none, has no marks to be judged by. */
const lacksMarks = ({ table, listed }: SheetEntry, { parsedRows }: Study): boolean =>
  listed !== undefined && table.rows.some(({ span }) => !parsedRows!.has(span.line));

/** The data that their rows do not settle: with a Gen all of them, and without one those that have several winning rows. */
function unsettledIn({ phonology, entries, problem, claim }: Study<Sheet>): readonly Datum[] {
  if (phonology) return entries.flatMap(({ table, data }) => (table.damaged ? [] : data));
  if (problem.data.some(hasHiddenStructure)) return problem.data;
  return claim ? entries.filter(varies).flatMap(({ data }) => data) : [];
}

export function checkTableaux(study: Study<Sheet>): Verdict {
  const { claim, phonology, segments, document: sheet, rows = study } = study;
  const marked = rows.entries.filter((_, e) => !lacksMarks(study.entries[e], study));
  const onRows = checkWinners({ ...rows, entries: marked }, true);
  const omissions = new Omissions(study);
  const data = unsettledIn(study);
  const weights = statedWeights(sheet);
  const verdict = (findings: readonly Finding[], judgment?: Judgment): Verdict => ({
    findings: [...findings, ...(segments && !phonology && claim ? omissions.aboveTypedColumns(claim) : [])],
    judgment: phonology && judgment,
    conflict: onRows.conflict ?? (judgment && conflictLines(judgment, study)),
    open:
      onRows.open ||
      sheet.tables.some(({ damaged }) => damaged) ||
      judgment?.solution.kind === 'undecided' ||
      (judgment?.outputs.some((each) => each.varies) ?? false),
  });
  // A ranking line with a fault may be just what rules the omitted candidates out.
  if (data.length === 0 || (phonology && !claim && sheet.settings.ranking)) return verdict(onRows.findings);
  if (phonology && !claim && weights)
    return verdict([...onRows.findings, ...omissions.underWeights(weights, data)]);
  const judgment = judgmentOf(study, data);
  if (weights && !sheet.settings.ranking) return verdict(onRows.findings, judgment);

  const entryOf = entriesByDatum(study);
  const rowTies = new Set(
    onRows.findings
      .flatMap(({ code, related = [] }) => (code === 'tie' ? related : []))
      .map(({ span }) => span.line),
  );
  // A row's tie gives way to the winner's, if that can say why they tie.
  const ties = (judgment.ties ?? []).slice(0, MOST_EXPLAINED).flatMap((tie) => {
    const [entry, isOmitted] = [entryOf.get(tie.datum)!, !omissions.hasRow(tie.datum, tie.rival)];
    const isShown = entry.table.comparative || (!isOmitted && rowTies.has(study.spanOf(tie.datum)!.line));
    return isShown && !causeOf(tie, entry, study).message ? [] : tieFinding(tie, entry, study, isOmitted);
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
  const shown = onRows.findings.filter(({ code, span, related = [] }) =>
    code === 'tie'
      ? !related.some((winner) => tied.has(winner.span.line))
      : code !== 'wrong-winner' || !rightLines.has(span.line),
  );
  const varying = judgment.outputs
    .flatMap((each) => (each.varies ? entryOf.get(each.data[0])! : []))
    .filter((entry) => lacksMarks(entry, study));
  const all = [
    ...shown,
    ...ties,
    ...varying.map(variationIn),
    ...beyondRows(judgment, shown, omissions, study),
  ];
  const isConflictUnsaid = judgment.conflict && !onRows.conflict && all.every((each) => !isConflict(each));
  const withCaveat = (each: Finding): Finding =>
    each.code === 'wrong-winner' ? { ...each, message: `${each.message} ${NO_RANKING}.` } : each;
  return verdict(isConflictUnsaid ? all.map(withCaveat) : all, judgment);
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
  const places = new Set(shown.map(({ code, span }) => `${code} ${span.line}`));
  const isShown = (datum: Datum, ...codes: Code[]): boolean =>
    entryOf
      .get(datum)!
      .table.rows.some(({ span }) => codes.some((code) => places.has(`${code} ${span.line}`)));
  const misranked = losses.slice(0, MOST_EXPLAINED).flatMap((loss) => {
    const { datum, winner, rivals } = loss;
    const omitted = omissions.underRanking(loss, judgment);
    if (omitted.length > 0 || isShown(datum, 'wrong-winner', 'bounded')) return omitted;
    return wrongWinner(datum, winner, omissions.rowLike(datum, rivals[0]), study.claim!, study);
  });
  // Under a ranking line, just the omitted candidates that it picks are named.
  const blaming = (omitted: Finding[], otherwise: () => Finding[]): Finding[] =>
    omitted.length === 0 ? otherwise() : losses.length > 0 ? [] : omitted;
  const alone = bounded
    // A winner that Gen does not give has its error already.
    .filter((datum) => !datum.acceptable.isEmpty && !isShown(datum, 'bounded'))
    .slice(0, MOST_EXPLAINED)
    .flatMap((datum) => blaming(omissions.bounding(datum), () => unexplainable([datum], study)));
  if (shown.some(({ code }) => code === 'incompatible')) return [...misranked, ...alone];
  const rest = outputs
    .flatMap((each) => (each.varies ? [] : each.data))
    .filter((datum) => !bounded.includes(datum));
  const together = solution.kind === 'conflict' ? omissions.conflicting(solution.data, rest, judgment) : [];
  return [...misranked, ...alone, ...blaming(together, () => unsolved(judgment, study))];
}
