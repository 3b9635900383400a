import {
  commands,
  Range,
  Selection,
  TextEditorSelectionChangeKind,
  window,
  workspace,
  type Disposable,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextEditor,
} from 'vscode';
import {
  afterBackspace,
  afterEnter,
  afterKey,
  afterTab,
  nameEnded,
  opensRow,
  typed,
  withNameReplaced,
  type Typing,
} from '../../server/src/formats/tableau/typing';
import { isRow, tableLines } from '../../server/src/formats/tableau/lines';
import { rememberHeader, type FormerHeaders } from '../../server/src/formats/tableau/ragged';
import { difference, splitLines } from '../../server/src/formats/text';
import { isKey, type Handover, type IpaInput } from './ipa-input';

type Effect = (typing: Typing) => Typing;

const kindOf = ({ languageId }: TextDocument): Typing['kind'] =>
  languageId === 'ot-paradigm' ? 'paradigms' : undefined;

/** A key, with the version of the text that it made if it changed the text. */
interface Key {
  readonly version?: number;
  readonly effect: Effect;
}

/**
 * The keys typed from a Tab or an Enter until the editor has caught up with it. The editor inserts letters at once, while
 * Tab makes a round trip to the extension, so a letter can land in the cell that Tab has left. Both arrive here in the order
 * of typing, so all are replayed on a copy of the text, and the editor is then made to match that copy. Names such as \eng
 * are replaced in the copy too.
 */
class Burst {
  private keys: Key[] = [];
  private isOver = false;
  /** Where the last key's text ended, until Tab is pressed. */
  private typedUpTo?: number;
  /** The cells that were selected here. A selection may reach the editor many keys late. */
  private readonly selected: Range[] = [];
  readonly done: Promise<void>;

  constructor(
    readonly editor: TextEditor,
    effect: Effect,
    { pending, edited }: Handover,
    /** The earlier headers, as of the last key that was replayed. */
    public former: FormerHeaders,
    private readonly onEnd: () => void,
  ) {
    const { start, end } = editor.selection;
    const lines = splitLines(editor.document.getText());
    const typing = pending
      .toSorted((a, b) => b.start - a.start)
      .reduce<Typing>((before, name) => withNameReplaced(before, name.line, name), {
        lines,
        line: start.line,
        start: start.character,
        end: end.character,
        former,
        kind: kindOf(editor.document),
      });
    this.done = this.catchUp(effect(nameEnded(typing)), edited);
  }

  press(effect: Effect): void {
    this.keys.push({ effect: (typing) => effect(nameEnded(typing)) });
    this.typedUpTo = undefined;
  }

  /** Records a change as a key. Anything but typing at one cursor, such as Undo, cannot be replayed and ends the burst. */
  changed({ document: { version }, contentChanges, reason }: TextDocumentChangeEvent): void {
    if (reason !== undefined || contentChanges.length > 1) return this.end();
    for (const { text, range, rangeOffset, rangeLength } of contentChanges) {
      // A dead key or an input method replaces what it has just typed.
      const replacesLast =
        text !== '' &&
        rangeLength > 0 &&
        rangeOffset + rangeLength === this.typedUpTo &&
        !this.selected.some((cell) => cell.isEqual(range));
      const inserted = (typing: Typing): Typing =>
        (isKey(text) ? afterKey : typed)(
          replacesLast ? { ...typing, start: Math.max(0, typing.end - rangeLength) } : typing,
          text,
        );
      const broken = (typing: Typing): Typing => afterEnter(nameEnded(typing));
      this.keys.push({
        version,
        effect: text === '' ? afterBackspace : /^\r?\n *$/.test(text) ? broken : inserted,
      });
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
      // An edit that replaces an IPA name may still be under way. It must not be replayed, since the copy has it already.
      const own = await edited;
      if (own !== undefined) this.keys = this.keys.filter(({ version }) => version !== own);
      let wanted = first;
      do {
        wanted = this.keys.splice(0).reduce((typing, { effect }) => effect(typing), wanted);
        this.former = wanted.former ?? [];
        const { version } = editor.document;
        const edit = difference(splitLines(editor.document.getText()), wanted.lines);
        const range = edit && new Range(edit.span.line, 0, edit.to.line, edit.to.end);
        // The editor refuses an edit if a key has come in between, and that key starts another round.
        if (edit && !(await editor.edit((builder) => builder.replace(range!, edit.text)))) continue;
        if (edit) this.keys = this.keys.filter((key) => key.version !== version + 1);
        if (this.isOver) return;
        editor.selection = new Selection(wanted.line, wanted.start, wanted.line, wanted.end);
        this.selected.push(editor.selection);
        editor.revealRange(editor.selection);
        // After this round trip, any key that was typed before the cursor moved has arrived.
        await commands.executeCommand('hideSuggestWidget');
      } while (this.keys.length > 0 && !this.isOver);
    } finally {
      this.end();
    }
  }
}

/** The text of the cursor's line and its column, if there is just one cursor and the file has pipe tables. */
function cursorIn(editor: TextEditor | undefined): { text: string; at: number } | undefined {
  const isOurs =
    editor !== undefined &&
    ['ot-tableau', 'ot-paradigm'].includes(editor.document.languageId) &&
    editor.selections.length === 1 &&
    editor.selection.isSingleLine;
  return isOurs
    ? { text: editor.document.lineAt(editor.selection.end).text, at: editor.selection.end.character }
    : undefined;
}

/** Tab, Shift+Tab and Enter in a table. */
export function registerCells(ipa: IpaInput): Disposable[] {
  let burst: Burst | undefined;
  const former = new WeakMap<TextDocument, FormerHeaders>();
  /** @param usual what the key does outside a table. */
  const key = (effect: Effect, usual: string, argument?: unknown) => (): unknown => {
    const editor = window.activeTextEditor;
    if (burst && burst.editor === editor) return burst.press(effect);
    burst?.end();
    const cursor = cursorIn(editor);
    // An Enter that was handed back to the editor could be overtaken by the next letter.
    const isOurs =
      cursor && (effect === afterEnter || isRow(cursor.text) || opensRow(cursor.text, cursor.at));
    if (!editor || !isOurs) return commands.executeCommand(usual, argument);
    burst = new Burst(editor, effect, ipa.suspend(editor), former.get(editor.document) ?? [], () => {
      former.set(editor.document, burst!.former);
      burst = undefined;
      ipa.resume();
      track();
    });
    return burst.done;
  };
  const track = (): void => {
    const editor = window.activeTextEditor;
    const isInRow = isRow(cursorIn(editor)?.text);
    void commands.executeCommand('setContext', 'otlab.inRow', isInRow);
    // During a burst, letters may stand in the wrong cell.
    if (!editor || !isInRow || burst) return;
    const { document, selection } = editor;
    const lines = {
      at: (line: number) => (line < document.lineCount ? document.lineAt(line).text : undefined),
    };
    const tables = tableLines({ kind: kindOf(document), lines });
    former.set(document, rememberHeader(former.get(document) ?? [], tables, selection.end.line));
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
    commands.registerCommand(
      'otlab.nextCell',
      key((typing) => afterTab(typing, 1), 'tab'),
    ),
    commands.registerCommand(
      'otlab.previousCell',
      key((typing) => afterTab(typing, -1), 'outdent'),
    ),
    commands.registerCommand('otlab.nextRow', key(afterEnter, 'type', { text: '\n' })),
  ];
}
