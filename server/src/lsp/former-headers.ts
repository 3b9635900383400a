import type { TextDocument, TextDocumentContentChangeEvent } from 'vscode-languageserver-textdocument';
import { formatOfName } from '../formats/document';
import { tableLines } from '../formats/tableau/lines';
import { rememberHeader, type FormerHeaders } from '../formats/tableau/ragged';
import { difference, splitLines } from '../formats/text';

/** Only so many changed lines are looked at. Typing changes few, and a command that changes more leaves no table ragged. */
const MOST_CHANGED = 5;

/** Records the headers that some changes are about to alter. A client may send the whole text in place of a change. */
export function headersBefore(
  buffer: TextDocument,
  changes: readonly TextDocumentContentChangeEvent[],
  former: FormerHeaders,
): FormerHeaders {
  const lineAt = (line: number): string =>
    buffer
      .getText({ start: { line, character: 0 }, end: { line: line + 1, character: 0 } })
      .replace(/[\r\n]+$/, '');
  const lines = tableLines({
    kind: [buffer.languageId, formatOfName(buffer.uri)].includes('ot-paradigm') ? 'paradigms' : undefined,
    lines: { at: (line) => (line < buffer.lineCount ? lineAt(line) : undefined) },
  });
  const changed = changes.map((change) =>
    'range' in change
      ? change.range.start.line
      : difference(splitLines(buffer.getText()), splitLines(change.text))?.span.line,
  );
  return [...new Set(changed)]
    .slice(0, MOST_CHANGED)
    .reduce((all, line) => rememberHeader(all, lines, line ?? 0), former);
}
