import type { Lattice } from '../../engine/eval/lattice';
import { minimalConflict } from '../../engine/ot/conflict';
import { compare, fits, highest, restrictionRows, type Erc } from '../../engine/ot/erc';
import { profileKey, type Candidate } from '../../engine/ot/model';
import { isCompatible } from '../../engine/ot/rcd';
import { canWin } from '../../engine/ot/rows';
import { replacing, syntax, type Finding } from '../../formats/finding';
import { writeMarks } from '../../formats/notation/marks';
import { cellsOf, escapeCell, writeCandidateCell } from '../../formats/tableau/pipes';
import type { Sheet, SheetRow, SheetTable } from '../../formats/sheet/sheet';
import { plural } from '../../formats/text';
import { gridsOf, writeGrid } from '../features/grid';
import { TableauGrammar } from '../grammar-tableaux';
import type { Sources } from '../sources';
import { condition, some } from '../wording';
import { claimOf } from './claim';
import { MOST_EXPLAINED } from './verdict';

/** A winner against a candidate that its table leaves out. */
interface Omission extends Erc {
  readonly table: SheetTable;
  readonly row: SheetRow;
  readonly rival: Candidate;
}

/** Checks each cell against the count that the grammar gives, and each winner against all candidates. */
export function checkAgainstGrammar(sheet: Sheet, sources: Sources): Finding[] {
  const findings: Finding[] = [];
  const grammar = TableauGrammar.of(sheet, sources, findings);
  if (!grammar) return findings;
  const listed: Erc[] = restrictionRows(sheet.restrictions);
  const omitted: Omission[] = [];
  for (const table of sheet.tables.filter(({ comparative }) => !comparative)) {
    const lattice = grammar.latticeOf(table.input.text);
    if (typeof lattice === 'string') {
      findings.push(syntax(table.input.span, lattice));
      continue;
    }
    const meanings = table.rows.map((row) =>
      identify(row, grammar.meaningsOf(row.candidate.parse, lattice), lattice, findings),
    );
    table.rows.forEach(
      (row, r) => meanings[r].length === 1 && findings.push(...miscounts(row, meanings[r][0], table, sheet)),
    );

    const winners = [...table.rows.keys()].filter((r) => table.rows[r].winner);
    if (
      table.damaged ||
      winners.length !== 1 ||
      meanings[winners[0]].length !== 1 ||
      table.columns.includes('overt')
    )
      continue;
    const [{ violations }] = meanings[winners[0]];
    const present = new Set(meanings.flat().map(profileKey));
    listed.push(...meanings.flat().map((rival) => compare(violations, rival.violations)));
    const absent = lattice.contenders().filter((rival) => !present.has(profileKey(rival)));
    omitted.push(
      ...absent.map((rival) => ({
        ...compare(violations, rival.violations),
        table,
        row: table.rows[winners[0]],
        rival,
      })),
    );
  }
  return [...findings, ...missingCandidates(listed, omitted, sheet, grammar)];
}

/** The parses that a row may stand for: those that can win, or failing that the best of the others. */
function identify(
  { candidate, span }: SheetRow,
  meanings: Lattice,
  lattice: Lattice,
  findings: Finding[],
): readonly Candidate[] {
  if (meanings.isEmpty)
    findings.push({
      code: 'not-generated',
      span,
      message: `${candidate.parse} is no candidate that Gen gives for this input, and no candidate is heard so.`,
    });
  const best = meanings.contenders();
  const unbounded = best.length > 1 ? best.filter((parse) => canWin(parse, lattice)) : [];
  const parses = unbounded.length > 0 ? unbounded : best;
  if (parses.length > 1) {
    findings.push({
      code: 'several-parses',
      span,
      message: `${candidate.parse} may be ${some(
        parses.map(({ parse }) => parse),
        'or',
      )}, so its marks are not checked. Write the parse to have them checked.`,
    });
  }
  return parses;
}

