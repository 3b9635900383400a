import { Refusal } from '../../engine/refusal';
import { tableAt } from '../../formats/sheet/sheet';
import { handEdits } from '../diagnostics/move-mark';
import type { EditContext, EditResult } from './table-edit';

/** Makes the row at the cursor the one winner of its tableau. */
export function makeWinner({ sheet, position: { line } }: EditContext): EditResult {
  const table = tableAt(sheet, line);
  const row = table?.written.find(({ span }) => span.line === line);
  if (table?.comparative)
    throw new Refusal(
      'A comparative row compares a winner with a loser. To turn them round, swap its W’s and L’s.',
    );
  if (!table || !row) throw new Refusal('Put the cursor in the row of a candidate first.');
  if (table.columns.includes('freq')) throw new Refusal('In this tableau the frequencies say what wins.');
  return { edits: handEdits(row, table, sheet) };
}
