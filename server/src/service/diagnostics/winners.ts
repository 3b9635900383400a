import { disjointConflicts, minimalConflict } from '../../engine/ot/conflict';
import { restrictionRows, type Pair, type Row } from '../../engine/ot/erc';
import { profileKey, sameViolations, type Candidate } from '../../engine/ot/model';
import { hasHiddenStructure, pairsOf, winnerOf } from '../../engine/ot/rows';
import type { Code, Finding, Fix } from '../../formats/finding';
import { plural, startOf, type Span } from '../../formats/text';
import { statedWeights } from '../study/ranking-line';
import { varies } from '../../engine/ot/variation';
import { lineOfRow, explainBound, explainConflict, rowName } from '../views/rows';
import { forInput, some, tiesWith } from '../wording';
import { checkClaim, checkVariants } from './claim';
import { checkFatalMarks } from './fatal-marks';
import { variationIn } from './judgment/faults';
import { moveMark } from './move-mark';
import { breachOfRestrictions } from './restrictions';
import { type Verdict, MOST_EXPLAINED } from './verdict';
import { checkWeightsLine } from './weights-line';
import type { Sheet } from '../../formats/sheet/sheet';
import type { Study, SheetEntry } from '../study/study';

const MOST_MOVES = 4;

const OF_RANKINGS: readonly Code[] = ['incompatible', 'bounded', 'never-wins', 'undecided', 'variation'];

/**
 * Checks the marked winners of a file of tableaux against their rows, but for those that may be one of several rows.
 * The quick form does what takes one pass over the rows, and stops at one conflict.
 */
export function checkWinners(study: Study<Sheet>, thorough: boolean): Verdict {
  const { claim, problem, document, entries } = study;
  const size = problem.constraints.length;
  const findings: Finding[] = [];
  const rows: Pair[] = [];
  let conflict: readonly Row[] | undefined;

  for (const entry of entries) {
    if (thorough) for (const finding of neverWinning(entry, study)) findings.push(finding);
    if (varies(entry)) {
      findings.push(variationIn(entry));
      if (thorough && claim) findings.push(...checkVariants(entry.data, claim, study));
      if (thorough) findings.push(...boundedVariants(entry, study));
    } else if (entry.data.length > 0 && !entry.data.some(hasHiddenStructure)) {
      const pairs = pairsOf(entry.data[0]);
      const wrong = claim ? checkClaim(pairs, claim, study) : [];
      // A winner that the ranking line picks can win.
      const bounds = claim && wrong.length === 0 ? undefined : minimalConflict(pairs, size);
      findings.push(...ties(entry, study), ...(bounds ? [bounded(bounds, study)] : wrong));
      conflict ??= bounds;
      if (!bounds) for (const pair of pairs) rows.push(pair);
    }
  }
  const { settings, values } = document;
  findings.push(
    ...breachOfRestrictions(claim, problem, settings.ranking?.value.span),
    ...breachOfRestrictions(values, problem, settings.weights?.value.span),
  );

  let count = 0;
  for (const each of disjointConflicts<Row>(rows, restrictionRows(problem.restrictions), size)) {
    if (count++ === MOST_EXPLAINED) {
      const message = `There are more conflicts than the ${MOST_EXPLAINED} that are shown.`;
      findings.push({ code: 'undecided', span: startOf(0), message });
      break;
    }
    if (count === 1) conflict = each;
    findings.push(...incompatible(each, study));
    if (!thorough) break;
  }

  if (thorough && claim) for (const finding of checkFatalMarks(document, claim)) findings.push(finding);
  const weights = statedWeights(document);
  // A file that states only weights makes no claim that a ranking fits it.
  const ranks = !weights || settings.ranking || entries.some(({ table }) => table.comparative);
  const invariant = entries.filter((entry) => !varies(entry));
  return {
    findings: [
      ...findings.filter(({ code }) => ranks || !OF_RANKINGS.includes(code)),
      ...(weights ? checkWeightsLine(weights, invariant, study) : []),
    ],
    conflict: conflict?.filter(({ datum }) => datum).map((row) => lineOfRow(row, study)!),
    open: invariant.length < entries.length || problem.data.length === 0,
  };
}

