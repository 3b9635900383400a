import { Uri, workspace, type ExtensionContext } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/browser';
import { start } from './extension';

export { deactivate } from './extension';

export async function activate(context: ExtensionContext): Promise<void> {
  // A worker cannot be started from the extension's own URL in every host, but it can from a blob.
  const blobOf = async (name: string): Promise<string> => {
    const bytes = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'dist/web', name));
    return URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'text/javascript' }));
  };
  const [server, worker] = await Promise.all([blobOf('server.js'), blobOf('worker.js')]);
  await start(
    context,
    (options) =>
      new LanguageClient(
        'otlab',
        'OT Lab',
        () => Promise.resolve(new Worker(server, { name: worker })),
        options,
      ),
  );
}
