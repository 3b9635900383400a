import { SAMPLES } from '../../../formats/samples';
import { alignedAround, headerIn, isComment, isRow, tableAround } from '../../../formats/tableau/lines';
import { cellsOf, columnAt, escapeCell, isRule } from '../../../formats/tableau/pipes';
import { hasMarks } from '../../../formats/tableau/ragged';
import { difference, plural, splitLines } from '../../../formats/text';
import type { PasteResult, Range } from '../../../protocol';
import type { Clipboard } from './clipboard';

type Block = Clipboard['block'];

const rowText = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
const contentOf = (lines: readonly string[]): string =>
  lines.filter((line) => line.trim() && !isComment(line)).join('\n');

/** The place of a paste in a file of pipe tables, and the ways to put something there that break no row and no table. */
export class PasteTarget {
  readonly line: number;
  /** Whether nothing is left on the line, once the selection is gone. */
  readonly isBlank: boolean;
  readonly isInRow: boolean;
  /** The lines of the table that the cursor is in, or right below. None if its header is selected too. */
  readonly table: readonly number[];
  /** The cell of the cursor, or 0 outside a row. */
  readonly column: number;
  /** The lines without those that are selected whole. */
  private readonly lines: readonly string[];

  constructor(
    private readonly original: readonly string[],
    readonly range: Range,
  ) {
    const { start, end } = range;
    const kept = original[start.line].slice(0, start.character) + original[end.line].slice(end.character);
    const isWhole = kept.trim() === '' || (start.character === 0 && end.character === 0);
    this.line = start.line;
    this.lines = isWhole ? original.toSpliced(start.line, end.line - start.line + 1, kept) : original;
    this.isBlank = kept.trim() === '';
    this.isInRow = isRow(this.lines[this.line]);
    const anchor = this.isBlank ? this.line - 1 : this.line;
    const takesHeader = end.line > start.line && isWhole && !isRow(original[start.line - 1]);
    this.table = isRow(this.lines[anchor]) && !takesHeader ? tableAround(this.lines, anchor) : [];
    this.column = this.isInRow ? Math.max(0, columnAt(this.lines[this.line], start.character)) : 0;
  }

  get header(): number {
    return headerIn(this.lines, this.table);
  }

  /** Whether the file is still as a New… command made it. */
  get isSample(): boolean {
    const own = contentOf(this.original);
    return (
      isComment(this.original.find(Boolean)) &&
      Object.values(SAMPLES).some(({ text }) => contentOf(splitLines(text)) === own)
    );
  }

  cellsAt(line: number): string[] {
    return cellsOf(this.lines[line], line).map(({ text }) => text);
  }

  /** The rows from the cursor's down. None if that is the header. */
  get rowsBelow(): number[] {
    const rows = this.table.filter((at) => at >= this.line && at > this.header && !isRule(this.lines[at]));
    return rows[0] === this.line ? rows : [];
  }

  /** Nothing is pasted, and the user is told why. */
  refusing(warning: string): PasteResult {
    const { start } = this.range;
    return { range: { start, end: start }, text: '', warning: `Nothing was pasted. ${warning}` };
  }

  /** Writes over the cells of some rows, from the cursor's column on. */
  filling(block: Block, rows: readonly number[]): PasteResult {
    const width = this.cellsAt(this.header).length;
    const wanted = Math.max(...block.map(({ length }) => length));
    if (block.length > rows.length || this.column + wanted > width)
      return this.refusing(
        `The cells take ${plural(block.length, 'row')} and ${plural(wanted, 'column')}. From the cursor on, the table has ${plural(rows.length, 'row')} and ${plural(Math.max(0, width - this.column), 'column')}.`,
      );
    const ragged = rows.find((at) => this.cellsAt(at).length !== width && hasMarks(this.lines[at]));
    if (ragged !== undefined)
      return this.refusing(`The row on line ${ragged + 1} does not have as many cells as its header.`);
    const next = [...this.lines];
    block.forEach((row, r) => {
      const old = this.cellsAt(rows[r]);
      const cells = Array.from({ length: width }, (_, c) => old[c] ?? '');
      next[rows[r]] = rowText(cells.toSpliced(this.column, row.length, ...row.map(escapeCell)));
    });
    return this.placed(alignedAround(next, this.line));
  }

  /** Adds rows, whose cells are escaped: in place of an empty row, such as Tab makes, or else below the cursor's. */
  addingRows(rows: Block): PasteResult {
    return this.addingLines(rows.map(rowText), false);
  }

  private addingLines(added: readonly string[], isAbove: boolean): PasteResult {
    const { lines, line, range } = this;
    const isBody = this.rowsBelow.length > 0;
    // An empty line stays, since it may end the table, unless it is just what a selection left behind.
    const givesWay = this.isBlank
      ? this.original[line].trim() !== '' && isRow(this.original[range.end.line])
      : isBody && !/[^\s|]/.test(lines[line]);
    const isHere = this.isBlank || givesWay || (isBody && (isAbove || range.start.character === 0));
    const last = Math.max(line, this.header);
    const at = isHere ? line : last + 1 + Number(isRule(lines[last + 1] ?? ''));
    const next = lines.toSpliced(at, Number(givesWay), ...added);
    return this.placed(alignedAround(next, at + Math.max(0, added.findIndex(isRow))));
  }

  /** Rows that have their bars already. A whole line that was copied goes above the cursor's, as in any file. */
  addingPiped({ lines, endsLine }: Clipboard): PasteResult {
    return this.addingLines(lines, endsLine && lines.length === 1);
  }

  /** One cell, without the line break that would split its row. A comment goes above the row. */
  addingLine(text: string): PasteResult {
    return isComment(text)
      ? this.placed(this.lines.toSpliced(this.line, 0, text))
      : { range: this.range, text };
  }

  /** Adds text with an empty line on either side: on the cursor's line if that is empty, or else below its table. */
  addingApart(text: string): PasteResult {
    const { lines, line, isBlank } = this;
    const at = isBlank ? line : (this.isInRow ? tableAround(lines, line).at(-1)! : line) + 1;
    const [above, below] = [lines.slice(0, at), lines.slice(at + Number(isBlank))];
    const head = above.at(-1)?.trim() ? [''] : [];
    const foot = below[0]?.trim() === '' || (below.length === 0 && !isBlank) ? [] : [''];
    return this.placed([...above, ...head, ...splitLines(text.trimEnd()), ...foot, ...below]);
  }

  /** Takes the place of all but the comments of a new file. */
  replacingSample(text: string): PasteResult {
    const first = this.original.findIndex((line) => contentOf([line]) !== '');
    return this.placed([...this.original.slice(0, first), ...splitLines(text.trimEnd()), '']);
  }

  private placed(next: readonly string[]): PasteResult {
    const { start } = this.range;
    const edit = difference(this.original, next);
    if (!edit) return { range: { start, end: start }, text: '' };
    const { span, to, text } = edit;
    return {
      range: { start: { line: span.line, character: 0 }, end: { line: to.line, character: to.end } },
      text,
    };
  }
}
