/** Notifications of long work. The status bar, where a server's progress goes by default, has no Cancel button. */
import { ProgressLocation, window, type Progress as Bar } from 'vscode';
import {
  WorkDoneProgressCancelNotification,
  type BaseLanguageClient,
  type Middleware,
  type ProgressToken,
} from 'vscode-languageclient';
import { CHECKING, type Progress } from '../../server/src/protocol';

export class Notice {
  private bar?: Bar<{ message?: string; increment?: number }>;
  private shown = 0;
  readonly close: () => void;

  constructor(title: string, cancel: () => void) {
    let close!: () => void;
    const closed = new Promise<void>((resolve) => (close = resolve));
    this.close = close;
    void window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      (bar, token) => {
        this.bar = bar;
        token.onCancellationRequested(cancel);
        return closed;
      },
    );
  }

  /** A bar cannot go back, so with no increment it shows motion until a phase gets further than those before it. */
  show({ phase = '', fraction = 0 }: Progress): void {
    const increment = fraction > this.shown ? 100 * (fraction - this.shown) : undefined;
    this.bar?.report({ message: phase, increment });
    this.shown = Math.max(this.shown, fraction);
  }
}

/** Shows the server's work in notifications. A check, which the user did not ask for, stays in the status bar. */
export function asNotices(client: () => BaseLanguageClient): Middleware['handleWorkDoneProgress'] {
  const notices = new Map<ProgressToken, Notice>();
  return (token, step, next) => {
    if (step.kind === 'begin' && !step.title.startsWith(CHECKING)) {
      const cancel = (): void =>
        void client().sendNotification(WorkDoneProgressCancelNotification.type, { token });
      notices.set(token, new Notice(step.title, cancel));
    }
    const notice = notices.get(token);
    if (notice && step.kind !== 'end')
      return notice.show({ phase: step.message, fraction: (step.percentage ?? 0) / 100 });
    notice?.close();
    notices.delete(token);
    next(token, step);
  };
}
