import { Refusal } from '../../engine/refusal';
import type { Document } from '../../formats/document';
import { alignRows, cellsOf, isRule } from '../../formats/tableau/pipes';
import type { Sheet } from '../../formats/sheet/sheet';
import { findBlocks, type Block } from '../../formats/tableau/read';
import type { Edit } from '../../formats/text';

/** A pipe table as it is written: every cell keeps its spelling, and the comments between its lines stay put. */
export interface Grid {
  readonly lines: Block;
  readonly rows: readonly (readonly string[] | 'rule')[];
}

export function gridsOf({ lines }: Document): Grid[] {
  return findBlocks(lines).map((block) => ({
    lines: block,
    rows: block.map((line) =>
      isRule(lines[line]) ? 'rule' : cellsOf(lines[line], line).map(({ text }) => text),
    ),
  }));
}

export function mapRows(
  grid: Grid,
  change: (cells: readonly string[], line: number) => readonly string[],
): Grid {
  return { ...grid, rows: grid.rows.map((row, i) => (row === 'rule' ? row : change(row, grid.lines[i]))) };
}

/** The edits that write a grid out aligned. Rows beyond its lines go below the last. */
export function writeGrid({ lines }: Document, grid: Grid): Edit[] {
  if (grid.rows.every((row) => row === 'rule' || row.length === 0)) return [];
  const aligned = alignRows(grid.rows).map((text, i) =>
    grid.rows[i] === 'rule' ? withColons(text, lines[grid.lines[i]]) : text,
  );
  return grid.lines.flatMap((line, i) => {
    const text = i === grid.lines.length - 1 ? aligned.slice(i).join('\n') : aligned[i];
    return text === lines[line] ? [] : [{ span: { line, start: 0, end: lines[line].length }, text }];
  });
}

/** A new rule line with the colons of the old one, by which Markdown aligns a column. */
function withColons(rule: string, old: string): string {
  const cells = cellsOf(old, 0);
  let column = 0;
  return rule.replace(/-+/g, (dashes) => {
    const { text = '' } = cells[column++] ?? {};
    return `${text.startsWith(':') ? ':' : '-'}${dashes.slice(2)}${text.endsWith(':') ? ':' : '-'}`;
  });
}

/** An edit to every header would pass over one that cannot be read, and leave it at odds with the rest. */
export function refuseUnreadHeaders(sheet: Sheet): void {
  const read = new Set(sheet.tables.map(({ input }) => input.span.line));
  const unread = gridsOf(sheet).find(
    ({ lines, rows }) =>
      !lines.some((line) => read.has(line)) && rows.some((row) => row !== 'rule' && row.some(Boolean)),
  );
  if (unread) throw new Refusal(`The header on line ${unread.lines[0] + 1} cannot be read. Mend it first.`);
}

export function format(document: Document): Edit[] {
  return document.kind === 'tableaux' && document.layout === 'pipes'
    ? gridsOf(document).flatMap((grid) => writeGrid(document, grid))
    : [];
}
