import Papa from 'papaparse';
import { minBy } from '../../engine/lists';
import { syntax, type Finding } from '../finding';
import { dotOfThousands } from '../notation/numbers';
import { endOf, tokenAt, type Token } from '../text';

/** Cells whose places are worked out on request. Most cells are counts, which need one only for an error. */
export interface Cells {
  readonly texts: readonly string[];
  at(column: number): Token;
}

/** The cells of one line from `margin` on, without empty ones at its end. */
export class Row implements Cells {
  readonly texts: readonly string[];

  constructor(
    readonly line: number,
    private readonly source: string,
    private readonly written: readonly string[],
    private readonly margin = 0,
    texts = written.map(textOf),
  ) {
    while (texts.at(-1) === '') texts.pop();
    this.texts = texts;
  }

  get length(): number {
    return this.texts.length;
  }

  /** A cell, or an empty one at the row's end. */
  at(column: number): Token {
    const last = this.tokens(column + 1).at(-1)!;
    return column < this.length ? last : { text: '', span: endOf(last.span) };
  }

  from(column: number): Row {
    return new Row(this.line, this.source, this.written, this.margin + column, this.texts.slice(column));
  }

  /** The first so many cells, with their places. */
  tokens(count = this.length): Token[] {
    const { line, source, written, margin, texts } = this;
    const tokens: Token[] = [];
    for (let i = 0, at = 0; i < margin + Math.min(count, texts.length); i++) {
      // A cell that lost its quotes may not be found as it is.
      const found = written[i] === '' ? -1 : source.indexOf(written[i], at);
      const [start, raw] = found < 0 ? [Math.min(at, source.length), ''] : [found, written[i]];
      at = start + raw.length + 1;
      if (i >= margin) tokens.push({ text: texts[i - margin], span: tokenAt(line, start, raw).span });
    }
    return tokens;
  }
}

/** An apostrophe keeps a spreadsheet from reading a name as a formula. */
function textOf(cell: string): string {
  const text = cell.trim();
  return text.startsWith("'") ? text.replace(/^'(?='*[=+\-@])/, '') : text;
}

/** Whichever parts the most lines into three cells or more. Commas come last, since they may be decimal. */
function separatorOf(lines: readonly string[]): string {
  const sample = lines
    .filter((line) => line.trim() !== '')
    .slice(0, 200)
    .map((line) => line.replace(/"[^"]*"/g, ''));
  return minBy(
    ['\t', ';', ','],
    (separator) => -sample.filter((line) => line.split(separator).length > 2).length,
  )!;
}

/** A delimited text file as rows. A line without cells is no row. */
export function readGrid(lines: readonly string[], findings: Finding[]): Row[] {
  const delimiter = separatorOf(lines);
  const rows = lines
    .map((text, line) => {
      let cells = text.split(delimiter);
      if (text.includes('"') && delimiter === '\t') {
        // Tab files have no quoting, and a form may open with " for stress. Spreadsheets quote whole cells all the same.
        cells = cells.map((cell) =>
          /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell,
        );
      } else if (text.includes('"')) {
        const { data, errors } = Papa.parse<string[]>(
          text.replace(new RegExp(`(^|${delimiter})\\s+(?=")`, 'g'), '$1'),
          { delimiter, newline: '\n' },
        );
        if (errors.length > 0)
          findings.push(
            syntax(
              tokenAt(line, 0, text).span,
              'A quotation mark on this line is not closed. A cell cannot run over several lines.',
            ),
          );
        cells = errors.length > 0 ? [] : data[0];
      }
      const row = new Row(line, text, cells);
      if (delimiter === ';' && row.texts.some(dotOfThousands)) {
        for (const cell of row.tokens()) {
          const doubt = dotOfThousands(cell.text);
          if (doubt) findings.push(syntax(cell.span, doubt));
        }
      }
      return row;
    })
    .filter(({ length }) => length > 0);
  // A table need not start in a sheet's first column.
  const margin = rows.reduce(
    (least, { texts }) => (texts.length > 1 ? Math.min(least, texts.findIndex(Boolean)) : least),
    Infinity,
  );
  return margin > 0 && margin < Infinity
    ? rows.map((row) => (row.length > 1 ? row.from(margin) : row))
    : rows;
}
