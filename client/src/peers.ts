import {
  DocumentDropOrPasteEditKind,
  DocumentPasteEdit,
  languages,
  TabInputCustom,
  TabInputText,
  Uri,
  window,
  type Disposable,
} from 'vscode';
import { finish, type Server } from './server';

const PASTE_KIND = DocumentDropOrPasteEditKind.Text.append('tableau');

/** Gives the file in the editor live diagnostics, until it is closed. */
export async function treatAsTableau(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document) await languages.setTextDocumentLanguage(document, 'ot-peer');
  else
    void window.showInformationMessage(
      'Open a text file of tableaux first. For a workbook, use “OT Lab: Import…”.',
    );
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
  const result = await server.request('otlab/run', {
    uri,
    analysis: 'convert',
    options: { to: 'tableau' },
    token: '',
  });
  if ('refusal' in result) return finish(result);
  const change = result.report.blocks
    .flatMap((block) => (block.kind === 'actions' ? block.actions : []))
    .find((action) => action.kind === 'files')!;
  await finish(await server.request('otlab/apply', { uri, version: result.version, change }));
}

/** Cells pasted from a spreadsheet or a word processor become a table. */
export function registerPaste(server: Server): Disposable {
  return languages.registerDocumentPasteEditProvider(
    { language: 'ot-tableau' },
    {
      async provideDocumentPasteEdits(_document, _ranges, transfer) {
        const text = await transfer.get('text/plain')?.asString();
        const pasted = text?.includes('\t') ? await server.request('otlab/paste', { text }) : null;
        if (pasted && 'table' in pasted)
          return [new DocumentPasteEdit(pasted.table, 'Paste as a tableau', PASTE_KIND)];
        if (pasted) void window.showWarningMessage(`The cells were pasted as plain text. ${pasted.refusal}`);
        return [];
      },
    },
    { providedPasteEditKinds: [PASTE_KIND], pasteMimeTypes: ['text/plain'] },
  );
}
