import { groupBy } from '../../engine/lists';
import { syntax } from '../finding';
import { formKey } from '../notation/forms';
import { looksOf } from '../notation/lookalikes';
import { readNumber } from '../notation/numbers';
import { SheetBuilder } from '../sheet/builder';
import type { Cells, Column, Sheet } from '../sheet/sheet';
import type { Token } from '../text';
import { aboveHeader } from './blocks';
import { Row } from './rows';
import { runsOf, type Run } from './runs';

/** The rows under a header whose first four headings match. Those four are in the order of `lead`. */
function under(
  headings: RegExp,
  lead: readonly Exclude<Column, number>[],
  rows: readonly Row[],
  builder: SheetBuilder,
): { body: readonly Row[]; columns: readonly Column[] } | undefined {
  const first = rows.findIndex((row) => row.length > 4);
  if (first < 0 || !headings.test(rows[first].texts.slice(0, 4).join('|'))) return undefined;
  for (const row of rows.slice(0, first)) builder.findings.push(aboveHeader(row));
  const columns = builder.columns([...lead, ...rows[first].tokens().slice(4)]);
  return { body: columns ? rows.slice(first + 1) : [], columns: columns ?? [] };
}

/** A row with another overt form and probability in two of its cells. */
function withForm(row: Row, cells: Readonly<Record<number, Token | undefined>>): Cells {
  return {
    length: row.length,
    text: (i) => (i in cells ? (cells[i]?.text ?? '') : row.text(i)),
    at: (i) => cells[i] ?? row.at(i),
  };
}

/** Adds a tableau for each input, with the parses that `parsesOf` reads from its rows. */
function finish(
  layout: string,
  runs: readonly Run[],
  columns: readonly Column[],
  builder: SheetBuilder,
  parsesOf: (rows: readonly Row[]) => Cells[],
): Sheet {
  for (const { input, rows } of runs) {
    const parses = parsesOf(rows).map((cells) => builder.row(cells, columns, { plainNames: true }));
    builder.add({ input, columns, rows: parses, lastLine: rows.at(-1)?.line ?? input.span.line });
  }
  return builder.finish(layout);
}

/** hgR with hidden structure. The probability belongs to the overt form, and is repeated on each of its parses. */
export function readHgrHidden(rows: readonly Row[], builder: SheetBuilder): Sheet | undefined {
  const found = under(/^[^|]*\|[^|]*\|hidden\|prob/i, ['aside', 'overt', 'candidate', 'freq'], rows, builder);
  if (!found) return undefined;
  // The rows of one input are one tableau, wherever they stand.
  const runs = [
    ...groupBy(runsOf(found.body, { input: 0, candidate: 2 }, builder.findings), ({ input }) =>
      looksOf(input.text),
    ).values(),
  ];
  const joined = runs.map((alike) => ({ input: alike[0].input, rows: alike.flatMap((run) => run.rows) }));
  return finish('hgR', joined, found.columns, builder, (own) => {
    const stated = new Map<string, string>();
    return own.map((row) => {
      const before = stated.get(formKey(row.text(1)));
      if (before !== undefined && readNumber(before || '0') !== readNumber(row.text(3) || '0'))
        builder.findings.push(
          syntax(row.at(3).span, `Another parse of ${row.text(1)} gives it the probability ${before || 0}.`),
        );
      stated.set(formKey(row.text(1)), before ?? row.text(3));
      return before === undefined ? row : withForm(row, { 3: undefined });
    });
  });
}

/** Prickett and Pater's CSV: a row for the input, one for each overt form and its probability, and one for each parse. */
export function readHiddenCsv(rows: readonly Row[], builder: SheetBuilder): Sheet | undefined {
  const found = under(/^UR\|SR\|p\|HR$/i, ['aside', 'overt', 'freq', 'candidate'], rows, builder);
  if (!found) return undefined;
  const runs = runsOf(found.body, { input: 0, candidate: 3 }, builder.findings);
  return finish('hidden-structure CSV', runs, found.columns, builder, (own) => {
    const forms: { heard?: Row; parses: Row[] }[] = [{ parses: [] }];
    for (const row of own) {
      if (row.text(1) !== '') forms.push({ heard: row, parses: [] });
      else if (row.text(2) !== '')
        builder.findings.push(syntax(row.at(2).span, 'A probability stands beside its overt form.'));
      if (row.length > 3) forms.at(-1)!.parses.push(row);
    }
    return forms.flatMap(({ heard, parses }) => {
      if (heard && parses.length === 0)
        builder.findings.push(syntax(heard.at(1).span, `${heard.text(1)} has no parse under it.`));
      if (!heard && parses.length > 0)
        builder.findings.push(syntax(parses[0].at(3).span, 'This parse has no overt form above it.'));
      return heard
        ? parses.map((row, i) => withForm(row, { 1: heard.at(1), 2: i === 0 ? heard.at(2) : undefined }))
        : [];
    });
  });
}
