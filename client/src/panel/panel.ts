import { createBirpc } from 'birpc';
import {
  Range,
  Selection,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type WebviewPanel,
} from 'vscode';
import type { Action, ExtensionApi, Options, PageApi, RunRequest } from '../../../server/src/protocol';
import { finish, type Server } from '../server';
import { Session } from './session';
import { shell } from './shell';

const VIEW_TYPE = 'otlab.panel';

/** The options that say how the file is read, which hold for every analysis of it. */
function readingOptions({ pairs, apriori, faithfulness, sheet }: Options): Options {
  return { pairs, apriori, faithfulness, sheet };
}

/** The one panel. It shows one session at a time, and comes back after a reload with what it showed. */
export class Panel implements Disposable {
  private view?: { readonly panel: WebviewPanel; readonly page: PageApi };
  private session?: Session;
  private readonly serializer: Disposable;

  constructor(
    private readonly context: ExtensionContext,
    private readonly server: Server,
  ) {
    this.serializer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel, state: { request?: RunRequest } | undefined) => {
        if (this.view || !state?.request) panel.dispose();
        else {
          this.adopt(panel);
          void this.begin(state.request);
        }
        return Promise.resolve();
      },
    });
  }

  get uri(): string | undefined {
    return this.session?.request.uri;
  }

  get isActive(): boolean {
    return this.view?.panel.active ?? false;
  }

  open(request: RunRequest): Promise<void> {
    if (this.view) this.view.panel.reveal(undefined, true);
    else
      this.adopt(
        window.createWebviewPanel(VIEW_TYPE, 'OT Lab', {
          viewColumn: ViewColumn.Beside,
          preserveFocus: true,
        }),
      );
    return this.begin(request);
  }

  dispose(): void {
    this.serializer.dispose();
    this.session?.dispose();
  }

  private begin(request: RunRequest): Promise<void> {
    this.session?.dispose();
    this.session = new Session(request, this.server);
    this.session.onChange((what) => this.send(what));
    this.send('report');
    return this.session.run();
  }

  private send(what: 'status' | 'report'): void {
    const { view, session } = this;
    if (!view || !session) return;
    if (what === 'report') {
      view.page.show(session.request, session.result?.report ?? null);
      if (session.result) view.panel.title = `${session.result.report.title} · ${session.result.report.file}`;
    }
    view.page.status(session.status);
  }

  private adopt(panel: WebviewPanel): void {
    const { extensionUri } = this.context;
    panel.iconPath = Uri.joinPath(extensionUri, 'media/icons/tableau.svg');
    panel.webview.options = {
      enableScripts: true,
      localResourceRoots: ['dist', 'media'].map((folder) => Uri.joinPath(extensionUri, folder)),
    };
    panel.webview.html = shell(panel.webview, extensionUri);
    const api: ExtensionApi = {
      ready: () => this.send('report'),
      act: (action) => void this.act(action),
      setOption: (key, value) => this.setOption(key, value),
      rerun: () => void this.session?.run(),
      cancel: () => this.session?.cancel(),
      reveal: (line) => void this.reveal(line),
      save: (name, text) => void this.save(name, text),
    };
    const page = createBirpc<PageApi, ExtensionApi>(api, {
      post: (message) => void panel.webview.postMessage(message),
      on: (listener) => panel.webview.onDidReceiveMessage(listener),
      eventNames: ['show', 'status'],
    });
    this.view = {
      panel,
      page: {
        show: (request, report) => void page.show(request, report),
        status: (status) => void page.status(status),
      },
    };
    panel.onDidDispose(() => {
      this.session?.dispose();
      this.view = this.session = undefined;
    });
  }

  private setOption(key: string, value: string): void {
    const { session } = this;
    if (!session) return;
    session.request = {
      ...session.request,
      options: { ...session.request.options, [key]: value === '' ? undefined : value },
    };
    void session.run();
  }

  private async act(action: Action): Promise<void> {
    const { session } = this;
    if (!session?.result || action.kind === 'copy') return;
    const { uri } = session.request;
    if (action.kind === 'run') {
      const request = {
        uri,
        analysis: action.analysis,
        options: { ...readingOptions(session.request.options), ...action.options },
      };
      if (action.analysis !== session.request.analysis) return this.begin(request);
      session.request = request;
      return session.run();
    }
    if (session.status.state !== 'current')
      return void window.showWarningMessage('This result is out of date, so nothing was written.');
    if (action.kind === 'setting' && session.result.version === null) {
      await window.showTextDocument(Uri.parse(uri), { viewColumn: ViewColumn.One });
      return void window.showInformationMessage(
        'The file is open again. Click once more when the result is back.',
      );
    }
    await finish(
      await this.server.request('otlab/apply', { uri, version: session.result.version, change: action }),
    );
  }

  private async reveal(line: number): Promise<void> {
    const { uri } = this;
    if (!uri) return;
    const viewColumn =
      window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri)?.viewColumn ??
      ViewColumn.One;
    const editor = await window.showTextDocument(Uri.parse(uri), { viewColumn });
    editor.selection = new Selection(line, 0, line, 0);
    editor.revealRange(new Range(line, 0, line, 0), TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private async save(name: string, text: string): Promise<void> {
    const beside = this.uri?.startsWith('untitled:') ? undefined : this.uri;
    const ending = name.split('.').at(-1)!;
    const target = await window.showSaveDialog({
      defaultUri: beside ? Uri.joinPath(Uri.parse(beside), '..', name) : undefined,
      filters: { [ending.toUpperCase()]: [ending] },
    });
    if (!target) return;
    if (this.session?.reads(target))
      return void window.showErrorMessage(
        `${name} was not saved: it would replace a file that it comes from.`,
      );
    // The old file stays whole until the new one is.
    const draft = target.with({ path: `${target.path}.${crypto.randomUUID()}.tmp` });
    try {
      await workspace.fs.writeFile(draft, new TextEncoder().encode(text));
      await workspace.fs.rename(draft, target, { overwrite: true });
    } catch (error) {
      await workspace.fs.delete(draft).then(undefined, () => undefined);
      void window.showErrorMessage(`${name} could not be saved: ${(error as Error).message}`);
    }
  }
}
