import { Effort } from '../../engine/effort';
import { Table } from '../../engine/eval/table';
import type { Lattice } from '../../engine/grammar/lattice';
import { profileKey, type Candidate, type Datum } from '../../engine/ot/model';
import { Rivals, viable } from '../../engine/search/rivals';
import { solve } from '../../engine/search/solve';
import { commentingOut, replacing, syntax, type Finding } from '../../formats/finding';
import { EMPTY_FORM } from '../../formats/notation/forms';
import { attestedForms, type Sheet, type SheetRow, type SheetTable } from '../../formats/sheet/sheet';
import { cellsAt, escapeCell, unescaped } from '../../formats/tableau/pipes';
import type { Sources } from './sources';
import { some } from '../wording';
import { missingCandidates, outweighing, type Contest, type Open } from './missing-candidates';
import { claimOf, statedWeights } from './ranking-line';
import { onInput, type Phonology } from './phonology';
import { CHECK_EFFORT } from './limits';
import { cached } from '../../engine/lists';
import { grammarOf, indexOf } from './grammars';
import type { Fitting } from './cure';
import { FsotPhonology } from './fsot-phonology';
import type { Joined, Identified } from './joined';
import { miscounts } from './miscounts';
import { winners } from '../../engine/eval/evaluate';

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

function identified(table: SheetTable, sheet: Sheet, phonology: Phonology, findings: Finding[]): Identified {
  const lattice = phonology.candidatesOf(phonology.inputOf(table.input.text));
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
  return { table, lattice, meanings, attested };
}

/** All that a `.fsot` grammar has against the tableaux: their cells, and their winners against every candidate. */
export function checkAgainstGrammar(sheet: Sheet, sources: Sources): Finding[] {
  const { phonology, tables, faults, findings } = joined(sheet, sources);
  return [...faults, ...findings, ...(phonology ? omissionsIn(tables, sheet, phonology) : [])];
}

/** The candidates that some tableaux leave out, and that do their winners harm. */
export function omissionsIn(
  tables: readonly Identified[],
  sheet: Sheet,
  phonology: Phonology,
  fitting?: Fitting,
): Finding[] {
  const contests = tables
    .filter(
      ({ table, attested }) =>
        !table.damaged && attested.length > 0 && attested.every(({ parses }) => parses.length > 0),
    )
    .map(({ meanings, ...rest }): Open => ({ ...rest, present: [...meanings.values()].flat() }));
  const weights = sheet.settings.ranking ? undefined : statedWeights(sheet);
  return weights
    ? outweighing(contests, weights, sheet, phonology)
    : missingCandidates(withAbsentees(contests, sheet), sheet, phonology, fitting);
}

/** Adds the contenders that each table leaves out. Of a vast lattice, only those are found that some ranking errs by. */
function withAbsentees(contests: readonly Open[], sheet: Sheet): Contest[] {
  const claim = claimOf(sheet);
  const rivals = new Rivals();
  const dataOf = new Map(
    contests.map(({ table, attested, lattice: candidates }) => [
      table,
      attested.map(({ parses }): Datum => ({
        tableau: { input: '', candidates },
        overt: '',
        frequency: 1,
        acceptable: new Table(parses),
      })),
    ]),
  );
  if (!claim && contests.some(({ lattice }) => lattice.isVast)) {
    const space = {
      constraints: sheet.constraints.map(({ text }) => text),
      restrictions: sheet.restrictions,
    };
    const all = [...dataOf.values()];
    for (const data of [
      ...all.flat().map((datum) => [datum]),
      all.filter(({ length }) => length === 1).flat(),
    ])
      solve(data, space, new Effort(CHECK_EFFORT), rivals);
  }
  return contests.map(({ lattice, ...contest }) => {
    const known = new Set(
      [...contest.present, ...contest.attested.flatMap(({ parses }) => parses)].map(profileKey),
    );
    const found = claim
      ? winners(lattice, claim).map((group) => group.example())
      : lattice.isVast
        ? dataOf.get(contest.table)!.flatMap((datum) => rivals.of(datum))
        : lattice.contenders();
    return { ...contest, absent: found.filter((rival) => !known.has(profileKey(rival))) };
  });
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
