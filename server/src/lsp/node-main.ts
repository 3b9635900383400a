import { createConnection } from 'vscode-languageserver/node';
import { readBytes, readFolder, THREADS } from '../host/node';
import { serve } from './server';

// The transport comes from the arguments: --stdio or --node-ipc.
serve(createConnection(), { threads: THREADS, disk: { readBytes, readFolder } });
