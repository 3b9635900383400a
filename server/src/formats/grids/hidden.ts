import { syntax, type Finding } from '../finding';
import { SheetBuilder } from '../sheet/builder';
import type { Cells, Sheet } from '../sheet/sheet';
import { aboveHeader } from './blocks';
import { GridRow } from './rows';
import { runsOf } from './runs';

/** Prickett and Pater's CSV: a row for the input, one for each overt form and its probability, and one for each parse. */
export function readHiddenCsv(rows: readonly GridRow[], builder: SheetBuilder): Sheet | undefined {
  const first = rows.findIndex((row) => /^UR\|SR\|p\|HR$/i.test(row.texts.slice(0, 4).join('|')));
  if (first < 0) return undefined;
  const { findings } = builder;
  for (const row of rows.slice(0, first)) findings.push(aboveHeader(row));
  const columns = builder.columns(['aside', 'overt', 'freq', 'candidate', ...rows[first].tokens().slice(4)]);
  for (const run of columns ? runsOf(rows.slice(first + 1), { input: 0, candidate: 3 }, findings) : []) {
    const parses = parsesIn(run.rows, findings).map((cells) =>
      builder.row(cells, columns!, { plainNames: true }),
    );
    builder.add({
      input: run.input,
      columns: columns!,
      rows: parses,
      lastLine: run.rows.at(-1)?.line ?? run.input.span.line,
    });
  }
  return builder.finish('hidden-structure CSV');
}

/** Each parse with the overt form above it. The first also gets that form's probability. */
function parsesIn(rows: readonly GridRow[], findings: Finding[]): Cells[] {
  const forms: { heard?: GridRow; parses: GridRow[] }[] = [{ parses: [] }];
  for (const row of rows) {
    if (row.text(1) !== '') forms.push({ heard: row, parses: [] });
    else if (row.text(2) !== '')
      findings.push(syntax(row.at(2).span, 'A probability stands beside its overt form.'));
    if (row.length > 3) forms.at(-1)!.parses.push(row);
  }
  return forms.flatMap(({ heard, parses }) => {
    if (heard && parses.length === 0)
      findings.push(syntax(heard.at(1).span, `${heard.text(1)} has no parse under it.`));
    if (!heard && parses.length > 0)
      findings.push(syntax(parses[0].at(3).span, 'This parse has no overt form above it.'));
    return (heard ? parses : []).map((row, r): Cells => {
      const holder = (column: number): GridRow => (column === 1 || (column === 2 && r === 0) ? heard! : row);
      return {
        length: row.length,
        text: (column) => holder(column).text(column),
        at: (column) => holder(column).at(column),
      };
    });
  });
}
