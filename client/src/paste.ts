import {
  DocumentDropOrPasteEditKind,
  DocumentPasteEdit,
  languages,
  Range,
  window,
  WorkspaceEdit,
  type Disposable,
  type TextDocument,
} from 'vscode';
import type { PasteResult } from '../../server/src/protocol';
import type { Server } from './server';

const PASTE_KIND = DocumentDropOrPasteEditKind.Text.append('tableau');
const PASTE_TITLE = 'Paste as a table';
const MIME_TYPES = ['text/plain', 'text/html'];

/** Cells pasted from a spreadsheet or a word processor become a table. */
export function registerPaste(server: Server): Disposable {
  return languages.registerDocumentPasteEditProvider(
    ['ot-tableau', 'ot-paradigm', 'ot-data'],
    {
      async provideDocumentPasteEdits(document, [selection, ...more], transfer) {
        const [text, html] = await Promise.all(
          MIME_TYPES.map(async (type) => transfer.get(type)?.asString()),
        );
        if (!text || !(html || /[\t\n]/.test(text)) || more.length > 0) return [];
        const [start, end] = [selection.start, selection.end].map(({ line, character }) => ({
          line,
          character,
        }));
        const placed = await server.request('otlab/paste', {
          uri: document.uri.toString(),
          text,
          html,
          range: { start, end },
        });
        if (!placed) return [];
        if ('refusal' in placed) {
          void window.showWarningMessage(`The cells were pasted as plain text. ${placed.refusal}`);
          return [];
        }
        if (placed.warning) void window.showWarningMessage(placed.warning);
        return [pasteEdit(document, selection, placed)];
      },
    },
    { providedPasteEditKinds: [PASTE_KIND], pasteMimeTypes: MIME_TYPES },
  );
}

/** A paste replaces just the selection, so any other range needs an edit of its own. */
function pasteEdit(
  document: TextDocument,
  selection: Range,
  { range: { start, end }, text }: Exclude<PasteResult, { refusal: string }>,
): DocumentPasteEdit {
  const range = new Range(start.line, start.character, end.line, end.character);
  if (range.isEqual(selection)) return new DocumentPasteEdit(text, PASTE_TITLE, PASTE_KIND);
  const additionalEdit = new WorkspaceEdit();
  additionalEdit.replace(document.uri, range, text);
  return Object.assign(new DocumentPasteEdit('', PASTE_TITLE, PASTE_KIND), { additionalEdit });
}
