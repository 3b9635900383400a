import { Uri, workspace, type ExtensionContext } from 'vscode';
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
  type MessageTransports,
} from 'vscode-languageclient/browser';
import { start } from './extension';

export { deactivate } from './extension';

export async function activate(context: ExtensionContext): Promise<void> {
  // A worker cannot be started from the extension's own URL in every host, but it can from a blob.
  const blobOf = async (name: string): Promise<string> => {
    const bytes = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'dist/web', name));
    return URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'text/javascript' }));
  };
  const [server, worker] = await Promise.all([blobOf('server.js'), blobOf('worker.js')]);
  let running: Worker | undefined;
  const launch = (): Promise<MessageTransports> => {
    running?.terminate();
    running = new Worker(server);
    running.postMessage(worker);
    return Promise.resolve({
      reader: new BrowserMessageReader(running),
      writer: new BrowserMessageWriter(running),
    });
  };
  await start(context, (options) => new LanguageClient('otlab', 'OT Lab', launch, options));
}
