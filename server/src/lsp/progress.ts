import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type Connection,
  type WorkDoneProgressServerReporter,
} from 'vscode-languageserver';
import type { JobControl } from '../host/workers';
import { PROGRESS_DELAY_MS, type Progress } from '../protocol';
import { abortOn } from './convert';

export const cancelled = (): ResponseError => new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');

export const isCancellation = (error: unknown): boolean =>
  error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;

/** For `catch`: throws any error again but a cancellation. */
export function unlessCancelled(error: unknown): undefined {
  if (!isCancellation(error)) throw error;
}

/**
 * Does some work. If it is long, the editor shows how far it is, and lets the user cancel it.
 * @param stop cancels it too. Either way, this throws a cancellation.
 */
export async function withProgress<T>(
  connection: Connection,
  title: string,
  stop: CancellationToken | AbortSignal,
  work: (control: JobControl) => Promise<T>,
): Promise<T> {
  const byUser = new AbortController();
  const signal = AbortSignal.any([byUser.signal, stop instanceof AbortSignal ? stop : abortOn(stop)]);
  let bar: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
  let latest: Progress = {};
  const percentage = (): number => Math.floor(100 * (latest.fraction ?? 0));
  const open = async (): Promise<WorkDoneProgressServerReporter> => {
    const opened = await connection.window.createWorkDoneProgress();
    opened.token.onCancellationRequested(() => byUser.abort());
    opened.begin(title, percentage(), latest.phase, true);
    return opened;
  };
  const timer = setTimeout(() => void (bar = open().catch(() => undefined)), PROGRESS_DELAY_MS);
  const progress = (next: Progress): void => {
    latest = next;
    void bar?.then((opened) => opened?.report(percentage(), latest.phase ?? ''));
  };
  try {
    return await work({ signal, progress });
  } catch (error) {
    throw signal.aborted ? cancelled() : error;
  } finally {
    clearTimeout(timer);
    void bar?.then((opened) => opened?.done());
  }
}
