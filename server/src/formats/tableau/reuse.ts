import type { Column, Sheet, WrittenRow } from '../sheet/sheet';
import type { Span } from '../text';

/** The rows of a file's previous version. An edit leaves nearly all of them unchanged, so they need not be read again. */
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

  /**
   * The earlier row with this line's text and the same columns. It is sought at the same distance from the file's start or
   * end.
   */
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
    // The candidate is copied, since rows are looked up by it, and two lines with the same text must not share one.
    return {
      ...moved(row),
      candidate: { ...row.candidate },
      sign: row.sign && moved(row.sign),
      letters: row.letters.map(moved),
    };
  }
}
