import { alignRows, escapeCell } from '../tableau/pipes';
import { splitLines } from '../text';
import { plainSheetOf } from '../writers/plain-sheet';
import { writeTableau } from '../writers/tableau';

import { readLayout } from '../peers/read';

/** A cell that holds only a winner's mark, a label, or both. */
const MARGIN = /^(\(?[a-z\d][.)])?\s*(->|→|☞|\uF046)?\s*(\(?[a-z\d][.)])?$/i;

/** A spreadsheet puts a cell in quotes if it holds a line break or a quote. */
const QUOTED = /(?<=^|\t)"([^"\t]*(?:""[^"\t]*)*)"(?=\t|$)/gm;

/** Cells copied from a spreadsheet or a word processor, as pipe tables. Nothing if the text has no cells. */
export function tableFromPaste(text: string): string | undefined {
  const lines = splitLines(
    text.replace(QUOTED, (cell) => cell.replace(/[\r\n]+/g, ' ')).replace(/[\r\n]+$/, ''),
  );
  if (lines.length < 2 || !lines[0].includes('\t') || lines.some((line) => /^\s*\|/.test(line)))
    return undefined;
  const sheet = readLayout(lines);
  // In a tableau as it is typeset, the third cell of the header is a constraint already.
  const corner = lines[0]
    .split('\t')
    .slice(0, 3)
    .map((cell) => cell.trim());
  const isPeers =
    corner[2] === '' ||
    /^(freq|prob|opt$|hidden$|p$|n$)/i.test(corner[2] ?? '') ||
    (corner[0] !== '' && corner[1] === '' && lines.some((line) => line.split('\t')[1] === '1'));
  if (sheet && isPeers && sheet.findings.length === 0) return writeTableau(plainSheetOf(sheet));

  const tables = lines
    .map((line) => (line.trim() === '' ? '' : line))
    .join('\n')
    .split(/\n{2,}/);
  return `${tables.map(typeset).join('\n\n')}\n`;
}

function typeset(text: string): string {
  let [header, ...rows] = text
    .split('\n')
    .map((line) =>
      line
        .split('\t')
        .map((cell) =>
          escapeCell(cell.replace(QUOTED, (_, inner: string) => inner.replaceAll('""', '"')).trim()),
        ),
    );
  const width = rows.reduce((most, { length }) => Math.max(most, length), header.length);
  let margins = 0;
  while (
    margins < 2 &&
    margins < width - 2 &&
    rows.length > 0 &&
    rows.every((row) => MARGIN.test(row[margins] ?? ''))
  )
    margins++;
  const joined = (row: string[], count: number): string[] => [
    row
      .slice(0, count + 1)
      .filter(Boolean)
      .join(' '),
    ...row.slice(count + 1),
  ];
  // A header cell that spans the margin comes as one cell, so that row may be short.
  header = joined(header, Math.max(0, margins - (width - header.length)));
  rows = rows.map((row) => joined([...row, ...new Array<string>(width - row.length).fill('')], margins));
  return alignRows([header, 'rule', ...rows]).join('\n');
}
