import {
  Range,
  window,
  workspace,
  type Disposable,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextDocumentContentChangeEvent,
  type TextEditor,
} from 'vscode';
import { nameCompleted, type NameReplacement } from '../../server/src/formats/notation/ipa-names';

const LANGUAGES = ['ot-tableau', 'ot-data', 'ot-paradigm'];

/** An IPA name that has been typed in full, and is not replaced yet. */
export interface Pending extends NameReplacement {
  readonly line: number;
}

export interface Handover {
  /** The names still to be replaced, in the order of typing. */
  readonly pending: readonly Pending[];
  /** The version of the text after the edit that is under way; undefined if the editor refuses that edit. */
  readonly edited: Promise<number | undefined>;
}

/** Replaces names such as \eng as they are typed. Further keys may land before an edit does, so each name is tracked until then. */
export class IpaInput implements Disposable {
  private editor?: TextEditor;
  private pending: Pending[] = [];
  private edited: Handover['edited'] = Promise.resolve(undefined);
  private working?: Promise<void>;
  private isSuspended = false;
  private readonly listeners = [
    workspace.onDidChangeTextDocument((event) => this.changed(event)),
    workspace.onWillSaveTextDocument((event) => this.working && event.waitUntil(this.working)),
  ];

  /** Leaves the names to the caller until `resume`. */
  suspend(editor: TextEditor): Handover {
    this.isSuspended = true;
    const pending = this.pending.splice(0);
    return editor === this.editor
      ? { pending, edited: this.edited }
      : { pending: [], edited: Promise.resolve(undefined) };
  }

  resume(): void {
    this.isSuspended = false;
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private changed({ document, contentChanges, reason }: TextDocumentChangeEvent): void {
    if (document === this.editor?.document)
      for (const change of contentChanges)
        this.pending = this.pending.flatMap((name) => moved(name, change) ?? []);
    const editor = window.activeTextEditor;
    if (this.isSuspended || document !== editor?.document || !LANGUAGES.includes(document.languageId)) return;
    const name =
      reason === undefined && contentChanges.length === 1 && completedBy(contentChanges[0], document);
    if (!name) return;
    if (editor !== this.editor) [this.editor, this.pending] = [editor, []];
    this.pending.push(name);
    this.working ??= this.replaceAll().finally(() => (this.working = undefined));
  }

  /** Replaces each name in an edit of its own, so that Undo brings back just one. `changed` then takes it off the list. */
  private async replaceAll(): Promise<void> {
    while (this.pending.length > 0) {
      const editor = this.editor!;
      const { version } = editor.document;
      const { line, start, end, text } = this.pending[0];
      this.edited = Promise.resolve(
        editor.edit((builder) => builder.replace(new Range(line, start, line, end), text)),
      ).then(
        (isTaken) => (isTaken ? version + 1 : undefined),
        () => undefined,
      );
      await this.edited;
      // An edit that a keystroke overtook is tried again. If the text did not change, the editor will never take it, so give
      // up.
      if (editor.document.version === version) this.pending = [];
    }
  }
}

/** Whether a change is what one key types, and not a paste. */
export const isKey = (text: string): boolean => /^(?:.|\r?\n\s*| +)$/u.test(text);

function completedBy(
  { range: { start }, text }: TextDocumentContentChangeEvent,
  document: TextDocument,
): Pending | undefined {
  const name = isKey(text)
    ? nameCompleted(document.lineAt(start.line).text.slice(0, start.character), text)
    : undefined;
  return name && { ...name, line: start.line };
}

/** Where a name is after a change. Undefined if the change touched it, or split or joined its line before it. */
function moved(name: Pending, { range, text }: TextDocumentContentChangeEvent): Pending | undefined {
  const { line, start, end } = name;
  if (range.start.line > line || (range.start.line === line && range.start.character >= end)) return name;
  const breaks = text.split('\n').length - 1;
  if (range.end.line < line) return { ...name, line: line + breaks - (range.end.line - range.start.line) };
  if (breaks > 0 || !range.isSingleLine || range.end.character > start) return undefined;
  const shift = text.length - (range.end.character - range.start.character);
  return { ...name, start: start + shift, end: end + shift };
}
