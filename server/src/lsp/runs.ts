import { LSPErrorCodes, ResponseError, type Connection } from 'vscode-languageserver';
import { Refusal } from '../engine/refusal';
import { Workers, type JobControl } from '../host/workers';
import type { Answer, PickerChoice, Requests, RunRequest, RunResult } from '../protocol';
import { analysisById, answerFor, answerInEditorWords, inEditorWords, type Source } from '../service';
import { foldersOf, type Workspace } from './workspace';
import type { Jobs } from '../host/jobs';
import { threadedContext } from '../host/context';

/** Runs analyses in workers of their own, so that diagnostics never wait for them. */
export class Runs {
  private readonly workers: Workers<Jobs>;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {
    this.workers = new Workers(workspace.platform.threads.script, 2);
  }

  async run(request: RunRequest, control: JobControl, main?: Source): Promise<RunResult> {
    const { uri, options } = request;
    const uris: string[] = [];
    const version = this.workspace.open(uri)?.version ?? null;
    const analysis = analysisById(request.analysis);
    let answer: Answer;
    try {
      const sources = await this.workspace.sources(uri, uris, { analysis, options }, main);
      const { threads } = this.workspace.platform;
      answer = await (analysis.isQuick?.(options, sources)
        ? answerFor(request, threadedContext({ sources, visual: true, progress: () => undefined }, threads))
        : this.workers.run('analyse', [request, sources, threads], control));
    } catch (error) {
      if (control.signal?.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      const { message, stack = message } = error as Error;
      if (!(error instanceof Refusal)) this.connection.console.error(stack);
      answer = {
        refusal: error instanceof Refusal ? message : `The run broke off: ${message.split('\n')[0]}`,
      };
    }
    return {
      ...(this.workspace.hasPanel ? answerInEditorWords(answer, analysis) : answer),
      uris,
      folders: foldersOf(uris),
      version,
    };
  }

  async export(request: RunRequest): Promise<Requests['otlab/export']['result']> {
    const call = { analysis: analysisById(request.analysis), options: request.options };
    try {
      const sources = await this.workspace.sources(request.uri, [], call);
      return { bytes: await this.workers.run('output', [request, sources, this.workspace.platform.threads]) };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: inEditorWords(error.message, call.analysis) };
      throw error;
    }
  }

  async learners(uri: string): Promise<readonly PickerChoice[]> {
    try {
      return await this.workers.run('learners', [await this.workspace.sources(uri)]);
    } catch (error) {
      throw error instanceof Refusal
        ? new ResponseError(LSPErrorCodes.RequestFailed, inEditorWords(error.message))
        : error;
    }
  }

  close(): Promise<void> {
    return this.workers.close();
  }
}
