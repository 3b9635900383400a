import { commands, Selection, window, type Disposable, type TextDocument, type TextEditor } from 'vscode';

/** Tab and Shift+Tab in a table. They need only the bars, so they never wait for the server. */
export function registerCells(): Disposable[] {
  const track = (editor: TextEditor | undefined): void => {
    const inTable =
      editor?.document.languageId === 'ot-tableau' &&
      editor.selection.isSingleLine &&
      isRow(editor.document, editor.selection.active.line);
    void commands.executeCommand('setContext', 'otlab.inTable', inTable);
  };
  track(window.activeTextEditor);
  return [
    window.onDidChangeActiveTextEditor(track),
    window.onDidChangeTextEditorSelection(({ textEditor }) => track(textEditor)),
    commands.registerCommand('otlab.nextCell', () => move(1)),
    commands.registerCommand('otlab.previousCell', () => move(-1)),
  ];
}

function isRow(document: TextDocument, line: number): boolean {
  return line >= 0 && line < document.lineCount && /^\s*\|/.test(document.lineAt(line).text);
}

/** Each cell's content, or the place to type in an empty one. */
function cellsOn(document: TextDocument, line: number): { content: Selection; closes: number }[] {
  const { text } = document.lineAt(line);
  if (!isRow(document, line) || /^[\s|:+]*-[\s|:+-]*$/.test(text)) return [];
  const bars = [...text.matchAll(/(?<!\\)\|/g)].map(({ index }) => index);
  return bars.slice(1).map((closes, i) => {
    const cell = text.slice(bars[i] + 1, closes);
    const start = bars[i] + 1 + (cell.trim() ? cell.search(/\S/) : Math.min(1, cell.length));
    return { content: new Selection(line, start, line, start + cell.trim().length), closes };
  });
}

async function move(direction: 1 | -1): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) return;
  const { document } = editor;
  const { line, character } = editor.selection.active;
  const cells = cellsOn(document, line);
  const current =
    character <= document.lineAt(line).firstNonWhitespaceCharacterIndex
      ? -1
      : cells.filter(({ closes }) => closes < character).length;
  let target = cells[current + direction];
  const continues = (at: number): boolean =>
    isRow(document, at) || (at >= 0 && at < document.lineCount && /^\s*#/.test(document.lineAt(at).text));
  for (let at = line + direction; !target && continues(at); at += direction)
    target = cellsOn(document, at).at(direction > 0 ? 0 : -1)!;
  if (target) {
    editor.selection = target.content;
    editor.revealRange(target.content);
  } else if (direction > 0) await commands.executeCommand('otlab.edit.addCandidate');
}
