import { languages, TabInputCustom, TabInputText, Uri, window, workspace, type TextDocument } from 'vscode';
import { showOutcome, unlessCancelled, type Server } from './server';
import type { Applied, Options } from '../../server/src/protocol';
import { evidentFormat } from '../../server/src/formats/guess';
import { splitLines } from '../../server/src/formats/text';
import { pick } from './pick';

/** Guesses the language id of a text that has no file name. */
function languageOf(text: string): string {
  if (/^[^#\n]*\|.*\|/m.test(text)) return evidentFormat(splitLines(text)) ?? 'ot-tableau';
  return /^[^#\n]*[\t,;].*[\t,;]|ooTextFile/m.test(text.replace(/^[a-z]+: .*/gm, '')) ? 'ot-peer' : 'ot-data';
}

/** Gives an untitled document the language that its text looks like. */
export async function detectLanguage(document: TextDocument): Promise<void> {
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
  const isOurs = text.trim() === '' || ['ot-tableau', 'ot-paradigm'].includes(languageOf(text));
  await languages.setTextDocumentLanguage(document, isOurs ? 'ot-tableau' : 'ot-peer');
}

/** Writes another program's file as a .tableau beside it: the file given, the one in view, or one that the user picks. */
export async function importFile(server: Server, given?: Uri): Promise<void> {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  const inView = input instanceof TabInputText || input instanceof TabInputCustom ? input.uri : undefined;
  const isTheirs = inView && /\.(txt|csv|tsv|xlsx|OTGrammar|tex|docx)$/i.test(inView.path);
  const [chosen] = given
    ? [given]
    : isTheirs
      ? [inView]
      : ((await window.showOpenDialog({ title: 'Import Tableaux', openLabel: 'Import' })) ?? []);
  if (!chosen) return;
  const uri = chosen.toString();
  const text = workspace.textDocuments.find((open) => open.isDirty && open.uri.toString() === uri)?.getText();
  for (let options: Options | undefined = {}; options;) {
    const applied: Applied =
      (await server.request('otlab/import', { uri, options, text }).catch(unlessCancelled)) ?? {};
    // A toast would cut a refusal short.
    if (applied.refusal)
      return void window.showErrorMessage('The file was not imported.', {
        modal: true,
        detail: applied.refusal,
      });
    if (!applied.ask) return showOutcome(applied);
    options = (await pick(applied.ask.choices!, applied.ask.title, applied.ask.prompt))?.options;
  }
}
