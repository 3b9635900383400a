/** A printed problem set may come in several blocks, under or beside each other. */
import { readAs, syntax, type Finding } from '../finding';
import { listed, quoted } from '../text';
import { isLabel } from './headings';
import type { ParadigmLayout } from './layout';
import { standsApart, type RowCells } from './resemblance';

/** The rows of a table, less those that only repeat its header. */
export function withoutRepeatedHeaders(
  [header, ...rows]: readonly RowCells[],
  findings: Finding[],
): RowCells[] {
  const isRepeat = (cells: RowCells): boolean =>
    cells.some(({ text }) => isLabel(text)) && cells.every(({ text }, c) => text === header[c].text);
  for (const [{ span }] of rows.filter(isRepeat))
    findings.push(readAs(span, 'This row repeats the header, so it is passed over.'));
  return [header, ...rows.filter((cells) => !isRepeat(cells))];
}

/** Reports a second table beside the first. It repeats the headings or follows a column of glosses, and its stems differ. */
export function blocksSideBySide({ header, rows, glosses, forms }: ParadigmLayout): Finding[] {
  const names = forms.map((c) => header?.[c].text);
  const isRepeated = (i: number): boolean => Boolean(names[i]) && names.indexOf(names[i]) < i;
  const start = forms.findIndex((c, i) => (header ? isRepeated(i) : i > 1 && glosses.includes(c - 1)));
  const column = forms[start];
  if (start < 0 || !standsApart(rows, column, forms.slice(0, start))) return [];
  const repeated = new Set(names.flatMap((name, i) => (isRepeated(i) ? [quoted(name!)] : [])));
  const sign = header ? `, with ${listed([...repeated])} again` : '';
  return [
    syntax(
      (header ?? rows[0])[column].span,
      `A second table starts in column ${column + 1}${sign}. A row holds one stem, so move those cells under the first table.`,
    ),
  ];
}
