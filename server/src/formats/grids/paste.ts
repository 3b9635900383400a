import { range } from '../../engine/lists';
import { unlessRefused } from '../../engine/refusal';
import { isAccounted, isError } from '../finding';
import { isCount, readCell } from '../notation/marks';
import { hasSign, isMargin, readVerdict } from '../notation/signs';
import type { Column, Sheet } from '../sheet/sheet';
import { alignRows, escapeCell, writeCandidateCell, writeHeaderName } from '../tableau/pipes';
import { splitLines } from '../text';
import { writeWeights } from '../weights';
import { plainSheetOf } from '../writers/plain-sheet';
import { asComments, writeTableau } from '../writers/tableau';
import type { ColumnPlan } from './plan';
import { noLayout, readGrid } from './read';
import { GridRow, readRows } from './rows';
import { layOut, type LaidOutBlock } from './tableaux';

/** Cells copied from a spreadsheet or a word processor, as pipe tables; or why they cannot be read as such. */
export type Pasted = { readonly table: string; readonly isPartial: boolean } | { readonly refusal: string };

/** The text of each line that was set aside as a title or a remark, without the empty cells beside it. */
export function titleLinesOf({ findings, lines }: Pick<Sheet, 'findings' | 'lines'>): string[] {
  return findings
    .filter(({ code }) => code === 'title')
    .map(({ span }) => lines[span.line].replace(/^[\s,;]+|[\s,;]+$/g, '').replace(/\s+/g, ' '));
}

/** Turns pasted cells into pipe tables, with titles and notes as comments above them. Undefined if the text has no cells. */
export function tableFromPaste(text: string): Pasted | undefined {
  const lines = splitLines(text.replace(/[\r\n]+$/, ''));
  if (!lines.some((line) => /\S\t|\t.*\t/.test(line)) || lines.some((line) => /^\s*\|/.test(line)))
    return undefined;
  const sheet = readGrid(lines, '\t');
  const rows = readRows(lines, [], '\t');
  if (!sheet) return { refusal: noLayout(lines).message };
  const fault = sheet.findings.find(isError);
  const guesses = sheet.findings.filter((finding) => isAccounted(finding) && finding.code !== 'title');
  const notes = [
    ...titleLinesOf(sheet),
    ...guesses.map(({ span, message }) => `Pasted row ${span.line + 1}: ${message}`),
  ];
  const isPartial = sheet.tables.some(
    ({ columns }) =>
      columns.filter((column) => column === 'aside').length > Number(sheet.layout !== 'printed'),
  );
  const isPenalized =
    !fault && rows.some(({ texts }) => texts.some((cell) => readCell(cell).error && isCount(cell)));
  const keepsSpelling = sheet.layout === 'printed' && !isPenalized;
  if (fault && !keepsSpelling) return { refusal: `Pasted row ${fault.span.line + 1}: ${fault.message}` };
  const write = (): string =>
    keepsSpelling ? asTyped(sheet, layOut(rows, [])!) : writeTableau(plainSheetOf(sheet));
  return unlessRefused<Pasted>(
    () => ({ table: asComments(notes) + write(), isPartial }),
    (refusal) => ({ refusal }),
  );
}

/**
 * Reads pasted candidates that have no header, as rows for an existing table. Undefined if they do not suit its columns.
 * @param isComparative whether the first cell of a row is a free label.
 */
export function rowsFor(
  columns: readonly Column[],
  text: string,
  isComparative = false,
): string[][] | undefined {
  const rows = readRows(splitLines(text), [], '\t');
  const own = columns.slice(columns.indexOf('candidate') + 1);
  const suits = (cell: string, i: number): boolean =>
    i < own.length && (own[i] === 'overt' || own[i] === 'aside' || !readCell(cell).error);
  const margins =
    [2, 1].find((count) => rows.every((row) => range(count).every((i) => isMargin(row.text(i))))) ?? 0;
  const isName = (name: string): boolean => !/^[*!]+$/.test(name) && (isComparative || !isCount(name));
  const isCandidate = ({ texts }: GridRow): boolean =>
    texts.length > margins && isName(texts[margins]) && texts.slice(margins + 1).every(suits);
  if (rows.length === 0 || !rows.every(isCandidate)) return undefined;
  const lead = columns.slice(0, columns.indexOf('candidate')).map(() => '');
  return rows.map((row) => {
    const name = row.texts.slice(0, margins + 1).filter(Boolean);
    return [...lead, name.join(' '), ...own.map((_, i) => row.text(margins + 1 + i))].map(escapeCell);
  });
}

/** Printed tableaux keep their labels, stars and fatal marks. A faulty cell is kept too, and then gets its underline. */
function asTyped({ values, constraints }: Sheet, laid: readonly LaidOutBlock[]): string {
  const tables = laid.flatMap(({ plan: { kinds, conventions }, runs }) => {
    const where = (...wanted: readonly string[]): number[] =>
      range(kinds.length).filter((i) =>
        wanted.includes(typeof kinds[i] === 'object' ? 'constraint' : kinds[i]),
      );
    const marksOnly = where('freq').filter((i) =>
      runs.every(({ rows }) => rows.every((row) => /^[01]?$/.test(row.text(i)))),
    );
    const kept = where('freq', 'overt', 'constraint').filter((i) => !marksOnly.includes(i));
    const heading = (kind: ColumnPlan['kinds'][number]): string =>
      typeof kind === 'object' ? writeHeaderName(kind.text) : kind;
    const first = (row: GridRow): string => {
      const wins = [...where('winner'), ...marksOnly].some(
        (i) => readVerdict(row.text(i)) ?? hasSign(row.text(i)),
      );
      if (conventions.plainNames)
        return writeCandidateCell(row.text(kinds.indexOf('candidate')), wins ? '->' : '');
      const parts = where('margin', 'candidate').flatMap((i) => row.text(i) || []);
      return escapeCell([...(wins && !parts.some(hasSign) ? ['☞'] : []), ...parts].join(' '));
    };
    const rest = (row: GridRow): string[] => [
      ...kept.map((i) => row.text(i)),
      ...row.texts.slice(kinds.length),
    ];
    return runs.map(({ input, rows }) =>
      alignRows([
        [escapeCell(input.text), ...kept.map((i) => heading(kinds[i]))],
        'rule',
        ...rows.map((row) => [first(row), ...rest(row).map(escapeCell)]),
      ]).join('\n'),
    );
  });
  const names = constraints.map(({ text }) => text);
  const weights = values ? [`weights: ${writeWeights(values.values, names)}`] : [];
  return `${[...weights, ...tables].join('\n\n')}\n`;
}
