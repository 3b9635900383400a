import { cached, range } from '../../engine/lists';
import { readAs, syntax, type Finding } from '../finding';
import { LIMITS, overLimit } from '../limits';
import { formKey } from '../notation/forms';
import { readCell } from '../notation/marks';
import { SheetBuilder, type Draft } from '../sheet/builder';
import { cellsFrom, type Cells, type Column, type Sheet, type WrittenRow } from '../sheet/sheet';
import type { Token } from '../text';
import { blocksOf, type GridBlock } from './blocks';
import { BlockColumns } from './columns';
import { planOf, type ColumnPlan } from './plan';
import { GridRow } from './rows';
import { joinByInput, runsOf, type InputRun } from './runs';

/** A block whose layout is known. */
export interface LaidOutBlock {
  readonly block: GridBlock;
  readonly shift: number;
  readonly plan: ColumnPlan;
  readonly runs: readonly InputRun[];
}

const MOST_OTHER_COLUMNS = 50;

/** The blocks of a grid, each with its layout. Undefined if the first block's layout is unclear. */
export function layOut(rows: readonly GridRow[], findings: Finding[]): LaidOutBlock[] | undefined {
  const laid: LaidOutBlock[] = [];
  for (const block of blocksOf(rows, findings)) {
    if (block.header.length > LIMITS.constraints + MOST_OTHER_COLUMNS) {
      findings.push(overLimit(block.header.line, LIMITS.constraints, 'constraints'));
      return laid;
    }
    const columns = new BlockColumns(block);
    const plan = planOf(block, columns, findings);
    if (plan) laid.push({ block, shift: columns.shift, plan, runs: runsOf(block.body, plan, findings) });
    else if (laid.length === 0) return undefined;
    else findings.push(unclear(block));
  }
  return laid.length > 0 ? laid : undefined;
}

export const EXPECTED =
  'OT Lab expects a header row with the constraints, and then either the columns input, candidate, frequency and marks, or a tableau as it is printed: /input/ in the header, and a candidate in each row, with ☞ or -> at the winner.';

export function unclear({ header }: GridBlock): Finding {
  return syntax(header.first.span, `No layout of tableaux is clearly this one. ${EXPECTED}`);
}

/**
 * Tableaux with a row for each candidate: as papers print them, or as OTSoft, OT-Help, maxent.ot, hgR and OTWorkplace
 * list them.
 */
export function readTableaux(rows: readonly GridRow[], builder: SheetBuilder): Sheet | undefined {
  const findings: Finding[] = [];
  const laid = layOut(rows, findings);
  if (!laid) return undefined;
  for (const finding of findings) builder.findings.push(finding);
  const penalties = countsPenalties(laid, builder.findings);
  const abbreviations: string[] = [];
  for (const { block, shift, plan, runs } of laid) {
    const columns = builder.columns(plan.kinds);
    if (!columns || !builder.admits(block.header.line, 0)) continue;
    const under = (row: GridRow): Cells => cellsFrom([...range(shift).map(() => row.first), ...row.tokens()]);
    if (block.numbers) readNumbers(under(block.numbers), columns, builder);
    columns.forEach((c, i) => {
      const short = block.abbreviations?.text(i - shift);
      if (typeof c === 'number' && short) abbreviations[c] = short;
    });
    const conventions = { ...plan.conventions, penalties };
    const listings = runs.map(({ input, key, rows: own }) => ({
      input,
      key,
      columns,
      rows: own.map((row) => builder.row(row, columns, conventions)),
      lastLine: own.at(-1)?.line ?? input.span.line,
      repeatsInput: own.every((row) => typeof plan.input === 'number' && row.text(plan.input) !== ''),
    }));
    for (const draft of joinByInput(listings, builder.findings))
      builder.add(plan.overt === undefined ? draft : withFormsCountedOnce(draft, builder.findings));
    if (runs.length === 0)
      builder.findings.push(syntax(block.header.first.span, 'No candidates stand under this header.'));
  }
  const sheet = builder.finish(typeof laid[0]?.plan.input === 'number' ? 'OTSoft' : 'printed');
  return { ...sheet, abbreviations: sheet.constraints.map(({ text }, c) => abbreviations[c] ?? text) };
}

/** In hgR, the probability belongs to the overt form, and is repeated on each of its parses. */
function withFormsCountedOnce(draft: Draft, findings: Finding[]): Draft {
  const firsts = new Map<string, WrittenRow>();
  const rows = draft.rows.map((row) => {
    const first = row && cached(firsts, formKey(row.candidate.overt), () => row);
    if (!row || !first || row === first) return row;
    if ((row.frequency ?? 0) !== (first.frequency ?? 0))
      findings.push(
        syntax(
          row.span,
          `Another parse of ${row.candidate.overt} gives it the probability ${first.frequency ?? 0}.`,
        ),
      );
    return { ...row, winner: false, frequency: undefined };
  });
  return { ...draft, rows };
}

function readNumbers(cells: Cells, columns: readonly Column[], builder: SheetBuilder): void {
  const own = range(columns.length).filter((i) => typeof columns[i] === 'number');
  if (own.length > 2 && own.every((i, place) => cells.text(i) === String(place + 1)))
    builder.findings.push(
      readAs(cells.at(own[0]).span, 'This row is read as numbering the columns, not as weights.'),
    );
  else builder.weigh(cells, columns);
}

/** Whether every mark is negative, as Harmonic Grammar writes them. */
function countsPenalties(laid: readonly LaidOutBlock[], findings: Finding[]): boolean {
  let first: Token | undefined;
  for (const { plan, block } of laid) {
    for (const row of block.body) {
      for (let i = 0; i < row.length; i++) {
        if (typeof plan.kinds[i] !== 'object' || row.text(i) === '') continue;
        const cell = readCell(row.text(i));
        if (cell.error === undefined ? cell.marks : cell.negative === undefined) return false;
        if (cell.error !== undefined) first ??= row.at(i);
      }
    }
  }
  if (first) findings.push(readAs(first.span, 'All the marks are negative, so −1 is read as one violation.'));
  return first !== undefined;
}
