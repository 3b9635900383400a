import {
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
} from 'vscode-languageserver';
import type { InitializationOptions } from '../protocol';
import { SERVER_COMMANDS, serveActions } from './actions';
import { Changes } from './changes';
import { Diagnostics } from './diagnostics';
import { serveLanguage } from './language';
import { Runs } from './runs';
import { Workspace, type Platform } from './workspace';

export function serve(connection: Connection, platform: Platform): void {
  const workspace = new Workspace(connection, platform);
  const diagnostics = new Diagnostics(connection, workspace);
  const changes = new Changes(connection, workspace);
  const runs = new Runs(connection, workspace, changes);
  serveLanguage(connection, workspace, diagnostics);
  serveActions(connection, workspace, diagnostics, runs, changes);

  let client: ClientCapabilities['workspace'];
  connection.onInitialize(({ capabilities, initializationOptions }) => {
    client = capabilities.workspace;
    workspace.hasPanel = (initializationOptions as InitializationOptions | null)?.panel ?? false;
    return {
      serverInfo: { name: 'OT Lab' },
      capabilities: {
        textDocumentSync: TextDocumentSyncKind.Incremental,
        hoverProvider: true,
        completionProvider: {},
        definitionProvider: true,
        referencesProvider: true,
        documentHighlightProvider: true,
        documentSymbolProvider: true,
        documentLinkProvider: {},
        documentFormattingProvider: true,
        renameProvider: { prepareProvider: true },
        inlayHintProvider: true,
        codeActionProvider: true,
        codeLensProvider: {},
        executeCommandProvider: { commands: SERVER_COMMANDS },
      },
    };
  });
  connection.onInitialized(() => {
    if (client?.inlayHint?.refreshSupport)
      diagnostics.onAnnotations = () => void connection.languages.inlayHint.refresh();
    if (client?.didChangeWatchedFiles?.dynamicRegistration) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, {
        watchers: [{ globPattern: '**/*.{hierarchy,fsot}' }],
      });
    }
  });
  connection.onShutdown(async () => void (await Promise.all([diagnostics.workers.close(), runs.close()])));
  connection.listen();
}
