import { range } from '../../engine/lists';
import { isCount, isLetter } from '../notation/marks';
import { readNumber } from '../notation/numbers';
import { isMargin } from '../notation/signs';
import { tokenAt, type Token } from '../text';
import { isInputAlone, type GridBlock } from './blocks';
import { GridRow } from './rows';

/** How many cells of a column are looked at to tell text from marks. */
const SAMPLE = 200;

/** The columns of a block, each under its heading, with tests of what their cells hold. */
export class BlockColumns {
  readonly headings: readonly Token[];
  /** How many cells the header lacks at its start. */
  readonly shift: number;
  readonly rows: readonly GridRow[];

  constructor({ header, body }: GridBlock) {
    this.rows = body.filter((row) => !isInputAlone(row));
    // R leaves out the corner above its row names, and a word processor gives a merged cell as one.
    const spare = this.rows.reduce((least, { width }) => Math.min(least, width), Infinity) - header.width;
    const isSpare = (i: number): boolean => this.holdsMargins(i) || this.countsRows(i);
    this.shift = [2, 1].find((count) => count <= spare && range(count).every(isSpare)) ?? 0;
    this.headings = [...range(this.shift).map(() => tokenAt(header.line, 0, '')), ...header.tokens()];
  }

  heading(i: number): string {
    return this.headings[i]?.text ?? '';
  }

  /** Whether the header is OTSoft's, in which all that follows three blank cells is a constraint. */
  get isBare(): boolean {
    return [0, 1, 2].every((i) => this.heading(i) === '') && this.some(0) && !this.holdsText(2);
  }

  some(i: number, test: (text: string) => boolean = () => true): boolean {
    return this.rows.some((row) => row.text(i) !== '' && test(row.text(i)));
  }

  /** Whether column `i` has filled cells, and all of them pass the test. */
  every(i: number, test: (text: string) => boolean): boolean {
    return this.some(i) && !this.some(i, (text) => !test(text));
  }

  holdsMargins(i: number): boolean {
    return this.every(i, isMargin);
  }

  holdsStars(i: number): boolean {
    return this.some(i, (text) => isCount(text) && readNumber(text) === undefined && !/\d/.test(text));
  }

  /** Whether column `i` numbers the rows: 1, 2, 3 or a, b, c. */
  countsRows(i: number): boolean {
    const place = (text = ''): number =>
      /^[a-z]$/.test(text) ? text.charCodeAt(0) - 96 : Number(text || NaN);
    const first = place(this.rows[0]?.text(i));
    return (
      this.rows.length > 1 && first <= 1 && this.rows.every((row, r) => place(row.text(i)) === first + r)
    );
  }

  /** Whether most cells of column `i` are forms or words. */
  holdsText(i: number): boolean {
    const cells = this.rows.slice(0, SAMPLE).flatMap((row) => row.text(i) || []);
    const forms = cells.filter((text) => !isCount(text) && !isMargin(text));
    return 2 * forms.length > cells.length && !this.isComparativeFrom(i);
  }

  isComparativeFrom(i: number): boolean {
    return (
      this.rows.some(({ length }) => length > i) &&
      this.rows.every(({ texts }) => texts.every((text, at) => at < i || text === '' || isLetter(text)))
    );
  }
}
