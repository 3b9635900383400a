import {
  CancellationError,
  EventEmitter,
  Uri,
  window,
  workspace,
  type CancellationToken,
  type Disposable,
} from 'vscode';
import { LSPErrorCodes, ResponseError, State, type BaseLanguageClient } from 'vscode-languageclient';
import type { Applied, EditRequest, Notifications, Requests } from '../../server/src/protocol';
import { columnOf } from './columns';

/** The language server's custom requests, with their types. */
export class Server implements Disposable {
  private readonly started = new EventEmitter<void>();
  private readonly progressed = new EventEmitter<Notifications['otlab/progress']>();
  /** Fires at the first start and at each restart. */
  readonly onStart = this.started.event;
  readonly onProgress = this.progressed.event;

  constructor(private readonly client: BaseLanguageClient) {
    client.onNotification('otlab/progress', (progress: Notifications['otlab/progress']) =>
      this.progressed.fire(progress),
    );
    client.onDidChangeState(({ newState }) => newState === State.Running && this.started.fire());
  }

  request<M extends keyof Requests>(
    method: M,
    params: Requests[M]['params'],
    token?: CancellationToken,
  ): Promise<Requests[M]['result']> {
    return token ? this.client.sendRequest(method, params, token) : this.client.sendRequest(method, params);
  }

  edit(request: EditRequest): Promise<Applied> {
    return this.client.sendRequest('workspace/executeCommand', {
      command: 'otlab.server.edit',
      arguments: [request],
    });
  }

  async restart(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
    await this.client.start();
  }

  dispose(): void {
    this.started.dispose();
    this.progressed.dispose();
  }
}

/** For `catch`: throws any error again, unless the user has cancelled the request. */
export function unlessCancelled(error: unknown): undefined {
  const isCancelled =
    error instanceof CancellationError ||
    (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled);
  if (!isCancelled) throw error;
}

/** Tells of a refusal, or saves the new files and shows the first. */
export async function showOutcome({ refusal, created = [] }: Applied, show = true): Promise<void> {
  if (refusal) void window.showErrorMessage(refusal);
  const documents = await Promise.all(created.map((uri) => workspace.openTextDocument(Uri.parse(uri))));
  await Promise.all(documents.map((document) => document.save()));
  if (show && documents.length > 0)
    await window.showTextDocument(documents[0], { viewColumn: columnOf(), preview: false });
}
