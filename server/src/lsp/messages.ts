import {
  MessageType,
  ShowMessageNotification,
  type CancellationToken,
  type Connection,
} from 'vscode-languageserver';
import { isChange, withoutColumns, type Action, type FileChange, type RunRequest } from '../protocol';
import { plainText } from '../service';
import { fromBase64 } from '@exodus/bytes/base64.js';
import type { FileChanges } from './changes';
import type { Runs } from './runs';
import { fileNameOf, type Workspace } from './workspace';
import { listed, onOneLine } from '../formats/text';

/** The last result shown for a file. It is dropped when the file changes. */
interface Shown {
  readonly version: number | null;
  readonly text: string;
  readonly actions: readonly Action[];
}

/**
 * Shows results in an editor without the panel. They come as messages with buttons if the client supports those. Otherwise a
 * message may be cut to one line, so the whole result is in the hover, and its buttons are code actions.
 */
export class Messages {
  private readonly shown = new Map<string, Shown>();

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
    private readonly runs: Runs,
    private readonly changes: FileChanges,
  ) {
    workspace.documents.onDidChangeContent(({ document }) => this.shown.delete(document.uri));
    workspace.documents.onDidClose(({ document }) => this.shown.delete(document.uri));
  }

  resultFor(uri: string): string | undefined {
    return this.shown.get(uri)?.text;
  }

  offersFor(uri: string): readonly Action[] {
    return this.shown.get(uri)?.actions ?? [];
  }

  async run(request: RunRequest, token: CancellationToken): Promise<void> {
    const result = await this.runs.runWithProgress('OT Lab', request, token);
    if ('refusal' in result) return this.refuse(result.refusal);
    const blocks = withoutColumns(result.report.blocks);
    const text = plainText({ ...result.report, blocks: blocks.filter(({ kind }) => kind !== 'actions') });
    const actions = blocks
      .flatMap((block) => (block.kind === 'actions' || block.kind === 'paper' ? block.actions : []))
      .filter(
        (action) =>
          action.kind === 'run' || isChange(action) || (action.kind === 'export' && !action.isBinary),
      );
    return this.show(request.uri, { version: result.version, text, actions }, token);
  }

  async chooseLearner(uri: string, token: CancellationToken): Promise<void> {
    const actions = (await this.runs.learners(uri, token)).map(({ label, analysis, options }): Action => ({
      kind: 'run',
      title: `Run ${label}`,
      analysis,
      options,
    }));
    const version = this.workspace.open(uri)?.version ?? null;
    return this.show(uri, { version, text: 'Choose a learner.', actions }, token);
  }

  /** Does what a button of the last result says. */
  async take(
    uri: string,
    title: string,
    token: CancellationToken,
    shown = this.shown.get(uri),
  ): Promise<void> {
    const action = shown?.actions.find((each) => each.title === title);
    if (!action) return this.refuse('The file has changed since. Run the analysis again.');
    if (action.kind === 'run')
      return this.run({ uri, analysis: action.analysis, options: action.options }, token);
    const change =
      action.kind === 'export' ? await this.written(uri, action, token) : isChange(action) && action;
    if (!change) return;
    const { refusal, created = [] } = await this.changes.apply(uri, shown!.version, change);
    if (refusal) return this.refuse(refusal);
    if (created.length > 0) return this.tell(`Made ${listed(created.map(fileNameOf))}. Save to keep it.`);
  }

  refuse(message: string): Promise<void> {
    return this.tell(message, MessageType.Error);
  }

  /** An export as a new file, since there is no dialog to ask where it goes. */
  private async written(
    uri: string,
    { name, options }: Action & { kind: 'export' },
    token: CancellationToken,
  ): Promise<FileChange | void> {
    const made = await this.runs.export({ uri, analysis: 'convert', options }, token);
    if ('refusal' in made) return this.refuse(made.refusal);
    return { kind: 'files', files: [{ name, text: new TextDecoder().decode(fromBase64(made.bytes)) }] };
  }

  private async show(uri: string, shown: Shown, token: CancellationToken): Promise<void> {
    const { text, actions, version } = shown;
    if (!this.workspace.client.window?.showMessage) {
      if (this.workspace.open(uri)?.version === version) this.shown.set(uri, shown);
      const more = actions.length > 0 ? ' · The code actions go on from here.' : '';
      return this.tell(onOneLine(text, ' · ') + more);
    }
    const chosen = await this.connection.window
      .showInformationMessage(text, ...actions.map(({ title }) => ({ title })))
      .catch(() => void this.tell(text));
    if (chosen) await this.take(uri, chosen.title, token, shown);
  }

  private tell(message: string, type: MessageType = MessageType.Info): Promise<void> {
    return this.connection.sendNotification(ShowMessageNotification.type, { type, message });
  }
}
