import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import { serve } from './server';

const scope = globalThis as unknown as Worker;

// The client's first message is the URL of the worker bundle. The protocol follows.
scope.onmessage = ({ data: script }: MessageEvent<string>): void => {
  scope.onmessage = null;
  const connection = createConnection(new BrowserMessageReader(scope), new BrowserMessageWriter(scope));
  serve(connection, { threads: { script, cores: navigator.hardwareConcurrency } });
};
