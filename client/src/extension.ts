import { toBase64 } from '@exodus/bytes/base64.js';
import { FileType, Uri, workspace, type ExtensionContext } from 'vscode';
import type { BaseLanguageClient, LanguageClientOptions } from 'vscode-languageclient';
import type { InitializationOptions, Requests } from '../../server/src/protocol';
import { registerCells } from './cells';
import { registerCommands } from './commands';
import { keepingFixesMenu } from './fixes-menu';
import { IpaInput } from './ipa-input';
import { manifestOf } from './manifest';
import { followTypedKind } from './new-file';
import { asNotices } from './notices';
import { Panel } from './panel/panel';
import { registerPaste } from './paste';
import { Server } from './server';

let client: BaseLanguageClient | undefined;

export async function start(
  context: ExtensionContext,
  createClient: (options: LanguageClientOptions) => BaseLanguageClient,
  home?: Uri,
): Promise<void> {
  client = createClient({
    documentSelector: manifestOf(context).languages.map(({ id }) => ({ language: id })),
    initializationOptions: { panel: true } satisfies InitializationOptions,
    middleware: { handleWorkDoneProgress: asNotices(() => client!), provideCodeActions: keepingFixesMenu() },
  });
  client.onRequest('otlab/readFile', readFile);
  client.onRequest('otlab/readFolder', readFolder);
  const server = new Server(client);
  const panels = {
    results: new Panel(context, server, 'otlab.panel'),
    preview: new Panel(context, server, 'otlab.preview'),
  };
  const ipa = new IpaInput();
  context.subscriptions.push(
    server,
    ...Object.values(panels),
    ...registerCommands(context, server, panels, home),
    ipa,
    ...registerCells(ipa),
    registerPaste(server),
    followTypedKind(),
  );
  await client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}

async function readFile({ uri }: { uri: string }): Promise<Requests['otlab/readFile']['result']> {
  try {
    return toBase64(await workspace.fs.readFile(Uri.parse(uri)));
  } catch {
    return null;
  }
}

async function readFolder({ uri }: { uri: string }): Promise<Requests['otlab/readFolder']['result']> {
  const entries = await workspace.fs.readDirectory(Uri.parse(uri)).then(undefined, () => []);
  return entries.map(([name, type]) => (type === FileType.Directory ? `${name}/` : name));
}
