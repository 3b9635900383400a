import { readHtml } from '../../../formats/grids/html';
import { readRows } from '../../../formats/grids/rows';
import { inUnicode } from '../../../formats/notation/signs';
import { splitLines } from '../../../formats/text';
import type { PasteRequest, Placed } from '../../../protocol';

export interface Clipboard {
  /** With tabs between its cells, and without the line break with which a spreadsheet ends even one cell. */
  readonly text: string;
  readonly lines: readonly string[];
  readonly endsLine: boolean;
  /** Its rows, with the empty ones and all their empty cells. */
  readonly block: readonly (readonly string[])[];
}

/** The HTML tells what the plain text cannot: how far a merged cell reaches, and which letters are raised. */
export function clipboardOf({ text: plain, html }: PasteRequest): Clipboard {
  const page = html ? readHtml(html) : undefined;
  const isRicher = page && (page.isTypeset || (page.hasTable && plain.includes('\t')));
  const text = inUnicode(isRicher ? page.lines.join('\n') : plain).replace(/[\r\n]+$/, '');
  const lines = splitLines(text);
  const rows = readRows(lines, [], '\t');
  // A cell in quotes may run over several lines.
  const isBroken = rows.length < lines.filter((line) => line.trim()).length;
  const block = isBroken
    ? rows.map(({ texts }) => texts)
    : lines.map((line) => line.split('\t').map((cell) => cell.trim()));
  return { text, lines, endsLine: /[\r\n]$/.test(plain), block };
}

/** A paste as text, with its raised letters and symbols. Nothing if the plain text is as good. */
export function pasteText(request: PasteRequest): Placed | undefined {
  const { html, text, range } = request;
  if (!html || !readHtml(html).isTypeset) return undefined;
  return { range, text: clipboardOf(request).text + (/[\r\n]$/.test(text) ? '\n' : '') };
}
