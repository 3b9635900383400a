import {
  CancellationTokenSource,
  EventEmitter,
  ProgressLocation,
  RelativePattern,
  Uri,
  window,
  workspace,
  type Disposable,
} from 'vscode';
import type { PanelStatus, Report, RunRequest } from '../../../server/src/protocol';
import type { Server } from '../server';

/** The pause in typing after which a result is made anew. */
const RERUN_DELAY_MS = 400;
/** A run that the user asked for gets a notification once it has taken this long. */
const NOTIFY_DELAY_MS = 600;

/** One analysis of one file, kept up to date as that file and those it names change. */
export class Session implements Disposable {
  status: PanelStatus = { state: 'running' };
  result?: { readonly report: Report; readonly version: number | null };
  private readonly changed = new EventEmitter<'status' | 'report'>();
  readonly onChange = this.changed.event;

  private running?: CancellationTokenSource;
  private timer?: ReturnType<typeof setTimeout>;
  private uris: readonly string[] = [];
  private watchers: Disposable[] = [];
  private readonly subscriptions: Disposable[];

  constructor(
    public request: RunRequest,
    private readonly server: Server,
  ) {
    this.watch([request.uri]);
    this.subscriptions = [
      this.changed,
      server.onStart(() => this.status.state !== 'cancelled' && this.outdate()),
      workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && this.touched(document.uri),
      ),
      // A buffer has other versions than the file on disk, and closing one may discard its edits.
      workspace.onDidOpenTextDocument(({ uri }) => uri.toString() === this.request.uri && this.touched(uri)),
      workspace.onDidCloseTextDocument(({ uri }) => this.touched(uri)),
    ];
  }

  async run(notify = true): Promise<void> {
    this.stop();
    const running = (this.running = new CancellationTokenSource());
    const token = crypto.randomUUID();
    this.set({ state: 'running' });
    const listener = this.server.onProgress((progress) => {
      if (progress.token === token && this.running === running)
        this.set({ state: 'running', fraction: progress.fraction });
    });
    const answer = this.server
      .request('otlab/run', { ...this.request, token }, running.token)
      .catch(() => ({ uris: this.uris, refusal: 'The language server stopped before the run was done.' }));
    const notice = notify ? setTimeout(() => this.notify(answer), NOTIFY_DELAY_MS) : undefined;
    const result = await answer;
    clearTimeout(notice);
    listener.dispose();
    if (this.running !== running) return;
    this.running = undefined;
    this.watch(result.uris);
    if ('refusal' in result) return this.set({ state: 'failed', message: result.refusal });
    this.result = result;
    this.changed.fire('report');
    this.set({ state: 'current' });
  }

  /** Whether the result comes from this file. */
  reads(uri: Uri): boolean {
    return this.uris.includes(uri.toString());
  }

  cancel(): void {
    this.stop();
    this.set({ state: 'cancelled' });
  }

  dispose(): void {
    this.stop();
    for (const each of [...this.subscriptions, ...this.watchers]) each.dispose();
  }

  private notify(answer: Promise<unknown>): void {
    void window.withProgress(
      { location: ProgressLocation.Notification, title: 'OT Lab is working…', cancellable: true },
      async (bar, token) => {
        token.onCancellationRequested(() => this.cancel());
        let shown = 0;
        const listener = this.onChange(() => {
          const fraction = this.status.state === 'running' ? (this.status.fraction ?? 0) : 0;
          if (fraction > shown) bar.report({ increment: 100 * (fraction - shown) });
          shown = Math.max(shown, fraction);
        });
        await answer;
        listener.dispose();
      },
    );
  }

  private watch(uris: readonly string[]): void {
    this.uris = uris.map((uri) => Uri.parse(uri).toString());
    for (const watcher of this.watchers) watcher.dispose();
    const folders = new Set(
      this.uris
        .filter((uri) => !uri.startsWith('untitled:'))
        .map((uri) => Uri.joinPath(Uri.parse(uri), '..').toString()),
    );
    this.watchers = [...folders].map((folder) => {
      const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.parse(folder), '*'));
      const onDisk = (uri: Uri): unknown =>
        workspace.textDocuments.some((open) => open.uri.toString() === uri.toString()) || this.touched(uri);
      for (const listen of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) listen(onDisk);
      return watcher;
    });
  }

  private touched(uri: Uri): void {
    if (this.reads(uri) && this.status.state !== 'cancelled') this.outdate();
  }

  private outdate(): void {
    this.stop();
    this.set({ state: 'stale' });
    this.timer = setTimeout(() => void this.run(false), RERUN_DELAY_MS);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.running?.cancel();
    this.running = undefined;
  }

  private set(status: PanelStatus): void {
    this.status = status;
    this.changed.fire('status');
  }
}