function miscounts(
  { candidate, span: { line } }: SheetRow,
  truth: Candidate,
  { columns }: SheetTable,
  { lines, constraints }: Sheet,
): Finding[] {
  return columns.flatMap((c, i): Finding[] => {
    if (typeof c !== 'number' || candidate.violations[c] === truth.violations[c]) return [];
    const { text, span } = cellsOf(lines[line], line)[i + 1];
    const count = /\d/.test(text) ? String(truth.violations[c]) : writeMarks(truth.violations[c]);
    const fatal = truth.violations[c] > 0 && text.includes('!') ? '!' : '';
    const [letter = ''] = /\s*[WLe]$|^[WLe]/i.exec(text) ?? [];
    const right = (count + fatal + letter).trim();
    const parsed = truth.parse === candidate.parse ? '' : `, parsed as ${truth.parse},`;
    const message = `${candidate.parse}${parsed} has ${plural(truth.violations[c], 'violation')} of ${constraints[c].text}, not ${candidate.violations[c]}.`;
    return [
      {
        code: 'miscounted',
        span,
        message,
        fixes: [replacing(span, right, right ? `Change to ${right}` : 'Empty the cell')],
      },
    ];
  });
}

/** For each table, one omitted candidate that beats the winner under the ranking line or, without it, breaks the analysis. */
function missingCandidates(
  listed: readonly Erc[],
  omitted: readonly Omission[],
  sheet: Sheet,
  grammar: TableauGrammar,
): Finding[] {
  const names = sheet.constraints.map(({ text }) => text);
  const claim = claimOf(sheet);
  // A ranking line with a fault may be just what rules the omitted candidates out.
  if (!claim && (sheet.settings.ranking || !isCompatible(listed, names.length))) return [];
  const isFatal = (omission: Omission): boolean =>
    claim ? !fits(omission, claim.values) : !isCompatible([...listed, omission], names.length);
  const culprits = new Map<SheetTable, Omission>();
  for (const omission of omitted)
    if (!culprits.has(omission.table) && culprits.size < MOST_EXPLAINED && isFatal(omission))
      culprits.set(omission.table, omission);
  const joint =
    claim || culprits.size > 0
      ? []
      : (minimalConflict([...listed, ...omitted], names.length) ?? []).filter(
          (row): row is Omission => 'rival' in row,
        );

  return [...culprits.values(), ...joint].map((omission) => {
    const { table, row, rival } = omission;
    const name = `${rival.parse || '∅'}${rival.overt === rival.parse ? '' : ` [${rival.overt}]`}`;
    const others =
      joint.length > 1
        ? `, once ${some(joint.filter((other) => other !== omission).map((other) => other.rival.parse))} is added too`
        : '';
    const reason =
      omission.w.length === 0
        ? `beats ${row.candidate.parse} under every ranking`
        : claim
          ? `beats ${row.candidate.parse} under the ranking line, on ${names[highest(omission.l, claim.values)]}`
          : `needs ${condition(omission, names)} to lose, which the other rows rule out${others}`;
    const unused = grammar.unusedAgainst(table.input.text, rival.parse, row.candidate.parse);
    const advice = unused.length > 0 ? ` A column for ${some(unused, 'or')} could rule it out.` : '';
    const grid = gridsOf(sheet).find(({ lines }) => lines.includes(table.input.span.line))!;
    const cells = table.columns.map((c) =>
      typeof c === 'number' ? writeMarks(rival.violations[c]) : c === 'overt' ? escapeCell(rival.overt) : '',
    );
    const edits = writeGrid(sheet, {
      ...grid,
      rows: [...grid.rows, [writeCandidateCell(rival.parse, false), ...cells]],
    });
    return {
      code: 'missing-candidate',
      span: row.span,
      message: `This tableau leaves out ${name}, which ${reason}.${advice}`,
      fixes: [{ title: `Add a row for ${rival.parse || '∅'}`, edits }],
    };
  });
}
