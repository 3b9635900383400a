import {
  commands,
  Position,
  Selection,
  Uri,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
} from 'vscode';
import type { Options } from '../../server/src/protocol';
import { openExample } from './examples';
import { manifestOf } from './manifest';
import type { Panel } from './panel/panel';
import { importFile, treatAsTableau } from './peers';
import { finish, type Server } from './server';

type Handler = (...args: never[]) => unknown;

export function registerCommands(context: ExtensionContext, server: Server, panel: Panel): Disposable[] {
  const { languages, commands: declared } = manifestOf(context);

  /** The file that a command is for: the one it names, the one in the editor, or the one in the panel. */
  const withFile =
    (work: (uri: string, options: Options) => unknown) =>
    async (target?: string | Uri, options?: Options): Promise<unknown> => {
      const editors = [window.activeTextEditor, ...(panel.isActive ? [] : window.visibleTextEditors)];
      const ours = editors.find((editor) => languages.some(({ id }) => id === editor?.document.languageId));
      const uri = target?.toString() ?? ours?.document.uri.toString() ?? panel.uri;
      if (uri) return work(uri, typeof target === 'string' ? (options ?? {}) : {});
      const chosen = await window.showInformationMessage(
        'Open a .tableau or .otdata file first.',
        'Open an Example',
      );
      return chosen && openExample(context);
    };

  const chooseLearner = async (uri: string): Promise<void> => {
    const choices = await server
      .request('otlab/learners', { uri })
      .catch((error: Error) => void window.showErrorMessage(error.message));
    const choice =
      choices && (await window.showQuickPick(choices, { title: 'Run a Learner', matchOnDescription: true }));
    if (choice) await panel.open({ uri, analysis: 'learn', options: choice.options });
  };

  const editTable = async (uri: string, edit: string, name?: string): Promise<void> => {
    const editor = await window.showTextDocument(
      await workspace.openTextDocument(Uri.parse(uri)),
      window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri)?.viewColumn,
    );

    const { line, character } = editor.selection.active;
    const applied = await server.edit({ uri, edit, name, position: { line, character } });
    const answer = applied.ask && (await window.showInputBox(applied.ask));
    if (answer !== undefined) return editTable(uri, edit, answer);
    const cursor = applied.cursor && new Position(applied.cursor.line, applied.cursor.character);
    if (cursor) editor.selection = new Selection(cursor, cursor);
    await finish(applied);
  };

  const handlers = new Map<string, Handler>([
    ['otlab.chooseLearner', withFile(chooseLearner)],
    ['otlab.openExample', (name?: string) => openExample(context, name)],
    ['otlab.treatAsTableau', treatAsTableau],
    ['otlab.import', (uri?: Uri) => importFile(server, uri)],
    ['otlab.restart', () => server.restart()],
  ]);
  for (const { command } of declared) {
    const [, family, id] = command.split('.');
    if (family === 'run')
      handlers.set(
        command,
        withFile((uri, options) => panel.open({ uri, analysis: id, options })),
      );
    if (family === 'edit')
      handlers.set(
        command,
        withFile((uri) => editTable(uri, id)),
      );
  }
  return [...handlers].map(([id, handler]) => commands.registerCommand(id, handler));
}
