import {
  commands,
  Position,
  Range,
  Selection,
  TextEditorSelectionChangeKind,
  window,
  workspace,
  type Disposable,
  type TextDocumentChangeEvent,
  type TextEditor,
} from 'vscode';
import {
  entered,
  erased,
  isRow,
  keyed,
  nameEnded,
  opensRow,
  replaced,
  tabbed,
  typed,
  type Typing,
} from '../../server/src/formats/tableau/typing';
import { splitLines } from '../../server/src/formats/text';
import { isKey, type Handover, type IpaInput } from './ipa-input';

/** A key, with the version of the text that it made if it changed the text. */
interface Key {
  readonly version?: number;
  readonly effect: (typing: Typing) => Typing;
}

/**
 * The keys from a Tab until the editor has caught up with it. The editor takes letters at once, while Tab makes a trip
 * to the extension, so a letter can land in the cell that Tab has left. Both arrive here in the order of typing. So
 * all are replayed on a copy of the text, and the editor is brought in line with that copy. Names such as
 * \eng are replaced in the copy too.
 */
class Burst {
  private keys: Key[] = [];
  private isOver = false;
  /** Where the last key's text ended, until Tab is pressed. */
  private typedUpTo?: number;
  readonly done: Promise<void>;

  constructor(
    readonly editor: TextEditor,
    step: 1 | -1,
    { pending, edited }: Handover,
    private readonly onEnd: () => void,
  ) {
    const { start, end } = editor.selection;
    const lines = splitLines(editor.document.getText());
    const typing = pending
      .toSorted((a, b) => b.start - a.start)
      .reduce<Typing>((before, name) => replaced(before, name.line, name), {
        lines,
        line: start.line,
        start: start.character,
        end: end.character,
      });
    this.done = this.catchUp(tabbed(nameEnded(typing), step), edited);
  }

  tab(step: 1 | -1): void {
    this.keys.push({ effect: (typing) => tabbed(nameEnded(typing), step) });
    this.typedUpTo = undefined;
  }

  /** Only what a key does at one cursor can be replayed. Anything else, such as Undo, is left as it fell. */
  changed({ document: { version }, contentChanges, reason }: TextDocumentChangeEvent): void {
    if (reason !== undefined || contentChanges.length > 1) return this.end();
    for (const { text, rangeOffset, rangeLength } of contentChanges) {
      // A dead key or an input method replaces what it has just typed.
      const replacesLast = text !== '' && rangeLength > 0 && rangeOffset + rangeLength === this.typedUpTo;
      const inserted = (typing: Typing): Typing =>
        (isKey(text) ? keyed : typed)(
          replacesLast ? { ...typing, start: Math.max(0, typing.end - rangeLength) } : typing,
          text,
        );
      const broken = (typing: Typing): Typing => entered(nameEnded(typing));
      this.keys.push({ version, effect: text === '' ? erased : /^\r?\n *$/.test(text) ? broken : inserted });
      this.typedUpTo = rangeOffset + text.length;
    }
  }

  end(): void {
    if (!this.isOver) this.onEnd();
    this.isOver = true;
  }

  private async catchUp(first: Typing, edited: Handover['edited']): Promise<void> {
    const { editor } = this;
    try {
      // The replacement of a name may still be on its way. It is no key, and the copy has it already.
      const own = await edited;
      if (own !== undefined) this.keys = this.keys.filter(({ version }) => version !== own);
      let wanted = first;
      do {
        wanted = this.keys.splice(0).reduce((typing, { effect }) => effect(typing), wanted);
        const { version } = editor.document;
        const edit = difference(splitLines(editor.document.getText()), wanted.lines);
        // The editor refuses an edit if a key has come in between, and that key starts another round.
        if (edit && !(await editor.edit((builder) => builder.replace(edit.range, edit.text)))) continue;
        if (edit) this.keys = this.keys.filter((key) => key.version !== version + 1);
        if (this.isOver) return;
        editor.selection = new Selection(wanted.line, wanted.start, wanted.line, wanted.end);
        editor.revealRange(editor.selection);
        // Once this trip is made, any key that was typed before the cursor moved has arrived.
        await commands.executeCommand('hideSuggestWidget');
      } while (this.keys.length > 0 && !this.isOver);
    } finally {
      this.end();
    }
  }
}

/** The one replacement that turns some lines into others. */
function difference(
  from: readonly string[],
  to: readonly string[],
): { range: Range; text: string } | undefined {
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  if (head === from.length && head === to.length) return undefined;
  head = Math.min(head, shorter - 1);
  while (head + tail < shorter - 1 && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const last = from.length - 1 - tail;
  return {
    range: new Range(new Position(head, 0), new Position(last, from[last].length)),
    text: to.slice(head, to.length - tail).join('\n'),
  };
}

/** The line of a tableau file that the one cursor is on, and where. */
function cursorIn(editor: TextEditor | undefined): { text: string; at: number } {
  const isOurs =
    editor !== undefined &&
    ['ot-tableau', 'ot-paradigm'].includes(editor.document.languageId) &&
    editor.selections.length === 1 &&
    editor.selection.isSingleLine;
  return isOurs
    ? { text: editor.document.lineAt(editor.selection.end).text, at: editor.selection.end.character }
    : { text: '', at: 0 };
}

/** Tab and Shift+Tab in a table. */
export function registerCells(ipa: IpaInput): Disposable[] {
  let burst: Burst | undefined;
  const tab = (step: 1 | -1) => (): unknown => {
    const editor = window.activeTextEditor;
    if (burst && burst.editor === editor) return burst.tab(step);
    burst?.end();
    const { text, at } = cursorIn(editor);
    if (!editor || !(isRow(text) || opensRow(text, at)))
      return commands.executeCommand(step > 0 ? 'tab' : 'outdent');
    burst = new Burst(editor, step, ipa.suspend(editor), () => {
      burst = undefined;
      ipa.resume();
    });
    return burst.done;
  };
  const track = (): void => {
    const { text, at } = cursorIn(window.activeTextEditor);
    void commands.executeCommand('setContext', 'otlab.inRow', isRow(text) && at > 0);
  };
  track();
  // A Tab that waited for the extension to start would be overtaken by all the keys after it.
  void commands.executeCommand('setContext', 'otlab.ready', true);
  return [
    window.onDidChangeActiveTextEditor(track),
    window.onDidChangeTextEditorSelection(({ kind }) => {
      if (kind === TextEditorSelectionChangeKind.Mouse) burst?.end();
      track();
    }),
    workspace.onDidChangeTextDocument(
      (event) => event.document === burst?.editor.document && burst.changed(event),
    ),
    workspace.onWillSaveTextDocument((event) => burst && event.waitUntil(burst.done)),
    commands.registerCommand('otlab.nextCell', tab(1)),
    commands.registerCommand('otlab.previousCell', tab(-1)),
  ];
}
