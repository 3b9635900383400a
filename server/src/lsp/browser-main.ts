import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import { serve } from './server';

// The client starts this worker with the URL of the worker bundle as its name.
const scope = globalThis as unknown as Worker & { readonly name: string };
const threads = { script: scope.name, cores: navigator.hardwareConcurrency };
serve(createConnection(new BrowserMessageReader(scope), new BrowserMessageWriter(scope)), { threads });
