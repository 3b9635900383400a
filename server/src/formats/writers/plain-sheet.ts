import { fromStrata, type Hierarchy } from '../../engine/ot/hierarchy';
import type { Candidate, Restriction } from '../../engine/ot/model';

import { groupBy, sum } from '../../engine/lists';
import { pathOf } from '../settings';
import type { Sheet, SheetRow, SheetTable } from '../sheet/sheet';
import { keyOf } from '../text';

/** Tableaux without their places in a file: what every writer is given. */
export interface PlainSheet {
  readonly constraints: readonly string[];
  readonly tables: readonly PlainTable[];
  readonly hierarchy?: Hierarchy;
  /** Whether the hierarchy is the analyst's claim, as opposed to values that came along or were learned. */
  readonly claimed?: boolean;
  readonly faithfulness?: readonly number[];
  readonly restrictions: readonly Restriction[];
  readonly grammar?: string;
}

export interface PlainTable {
  readonly input: string;
  /** Such as the word that the tableau is for. */
  readonly remark?: string;
  readonly rows: readonly PlainRow[];
}

export interface PlainRow extends Candidate {
  /** Above zero for a winner. Of the parses of one overt form, the first carries it. */
  readonly frequency: number;
}

export function hasOvertForms({ tables }: PlainSheet): boolean {
  return tables.some(({ rows }) => rows.some(({ parse, overt }) => parse !== overt));
}

/** A comparative row becomes a tableau of two candidates that differ just as it says. */
export function plainSheetOf({
  constraints,
  tables,
  ranking,
  values,
  faithfulness,
  restrictions,
  settings,
}: Sheet): PlainSheet {
  return {
    constraints: constraints.map(({ text }) => text),
    tables: tables.flatMap((table) =>
      table.comparative ? table.rows.map(comparativeTable) : [violationTable(table)],
    ),
    hierarchy: values ?? (ranking && fromStrata(ranking, constraints.length, 'any-order')),
    claimed: !values && ranking !== undefined,
    faithfulness,
    restrictions,
    grammar: pathOf(settings.grammar)?.text,
  };
}

function violationTable({ input, rows, columns }: SheetTable): PlainTable {
  const forms = groupBy(
    rows.filter(({ winner }) => winner),
    (row) => (columns.includes('overt') ? keyOf(row.candidate.overt) : row),
  );
  const frequencies = new Map(
    [...forms.values()].map((marked) => [marked[0], sum(marked.map(({ frequency }) => frequency ?? 0)) || 1]),
  );
  return {
    input: input.text,
    rows: rows.map((row) => ({ ...row.candidate, frequency: frequencies.get(row) ?? 0 })),
  };
}

function comparativeTable({ candidate: { parse, violations }, frequency }: SheetRow): PlainTable {
  const row = (name: string, sign: number, count: number): PlainRow => ({
    parse: name,
    overt: name,
    violations: violations.map((letter) => Number(letter === sign)),
    frequency: count,
  });
  return { input: parse, rows: [row('winner', -1, frequency || 1), row('loser', 1, 0)] };
}
