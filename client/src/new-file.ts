import { languages, Range, Selection, window, workspace, type Disposable } from 'vscode';
import { evidentFormat } from '../../server/src/formats/guess';
import { SAMPLES } from '../../server/src/formats/samples';
import { splitLines } from '../../server/src/formats/text';
import { columnOf } from './columns';

/** Only so many lines are looked at to tell a text's kind. */
const MOST_LINES = 500;

/** Opens an untitled file of one kind. */
export async function newFile(kind: keyof typeof SAMPLES): Promise<void> {
  const { language, text, first } = SAMPLES[kind];
  const document = await workspace.openTextDocument({ language, content: text });
  const at = text.indexOf(first);
  const selection = new Selection(document.positionAt(at), document.positionAt(at + first.length));
  await window.showTextDocument(document, { selection, viewColumn: columnOf(), preview: false });
}

/** Switches the language of an untitled OT Lab file to match what is typed in it. */
export function followTypedKind(): Disposable {
  return workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    const isOurs = Object.values(SAMPLES).some(({ language }) => language === document.languageId);
    if (!document.isUntitled || !isOurs || contentChanges.length === 0) return;
    const language = evidentFormat(splitLines(document.getText(new Range(0, 0, MOST_LINES, 0))));
    if (language && language !== document.languageId)
      void languages.setTextDocumentLanguage(document, language);
  });
}
