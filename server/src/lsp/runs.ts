import { LSPErrorCodes, ResponseError, type Connection } from 'vscode-languageserver';
import { Refusal } from '../engine/refusal';
import { Workers, type JobControl } from '../host/workers';
import type { Choice, RunRequest, RunResult } from '../protocol';
import { analysisById } from '../service/analyses';
import { fromControls } from '../service/options';
import { plainText } from '../service/views/plain-text';
import type { Changes } from './changes';
import type { Workspace } from './workspace';

/** Runs analyses in workers of their own, so that diagnostics never wait for them. */
export class Runs {
  private readonly workers: Workers;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
    private readonly changes: Changes,
  ) {
    this.workers = new Workers(workspace.platform.threads.script, 2);
  }

  async run({ uri, analysis, options: typed }: RunRequest, control: JobControl): Promise<RunResult> {
    const uris: string[] = [];
    const version = this.workspace.open(uri)?.version ?? null;
    try {
      const options = fromControls(analysisById(analysis), typed);
      const sources = await this.workspace.sources(uri, uris, { analysis: analysisById(analysis), options });
      return {
        uris,
        version,
        report: await this.workers.run(
          'analyse',
          [analysis, options, sources, this.workspace.platform.threads],
          control,
        ),
      };
    } catch (error) {
      if (control.signal?.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      if (error instanceof Refusal) return { uris, refusal: error.message };
      this.connection.console.error((error as Error).stack ?? String(error));
      return { uris, refusal: `The run broke off: ${(error as Error).message.split('\n')[0]}` };
    }
  }

  async learners(uri: string): Promise<readonly Choice[]> {
    try {
      return await this.workers.run('learners', [await this.workspace.sources(uri)]);
    } catch (error) {
      throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  }

  /** For an editor without the panel: the result comes as a message, and its actions as that message's buttons. */
  async runAsMessage(request: RunRequest, control: JobControl): Promise<void> {
    const { window } = this.connection;
    const result = await this.run(request, control);
    if ('refusal' in result) return window.showErrorMessage(result.refusal);
    const actions = result.report.blocks
      .flatMap((block) => (block.kind === 'actions' ? block.actions : []))
      .filter((action) => action.kind !== 'copy');
    const chosen = await window.showInformationMessage(
      plainText(result.report),
      ...actions.map(({ title }) => ({ title })),
    );
    const action = actions.find(({ title }) => title === chosen?.title);
    if (action?.kind === 'run')
      return this.runAsMessage(
        { uri: request.uri, analysis: action.analysis, options: action.options },
        control,
      );
    const { refusal } = action ? await this.changes.apply(request.uri, result.version, action) : {};
    if (refusal) window.showErrorMessage(refusal);
  }

  async chooseAsMessage(uri: string, control: JobControl): Promise<void> {
    const choices = await this.learners(uri);
    const chosen = await this.connection.window.showInformationMessage(
      'Run a learner',
      ...choices.map(({ label }) => ({ title: label })),
    );
    const { options } = choices.find(({ label }) => label === chosen?.title) ?? {};
    if (options) await this.runAsMessage({ uri, analysis: 'learn', options }, control);
  }

  close(): Promise<void> {
    return this.workers.close();
  }
}
