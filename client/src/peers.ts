import {
  DocumentDropOrPasteEditKind,
  DocumentPasteEdit,
  languages,
  Range,
  TabInputCustom,
  TabInputText,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type Disposable,
  type TextDocument,
} from 'vscode';
import { finish, type Server } from './server';
import type { Options, Applied, Placed } from '../../server/src/protocol';
import { pick } from './pick';

const PASTE_KIND = DocumentDropOrPasteEditKind.Text.append('tableau');
const PASTE_TITLE = 'Paste as a tableau';
const MIME_TYPES = ['text/plain', 'text/html'];

/** The language that a text of no known kind is written in. */
function languageOf(text: string): string {
  if (/^[^#\n]*\|.*\|/m.test(text)) return 'ot-tableau';
  return /^[^#\n]*[\t,;].*[\t,;]|ooTextFile/m.test(text.replace(/^[a-z]+: .*/gm, '')) ? 'ot-peer' : 'ot-data';
}

/** Takes an untitled text for the kind of file that it looks like. */
export async function adopt(document: TextDocument): Promise<void> {
  await languages.setTextDocumentLanguage(document, languageOf(document.getText()));
}

/** Gives the file in the editor live diagnostics, until it is closed. */
export async function treatAsTableau(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document)
    return void window.showInformationMessage(
      'Open a text file of tableaux first. For a workbook, use “OT Lab: Import…”.',
    );
  const text = document.getText();
  const isOurs = text.trim() === '' || languageOf(text) === 'ot-tableau';
  await languages.setTextDocumentLanguage(document, isOurs ? 'ot-tableau' : 'ot-peer');
}

/** Writes another program's file as a .tableau beside it: the file given, the one in view, or one that the user picks. */
export async function importFile(server: Server, given?: Uri): Promise<void> {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  const inView = input instanceof TabInputText || input instanceof TabInputCustom ? input.uri : undefined;
  const isTheirs = inView && /\.(txt|csv|tsv|xlsx|OTGrammar)$/i.test(inView.path);
  const [chosen] = given
    ? [given]
    : isTheirs
      ? [inView]
      : ((await window.showOpenDialog({ title: 'Import Tableaux', openLabel: 'Import' })) ?? []);
  if (!chosen) return;
  const uri = chosen.toString();
  const text = workspace.textDocuments.find((open) => open.isDirty && open.uri.toString() === uri)?.getText();
  for (let options: Options | undefined = {}; options;) {
    const applied: Applied = await server.request('otlab/import', { uri, options, text });
    // A toast would cut a refusal short.
    if (applied.refusal)
      return void window.showErrorMessage('The file was not imported.', {
        modal: true,
        detail: applied.refusal,
      });
    if (!applied.ask) return finish(applied);
    options = (await pick(applied.ask.choices!, applied.ask.title, applied.ask.prompt))?.options;
  }
}

/** Cells pasted from a spreadsheet or a word processor become a table. */
export function registerPaste(server: Server): Disposable {
  return languages.registerDocumentPasteEditProvider(
    { language: 'ot-tableau' },
    {
      async provideDocumentPasteEdits(document, [selection, ...more], transfer) {
        const [text, html] = await Promise.all(
          MIME_TYPES.map(async (type) => transfer.get(type)?.asString()),
        );
        if (!text?.includes('\t') || more.length > 0) return [];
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
  { range: { start, end }, text }: Exclude<Placed, { refusal: string }>,
): DocumentPasteEdit {
  const range = new Range(start.line, start.character, end.line, end.character);
  if (range.isEqual(selection)) return new DocumentPasteEdit(text, PASTE_TITLE, PASTE_KIND);
  const additionalEdit = new WorkspaceEdit();
  additionalEdit.replace(document.uri, range, text);
  return Object.assign(new DocumentPasteEdit('', PASTE_TITLE, PASTE_KIND), { additionalEdit });
}
