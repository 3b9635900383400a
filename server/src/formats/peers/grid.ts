import Papa from 'papaparse';
import { minBy } from '../../engine/lists';
import { syntax, type Finding } from '../finding';
import { dotOfThousands } from '../numbers';
import { tokenAt, type Token } from '../text';

/** The cells of one line, without empty ones at its end. A line with none is no row. */
export type Row = readonly Token[];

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

/** A delimited text file as rows of cells, each with its place. */
export function readGrid(lines: readonly string[], findings: Finding[]): Row[] {
  const delimiter = separatorOf(lines);
  const rows = lines.flatMap((text, line) => {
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
    let at = 0;
    const row = cells.map((cell) => {
      const found = cell === '' ? -1 : text.indexOf(cell, at);
      const start = Math.min(found < 0 ? at : found, text.length);
      at = start + (found < 0 ? 0 : cell.length) + 1;
      const token = tokenAt(line, start, cell);
      // An apostrophe keeps a spreadsheet from reading a name as a formula.
      return {
        text: /^'+[=+\-@]/.test(token.text) ? token.text.slice(1) : token.text,
        span: found < 0 ? { line, start, end: start } : token.span,
      };
    });
    const length = row.findLastIndex((cell) => cell.text !== '') + 1;
    for (const cell of delimiter === ';' ? row : []) {
      const doubt = dotOfThousands(cell.text);
      if (doubt) findings.push(syntax(cell.span, doubt));
    }
    return length > 0 ? [row.slice(0, length)] : [];
  });
  // A table need not start in a sheet's first column.
  const margin = rows.reduce(
    (least, row) =>
      row.length > 1
        ? Math.min(
            least,
            row.findIndex(({ text }) => text !== ''),
          )
        : least,
    Infinity,
  );
  return margin > 0 && margin < Infinity
    ? rows.map((row) => (row.length > 1 ? row.slice(margin) : row))
    : rows;
}

/** A row's cell, or an empty one at the row's end. */
export function cellAt(row: Row, column: number): Token {
  const { line, end } = row[row.length - 1].span;
  return row[column] ?? { text: '', span: { line, start: end, end } };
}
