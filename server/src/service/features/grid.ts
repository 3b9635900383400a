import type { Document } from '../../formats/document';
import { alignRows, cellsOf, isRule } from '../../formats/pipes';
import { findBlocks, type Block } from '../../formats/tableau';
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
  const aligned = alignRows(grid.rows);
  return grid.lines.flatMap((line, i) => {
    const text = i === grid.lines.length - 1 ? aligned.slice(i).join('\n') : aligned[i];
    return text === lines[line] ? [] : [{ span: { line, start: 0, end: lines[line].length }, text }];
  });
}

export function format(document: Document): Edit[] {
  return document.kind === 'tableaux' && document.layout === 'pipes'
    ? gridsOf(document).flatMap((grid) => writeGrid(document, grid))
    : [];
}
