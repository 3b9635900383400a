import type { Column, Sheet, WrittenRow } from '../sheet/sheet';
import type { Span } from '../text';

/** Finds a line in the last version of a file. An edit leaves nearly all rows as they were, and they need no new reading. */
export class EarlierRows {
  private readonly rows: (WrittenRow | undefined)[];
  private readonly columns: (readonly Column[] | undefined)[];
  private readonly shift: number;
  private checked?: { old: readonly Column[]; now: readonly Column[]; same: boolean };

  constructor(
    private readonly earlier: Sheet,
    private readonly lines: readonly string[],
  ) {
    this.shift = earlier.lines.length - lines.length;
    this.rows = new Array<WrittenRow | undefined>(earlier.lines.length).fill(undefined);
    this.columns = new Array<readonly Column[] | undefined>(earlier.lines.length).fill(undefined);
    for (const { written, columns } of earlier.tables) {
      for (const row of written) {
        this.rows[row.span.line] = row;
        this.columns[row.span.line] = columns;
      }
    }
  }

  /** The row that had this line's text under the same columns: at the same place, or as far from the end. */
  find(line: number, columns: readonly Column[]): WrittenRow | undefined {
    const { lines } = this.earlier;
    const text = this.lines[line];
    const at = lines[line] === text ? line : lines[line + this.shift] === text ? line + this.shift : -1;
    const old = this.columns[at];
    if (!old) return undefined;
    if (this.checked?.old !== old || this.checked.now !== columns)
      this.checked = { old, now: columns, same: old.join() === columns.join() };
    const row = this.checked.same ? this.rows[at] : undefined;
    if (!row || at === line) return row;
    const moved = <T extends { span: Span }>(item: T): T => ({ ...item, span: { ...item.span, line } });
    // Two lines with one text must not share a candidate, which is what a row's place is looked up by.
    return {
      ...moved(row),
      candidate: { ...row.candidate },
      sign: row.sign && moved(row.sign),
      letters: row.letters.map(moved),
    };
  }
}
