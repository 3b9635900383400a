import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection, WorkDoneProgress } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { root } from './files';

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** What a client such as VS Code declares. */
export const CAPABLE = {
  window: { showMessage: {} },
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['create'] } },
  textDocument: {
    hover: { contentFormat: ['markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

/** The built server over standard input and output, as any editor would start it. */
export async function startServer(
  folder,
  { panel = false, choose = () => null, nodeFlags = [], capabilities = CAPABLE } = {},
) {
  const child = spawn(process.execPath, [...nodeFlags, join(root, 'dist/cli.js'), 'lsp', '--stdio']);
  const connection = createMessageConnection(child.stdout, child.stdin);
  const seen = {
    diagnostics: new Map(),
    edits: [],
    messages: [],
    progress: [],
    logs: [],
    registrations: [],
    bars: [],
  };
  connection.onNotification(
    'textDocument/publishDiagnostics',
    (params) => void seen.diagnostics.set(params.uri, params),
  );
  connection.onNotification('otlab/progress', ({ fraction }) => void seen.progress.push(fraction));
  connection.onRequest('window/workDoneProgress/create', ({ token }) => {
    const cancel = () => connection.sendNotification('window/workDoneProgress/cancel', { token });
    const bar = { cancel };
    connection.onProgress(WorkDoneProgress.type, token, (step) => void Object.assign(bar, step));
    seen.bars.push(bar);
  });
  connection.onNotification('window/logMessage', ({ message }) => void seen.logs.push(message));
  connection.onRequest('workspace/applyEdit', ({ edit }) => ({ applied: seen.edits.push(edit) > 0 }));
  connection.onNotification('window/showMessage', ({ message }) => void seen.messages.push(message));
  if (capabilities.window?.showMessage)
    connection.onRequest(
      'window/showMessageRequest',
      (params) => (seen.messages.push(params.message), choose(params.actions ?? []) ?? null),
    );
  connection.onRequest(
    'client/registerCapability',
    ({ registrations }) => void seen.registrations.push(...registrations),
  );
  connection.onRequest('client/unregisterCapability', () => undefined);
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: [{ uri: pathToFileURL(folder).href, name: 'test' }],
    capabilities,
    initializationOptions: { panel },
  });
  await connection.sendNotification('initialized', {});

  const open = (name, text, languageId = '') => {
    const uri = pathToFileURL(join(folder, name)).href;
    let version = 1;
    connection.sendNotification('textDocument/didOpen', { textDocument: { uri, languageId, version, text } });
    return {
      uri,
      change: (next, range) =>
        connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version: ++version },
          contentChanges: [{ text: next, range }],
        }),
      close: () => connection.sendNotification('textDocument/didClose', { textDocument: { uri } }),
      ask: (method, params) =>
        connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params }),
      /** Those of the current version; nothing before they come. */
      diagnostics: () =>
        seen.diagnostics.get(uri)?.version === version ? seen.diagnostics.get(uri).diagnostics : undefined,
    };
  };
  return { connection, open, seen };
}

/** A text after a server's edits. */
export const edited = (text, edits) => TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits);
