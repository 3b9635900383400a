import { readHtml, type Page } from '../../../formats/grids/html';
import { readRows } from '../../../formats/grids/rows';
import { inUnicode } from '../../../formats/notation/signs';
import { splitLines } from '../../../formats/text';
import type { PasteRequest, PasteResult } from '../../../protocol';

export interface Clipboard {
  /** With tabs between its cells, and without the line break with which a spreadsheet ends even one cell. */
  readonly text: string;
  readonly lines: readonly string[];
  readonly endsLine: boolean;
  /** Whether it has raised letters or symbols that the plain text lacks. */
  readonly isTypeset: boolean;
  /** Its rows, with the empty ones and all their empty cells. */
  readonly block: readonly (readonly string[])[];
}

/** The HTML tells what the plain text cannot: how far a merged cell reaches, and which letters are raised. */
function fromHtml({ text, html }: PasteRequest): Page | undefined {
  const page = html ? readHtml(html) : undefined;
  if (page?.hasTable) return page.isTypeset || text.includes('\t') ? page : undefined;
  // Without a table, a page may have line breaks that its markup does not show.
  const hasAllLines = page?.lines.length === splitLines(text).filter((line) => line.trim()).length;
  return page?.isTypeset && hasAllLines && !text.includes('\t') ? page : undefined;
}

export function clipboardOf(request: PasteRequest): Clipboard {
  const plain = request.text;
  const page = fromHtml(request);
  const text = inUnicode(page?.lines.join('\n') ?? plain).replace(/[\r\n]+$/, '');
  const lines = splitLines(text);
  const rows = readRows(lines, [], '\t');
  // A cell in quotes may run over several lines.
  const isBroken = rows.length < lines.filter((line) => line.trim()).length;
  const block = isBroken
    ? rows.map(({ texts }) => texts)
    : lines.map((line) => line.split('\t').map((cell) => cell.trim()));
  return { text, lines, endsLine: /[\r\n]$/.test(plain), isTypeset: page?.isTypeset ?? false, block };
}

/** A paste as text, with its raised letters and symbols. Undefined if the plain text is as good. */
export function pasteText(request: PasteRequest): PasteResult | undefined {
  const { text, endsLine, isTypeset } = clipboardOf(request);
  return isTypeset ? { range: request.range, text: text + (endsLine ? '\n' : '') } : undefined;
}