function ties({ data: [datum], table, span }: SheetEntry, study: Study<Sheet>): Finding[] {
  const winner = winnerOf(datum);
  const equal = datum.tableau.candidates
    .rivals()
    .filter((rival) => rival !== winner && sameViolations(rival.violations, winner.violations));
  if (table.comparative)
    return equal.map(() => ({
      code: 'tie',
      span,
      message: 'This row has no W and no L: its two candidates tie under every ranking.',
    }));
  return equal
    .filter(({ overt }) => overt !== winner.overt)
    .map((rival) => ({
      code: 'tie',
      span: study.spanOf(rival)!,
      message: `${rival.parse} ${tiesWith(winner.parse)}`,
      related: [{ span: study.spanOf(winner)!, message: 'The winner' }],
    }));
}

function bounded(bounds: readonly Pair[], study: Study<Sheet>): Finding {
  const [{ datum, winner, l }] = bounds;
  const span = study.spanOf(winner)!;
  if (datum.tableau.comparative) {
    return {
      code: 'bounded',
      span,
      message: `This row has an L and no W, so its winner loses under every ranking.`,
    };
  }
  const names = study.problem.constraints;
  const reason =
    bounds.length > 1
      ? explainBound(bounds)
      : `${bounds[0].loser.parse} does better on ${some(l.map((c) => names[c]))} and worse on nothing`;
  return {
    code: 'bounded',
    span,
    message: `${winner.parse} can never win${forInput(datum.tableau)}: ${reason}.`,
    fixes: bounds.flatMap((pair) => moveMark(pair, study)),
    related: bounds.map(({ loser }) => ({ span: study.spanOf(loser)!, message: `${loser.parse} bounds it` })),
  };
}

function losingAlways({ tableau: { candidates } }: SheetEntry): (candidate: Candidate) => boolean {
  const winning = new Set(candidates.contenders().map(profileKey));
  return (candidate) => !winning.has(profileKey(candidate));
}

function boundedVariants(entry: SheetEntry, study: Study<Sheet>): Finding[] {
  const loses = losingAlways(entry);
  return entry.data
    .filter(({ acceptable }) => acceptable.rivals().every(loses))
    .slice(0, MOST_EXPLAINED)
    .map((datum) => bounded(minimalConflict(pairsOf(datum), study.problem.constraints.length)!, study));
}

function neverWinning(entry: SheetEntry, study: Study<Sheet>): Finding[] {
  if (entry.table.comparative) return [];
  const loses = losingAlways(entry);
  return entry.table.rows
    .filter(({ winner, candidate }) => !winner && loses(candidate))
    .map(({ candidate }) => ({
      code: 'never-wins',
      span: study.spanOf(candidate)!,
      message: `No ranking picks ${candidate.parse}: it is harmonically bounded.`,
    }));
}

function incompatible(rows: readonly Row[], study: Study<Sheet>): Finding[] {
  const spanOf = (row: Row): Span =>
    row.datum ? study.spanOf(row.loser)! : (study.document.settings.restrict?.value.span ?? startOf(0));
  const message = `No ranking fits ${rows.length === 2 ? 'both of these' : `these ${plural(rows.length, 'row')} together`}: ${explainConflict(rows, study)}.`;
  const pairs = rows.filter((row) => row.datum !== undefined);
  // Any winner of the clash may be the wrong one, so each row offers to change the first few.
  const fixesOn = (own: Pair): Fix[] => [
    ...moveMark(own, study),
    ...pairs
      .slice(0, MOST_MOVES)
      .filter((other) => other !== own)
      .flatMap((other) =>
        moveMark(other, study).map((fix) =>
          other.datum === own.datum ? fix : { ...fix, title: `${fix.title} of ${other.datum.tableau.input}` },
        ),
      ),
  ];
  return pairs.map((row) => ({
    code: 'incompatible',
    fixes: fixesOn(row),
    span: spanOf(row),
    message,
    related: rows
      .filter((other) => other !== row)
      .map((other) => ({ span: spanOf(other), message: `Conflicts with ${rowName(other, study)}` })),
  }));
}
