import { CodeActionTriggerKind, commands, window, type Range, type TextDocument } from 'vscode';
import type { Middleware } from 'vscode-languageclient';

/** The user's request for the menu of fixes. */
interface Asked {
  readonly document: TextDocument;
  readonly version: number;
  readonly range: Range;
  /** Whether VS Code has since asked for the light bulb at the same place. */
  isOvertaken: boolean;
}

/**
 * Keeps Ctrl+. from ending in “No code actions available”. When new findings come, VS Code asks for the light bulb, and half a
 * second later cancels the user's request if it is still waiting. In a long file that is the rule, so the menu is asked for again.
 */
export function keepingFixesMenu(): Middleware['provideCodeActions'] {
  let waiting: Asked | undefined;
  return async (document, range, context, token, next) => {
    if (context.only) return next(document, range, context, token);
    if (context.triggerKind !== CodeActionTriggerKind.Invoke) {
      if (waiting) waiting.isOvertaken = waiting.document === document && waiting.range.isEqual(range);
      return next(document, range, context, token);
    }
    const asked = (waiting = { document, version: document.version, range, isOvertaken: false });
    const listener = token.onCancellationRequested(() => {
      const isStill = window.activeTextEditor?.document === document && document.version === asked.version;
      if (asked === waiting && asked.isOvertaken && isStill)
        void commands.executeCommand('editor.action.quickFix');
    });
    try {
      return await next(document, range, context, token);
    } finally {
      listener.dispose();
    }
  };
}
