import { Table } from '../../engine/eval/table';
import { cached } from '../../engine/lists';
import type { Candidate, Datum, Problem, Tableau } from '../../engine/ot/model';
import { indexOfSheet } from '../../formats/sheet/constraints';
import { attestedForms, type Sheet, type SheetRow, type SheetTable } from '../../formats/sheet/sheet';
import type { Span } from '../../formats/text';
import { isCountedLive } from './grammars';
import { claimOf } from './ranking-line';
import type { SheetEntry, Study } from './study';

const studies = new WeakMap<Sheet, Study<Sheet>>();

/** Each violation tableau is an entry, and so is each row of a comparative one. */
export function sheetStudy(sheet: Sheet): Study<Sheet> {
  return cached(studies, sheet, () => {
    const spans = new Map<Datum | Candidate, Span>();
    const entries = sheet.tables.flatMap((table) =>
      table.comparative
        ? table.rows.map((row) => comparativeEntry(table, row, spans))
        : table.rows.length > 0 || isCountedLive(sheet)
          ? [violationEntry(table, spans)]
          : [],
    );
    return {
      document: sheet,
      findings: [],
      claim: claimOf(sheet),
      faithfulness: sheet.faithfulness,
      index: indexOfSheet(sheet),
      entries,
      problem: problemOf(entries, sheet),
      spanOf: (item) => spans.get(item),
      nameOf: ({ tableau, overt }) => (tableau.comparative ? tableau.input : `${tableau.input} → ${overt}`),
    };
  });
}

export function problemOf(entries: readonly SheetEntry[], { constraints, restrictions }: Sheet): Problem {
  return {
    constraints: constraints.map(({ text }) => text),
    tableaux: entries.map(({ tableau }) => tableau),
    data: entries.flatMap(({ data }) => data),
    restrictions,
  };
}

function violationEntry(table: SheetTable, spans: Map<Datum | Candidate, Span>): SheetEntry {
  const { input, rows } = table;
  const tableau: Tableau = {
    input: input.text,
    candidates: new Table(rows.map(({ candidate }) => candidate)),
  };
  for (const { candidate, span } of rows) spans.set(candidate, span);
  const data = attestedForms(table).map(({ marked, parses, frequency }): Datum => {
    const acceptable = new Table(parses.map(({ candidate }) => candidate));
    const datum = {
      tableau,
      overt: marked[0].candidate.overt,
      frequency,
      acceptable,
    };
    spans.set(datum, marked[0].span);
    return datum;
  });
  return { text: input.text, span: input.span, table, tableau, data };
}

function comparativeEntry(
  table: SheetTable,
  { candidate, span, frequency }: SheetRow,
  spans: Map<Datum | Candidate, Span>,
): SheetEntry {
  const standIn = (name: string, sign: number): Candidate => ({
    parse: name,
    overt: name,
    violations: candidate.violations.map((letter) => Number(letter === sign)),
  });
  const [winner, loser] = [standIn('the winner', -1), standIn('the loser', 1)];
  const tableau: Tableau = {
    input: candidate.parse,
    candidates: new Table([winner, loser]),
    comparative: true,
  };
  const datum: Datum = {
    tableau,
    overt: winner.overt,
    frequency: frequency || 1,
    acceptable: new Table([winner]),
  };
  for (const item of [datum, winner, loser]) spans.set(item, span);
  return { text: candidate.parse, span, table, tableau, data: [datum] };
}
