import { CancellationTokenSource, EventEmitter, type Disposable } from 'vscode';
import {
  PROGRESS_DELAY_MS,
  type Control,
  type OptionForm,
  type Options,
  type PanelStatus,
  type Report,
  type RunRequest,
  type RunResult,
} from '../../../server/src/protocol';
import { Notice } from '../notices';
import type { Server } from '../server';
import { afterMoves } from './moves';
import { SourceWatcher } from './sources';

/** The pause in typing after which a result is made anew. */
const RERUN_DELAY_MS = 400;
/** A live result waits this long for a run that an edit has outdated, since stopping one costs its worker. */
const LIVE_PATIENCE_MS = 1000;

/** A request with some options changed. The empty string removes an option. */
export function withOptions(request: RunRequest, changed: Options): RunRequest {
  const options = Object.entries({ ...request.options, ...changed }).filter(([, value]) => value !== '');
  return { ...request, options: Object.fromEntries(options) };
}

/**
 * One analysis of one file, kept up to date as that file and those it names change. Its request is the only record of the
 * options: the controls show it, and each answer removes the options that have no effect.
 */
export class Session implements Disposable {
  status: PanelStatus = { state: 'running' };
  controls: readonly Control[] = [];
  result?: { readonly report: Report; readonly version: number | null };
  readonly sources: SourceWatcher;
  private readonly changed = new EventEmitter<'state' | 'report'>();
  readonly onChange = this.changed.event;

  private running?: CancellationTokenSource;
  private isOverdue = false;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: Disposable[];

  constructor(
    public request: RunRequest,
    private readonly server: Server,
    /** Whether it runs again at every keystroke, and not just in the pauses. */
    private readonly isLive = false,
  ) {
    const touched = (): unknown => this.status.state !== 'cancelled' && this.outdate();
    this.sources = new SourceWatcher(request.uri, touched, (moves) => {
      this.request = afterMoves(this.request, this.controls, moves);
      if (this.status.state === 'cancelled') this.cancel();
      touched();
    });
    this.subscriptions = [this.changed, this.sources, server.onStart(touched)];
  }

  async run(notify = true): Promise<void> {
    this.stop();
    const running = (this.running = new CancellationTokenSource());
    const token = crypto.randomUUID();
    this.set({ state: 'running' });
    let notice: Notice | undefined;
    const listener = this.server.onProgress(({ token: of, ...progress }) => {
      if (of !== token || this.running !== running) return;
      this.set({ state: 'running', ...progress });
      notice?.show(progress);
    });
    const answer = this.server
      .request('otlab/run', { ...this.request, token }, running.token)
      .catch(() => undefined);
    const timer = notify
      ? setTimeout(() => (notice = new Notice('OT Lab is working', () => this.cancel())), PROGRESS_DELAY_MS)
      : undefined;
    const result = await answer;
    clearTimeout(timer);
    notice?.close();
    listener.dispose();
    if (this.running !== running) return;
    this.running = undefined;
    this.take(result);
    if (this.isOverdue) await this.run(false);
  }

  private take(result: RunResult | undefined): void {
    if (!result)
      return this.set({ state: 'failed', message: 'The language server stopped before the run was done.' });
    this.sources.watch(result.uris, result.folders);
    if ('refusal' in result) {
      // While the file has a fault, the boxes that were there stay, so that the page holds still.
      const isShown = (control: Control): boolean => this.controls.some(({ key }) => key === control.key);
      if (result.form && !(result.isUnfilled && result.form.controls.every(isShown))) this.adopt(result.form);
      if (this.result?.report.asks) this.result = undefined;
      return this.set({ state: 'failed', message: result.refusal }, this.result ? 'state' : 'report');
    }
    this.adopt(result.report);
    this.result = result;
    this.set({ state: 'current' }, 'report');
  }

  /** Sets an option, or with the empty string leaves it out, and runs again. */
  setOption(key: string, value: string): Promise<void> {
    const { clears = [] } = (value && this.controls.find((control) => control.key === key)) || {};
    const values: Record<string, string> = {
      ...Object.fromEntries(clears.map((other) => [other, ''])),
      [key]: value,
    };
    this.controls = this.controls.map((control) => ({
      ...control,
      value: values[control.key] ?? control.value,
    }));
    this.request = withOptions(this.request, values);
    return this.run();
  }

  cancel(): void {
    this.stop();
    this.set({ state: 'cancelled' });
    void this.fetchControls();
  }

  /** Fetches the controls, which usually come with a result. After a cancelled run, the user needs them to make it smaller. */
  private async fetchControls(): Promise<void> {
    const asking = (this.running = new CancellationTokenSource());
    const result = await this.server
      .request('otlab/run', { ...this.request, isCancelled: true, token: '' }, asking.token)
      .catch(() => undefined);
    if (this.running !== asking) return;
    this.running = undefined;
    if (!result || !('refusal' in result) || !result.form) return;
    this.sources.watch(result.uris, result.folders);
    this.adopt(result.form);
    this.set(this.status);
  }

  dispose(): void {
    this.stop();
    for (const each of this.subscriptions) each.dispose();
  }

  private adopt({ options, controls }: OptionForm): void {
    this.controls = controls;
    const bases = Object.fromEntries(controls.map(({ key, basis }) => [key, basis]));
    this.request = { ...this.request, options, bases };
  }

  private outdate(): void {
    if (this.isLive && this.running) {
      if (!this.isOverdue) this.timer = setTimeout(() => void this.run(false), LIVE_PATIENCE_MS);
      this.isOverdue = true;
      return;
    }
    this.stop();
    this.set({ state: 'stale' });
    this.timer = setTimeout(() => void this.run(false), this.isLive ? 0 : RERUN_DELAY_MS);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.isOverdue = false;
    this.running?.cancel();
    this.running = undefined;
  }

  private set(status: PanelStatus, what: 'state' | 'report' = 'state'): void {
    this.status = status;
    this.changed.fire(what);
  }
}
