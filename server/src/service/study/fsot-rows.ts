/** The rows of tableaux, looked up in a `.fsot` grammar. */
import type { Lattice } from '../../engine/grammar/lattice';
import { sameViolations, type Candidate } from '../../engine/ot/model';
import { viable } from '../../engine/search/rivals';
import { commentingOut, replacing, syntax, type Finding } from '../../formats/finding';
import { EMPTY_FORM } from '../../formats/notation/forms';
import { attestedForms, type Sheet, type SheetRow, type SheetTable } from '../../formats/sheet/sheet';
import { cellsAt, escapeCell, unescaped } from '../../formats/tableau/pipes';
import type { Sources } from './sources';
import { some } from '../wording';
import { onInput, type Phonology } from '../../engine/grammar/phonology';
import { cached } from '../../engine/lists';
import { grammarOf, indexOf } from './grammars';
import { FsotPhonology } from './fsot-phonology';
import type { Joined, Identified } from './joined';
import { miscounts } from './miscounts';

const joins = new WeakMap<Sources, Joined>();

/** Checks each cell against the count that the grammar gives. */
export function joined(sheet: Sheet, sources: Sources): Joined {
  return cached(joins, sources, () => {
    const [faults, findings]: Finding[][] = [[], []];
    const grammar = sheet.settings.grammar && grammarOf(sheet.settings, sources, faults);
    const chosen = grammar && indexOf(grammar).list(sheet.constraints, faults);
    if (!grammar || chosen?.length !== sheet.constraints.length) return { tables: [], faults, findings };
    const phonology = FsotPhonology.of(grammar, chosen);
    const tables = sheet.tables
      .filter(({ comparative }) => !comparative)
      .flatMap((table) =>
        onInput(
          () => [identified(table, sheet, phonology, findings)],
          (message) => (faults.push(syntax(table.input.span, message)), []),
        ),
      );
    return { phonology, tables, faults, findings };
  });
}

/** The tableaux with the marks that the grammar counts. A row that has none typed is as one that OT Lab counts for the user. */
export function recounted(sheet: Sheet, sources: Sources): Sheet {
  const truths = new Map(
    joined(sheet, sources).tables.flatMap(({ meanings }) =>
      [...meanings].flatMap(([{ span }, parses]) =>
        parses.length === 1 ? [[span.line, parses[0].violations] as const] : [],
      ),
    ),
  );
  const counted = <Row extends SheetRow>(row: Row): Row => {
    const { span, candidate } = row;
    const violations = truths.get(span.line);
    if (!violations || sameViolations(violations, candidate.violations)) return row;
    return {
      ...row,
      candidate: { ...candidate, violations },
      isCounted: !candidate.violations.some(Boolean),
    };
  };
  const tables = sheet.tables.map((table) => ({
    ...table,
    rows: table.rows.map(counted),
    written: table.written.map(counted),
  }));
  return truths.size > 0 ? { ...sheet, tables } : sheet;
}

function identified(table: SheetTable, sheet: Sheet, phonology: Phonology, findings: Finding[]): Identified {
  const input = phonology.inputOf(table.input.text);
  const lattice = phonology.candidatesOf(input);
  const meanings = new Map(
    table.rows.map((row) => [
      row,
      identify(row, lattice.within(phonology.meaningsOf(row.candidate.parse, lattice)), lattice, findings),
    ]),
  );
  for (const [row, parses] of meanings) {
    if (parses.length === 1) findings.push(...miscounts(row, parses[0], table, sheet));
    if (parses.length > 0) findings.push(...mishearing(row, parses[0], table, sheet, phonology));
  }
  // With a column of overt forms, a mark says that some parse of that form wins, be it listed or not.
  const attested = attestedForms(table).map(({ marked: [row] }) => {
    const own = meanings.get(row)!;
    const isHidden = table.columns.includes('overt') && own.length > 0;
    return { row, parses: isHidden ? lattice.heardAs(own[0].overt).contenders() : own };
  });
  return { table, input, lattice, meanings, attested };
}

/** The parses that a row may stand for. */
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
      fixes: [commentingOut(span)],
    });
  const parses = viable(meanings, lattice);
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

/** An overt form that is not what the grammar's surface makes of the parse. */
function mishearing(
  { candidate, span: { line } }: SheetRow,
  truth: Candidate,
  table: SheetTable,
  sheet: Sheet,
  phonology: Phonology,
): Finding[] {
  const cell = cellsAt(sheet, table, line).find(({ column }) => column === 'overt');
  const unspaced = (form: string): string => form.replaceAll(' ', '');
  if (!cell?.text || unspaced(phonology.overtOf(unescaped(cell).text)) === unspaced(truth.overt)) return [];
  const right = truth.overt || EMPTY_FORM;
  return [
    {
      code: 'miscounted',
      span: cell.span,
      message: `${candidate.parse} is heard as ${right}, not as ${cell.text}.`,
      fixes: [replacing(cell.span, escapeCell(right))],
    },
  ];
}
