import { disjointConflicts, minimalConflict } from '../../engine/ot/conflict';
import { restrictionRows, type Pair, type Row } from '../../engine/ot/erc';
import { profileKey, sameViolations, type Candidate, type Datum } from '../../engine/ot/model';
import { hasHiddenStructure, pairsOf, winnerOf } from '../../engine/ot/rows';
import type { Code, Finding, Fix } from '../../formats/finding';
import { plural, startOf, type Span } from '../../formats/text';
import { claimOf, statedWeights } from '../study/ranking-line';
import { MOST_EXPLAINED } from '../study/limits';
import { varies } from '../../engine/ot/variation';
import { lineOfRow, explainBound, explainConflict, rowName } from '../views/rows';
import { forInput, some, tiesWith } from '../wording';
import { checkClaim, checkLooseClaim } from './claim';
import { checkFatalMarks } from './fatal-marks';
import { conflictLines, entriesByDatum, unexplainable, unsolved, variationIn } from './judgment/faults';
import { tieFinding } from './judgment/ties';
import { judge } from '../../engine/search/judgment';
import { byInput } from '../study/outputs';
import { moveMark } from './move-mark';
import { brokenRestrictions } from './restrictions';
import { type Verdict } from './verdict';
import { checkWeightsLine } from './weights-line';
import type { Sheet } from '../../formats/sheet/sheet';
import type { Study, SheetEntry } from '../study/study';

const MOST_MOVES = 4;

const OF_RANKINGS: readonly Code[] = [
  'incompatible',
  'bounded',
  'unexplainable',
  'never-wins',
  'undecided',
  'variation',
];

/**
 * Checks the marked winners of a file of tableaux. The quick form does what takes one pass over the rows and stops
 * at one conflict; the thorough form adds all that needs a search.
 */
export function checkWinners(study: Study<Sheet>, thorough: boolean): Verdict {
  const size = study.problem.constraints.length;
  const claim = claimOf(study.document);
  const findings: Finding[] = [];
  const rows: Pair[] = [];
  const single: Datum[] = [];
  let conflict: readonly Row[] | undefined;
  let hidden = false;
  let variation = false;

  for (const entry of study.entries) {
    const [datum] = entry.data;
    if (thorough) for (const finding of neverWinning(entry, study)) findings.push(finding);
    if (thorough && claim && (varies(entry) || entry.data.some(hasHiddenStructure)))
      findings.push(...checkLooseClaim(entry, claim, study));
    if (!datum) continue;
    if (varies(entry)) {
      variation = true;
      findings.push(variationIn(entry), ...(thorough ? boundedVariants(entry, study) : []));
    } else if (entry.data.some(hasHiddenStructure)) {
      hidden = true;
      single.push(...entry.data);
    } else {
      const pairs = pairsOf(datum);
      const wrong = claim ? checkClaim(pairs, claim, study) : [];
      // A winner that the ranking line picks can win.
      const bounds = claim && wrong.length === 0 ? undefined : minimalConflict(pairs, size);
      findings.push(...ties(entry, study), ...(bounds ? [bounded(bounds, study)] : wrong));
      conflict ??= bounds;
      if (!bounds) {
        for (const pair of pairs) rows.push(pair);
        single.push(datum);
      }
    }
  }

  const { settings, values } = study.document;
  for (const [setting, hierarchy] of [
    [settings.ranking, claim],
    [settings.weights, values],
  ] as const) {
    const message = setting && hierarchy && brokenRestrictions(hierarchy, study.problem);
    if (message) findings.push({ code: 'breaks-restriction', span: setting.value.span, message });
  }

  let count = 0;
  for (const each of disjointConflicts<Row>(rows, restrictionRows(study.problem.restrictions), size)) {
    if (count++ === MOST_EXPLAINED) {
      findings.push({
        code: 'undecided',
        span: startOf(0),
        message: `There are more conflicts than the ${MOST_EXPLAINED} that are shown.`,
      });
      break;
    }
    if (count === 1) conflict = each;
    findings.push(...incompatible(each, study));
    if (!thorough) break;
  }

  const searched =
    hidden && thorough
      ? checkHiddenStructure(count === 0 ? single : single.filter(hasHiddenStructure), study)
      : undefined;
  if (thorough && claim) for (const finding of checkFatalMarks(study.document, claim)) findings.push(finding);
  const weights = statedWeights(study.document);
  // A file that states only weights makes no claim that a ranking fits it.
  const ranks = !weights || settings.ranking || study.entries.some(({ table }) => table.comparative);
  return {
    findings: [
      ...[...findings, ...(searched?.findings ?? [])].filter(
        ({ code }) => ranks || !OF_RANKINGS.includes(code),
      ),
      ...(weights
        ? checkWeightsLine(
            weights,
            study.entries.filter((entry) => !varies(entry)),
            study,
          )
        : []),
    ],
    conflict:
      conflict?.filter(({ datum }) => datum).map((row) => lineOfRow(row, study)!) ?? searched?.conflict,
    open: variation || study.problem.data.length === 0 || (hidden && (searched?.open ?? true)),
  };
}

/** Where a mark says only that some parse wins, it takes a search to tell whether a ranking fits. */
function checkHiddenStructure(all: readonly Datum[], study: Study<Sheet>): Verdict {
  const judgment = judge(
    byInput(all, study).map((data) => ({ data })),
    study.problem,
  );
  const entryOf = entriesByDatum(study);
  // A row that stands for just itself has been checked with its rivals.
  const tied = (judgment.ties ?? [])
    .filter(({ datum }) => hasHiddenStructure(datum))
    .map((tie) => {
      const span = study.spanOf(tie.datum)!;
      return {
        ...tieFinding(tie, entryOf.get(tie.datum)!, span, study),
        related: [{ span, message: 'The winner' }],
      };
    });
  return {
    findings: [...unexplainable(judgment.bounded, study), ...unsolved(judgment, study), ...tied],
    conflict: conflictLines(judgment, study),
    open: judgment.solution.kind === 'undecided',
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
