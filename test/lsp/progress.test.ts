import { expect, test } from 'vitest';
import { read, scratch } from '../support/files';
import { CAPABLE, eventually, startServer } from '../support/lsp-client';

const start = { line: 14, character: 2 };
const CANCELLED = { error: -32800 };

/** A server in whose workers one kind of job never ends. */
async function hangingAt(job) {
  const folder = scratch({
    'hang.js': `const threads = require('worker_threads');
      if (!threads.isMainThread) threads.parentPort.on('message', ({ method }) => { while (method === '${job}'); });`,
  });
  const capabilities = { ...CAPABLE, window: { ...CAPABLE.window, workDoneProgress: true } };
  const nodeFlags = ['--require', `${folder}/hang.js`];
  const server = await startServer(folder, { panel: true, capabilities, nodeFlags });
  const file = server.open('a.tableau', read('examples/conflict.tableau'));
  const cancel = async (title) => {
    const shown = () => server.seen.bars.find((bar) => bar.title === title && bar.kind !== 'end');
    await eventually(() => expect(shown()).toMatchObject({ cancellable: true }));
    await shown().cancel();
    await eventually(() => expect(shown()).toBeUndefined());
  };
  return { ...server, file, cancel };
}

test.each([
  ['output', 'Exporting', 'otlab/export', (uri) => ({ uri, analysis: 'convert', options: {} }), CANCELLED],
  ['learners', 'Finding the learners for this file', 'otlab/learners', (uri) => ({ uri }), CANCELLED],
  [
    'editTable',
    'Make This Row the Winner',
    'workspace/executeCommand',
    (uri) => ({ command: 'otlab.server.edit', arguments: [{ uri, edit: 'makeWinner', position: start }] }),
    {},
  ],
  [
    'offersFor',
    'Trying the fixes',
    'textDocument/codeAction',
    (uri) => ({ textDocument: { uri }, range: { start, end: start }, context: { diagnostics: [] } }),
    [],
  ],
])(
  'the job %s shows its progress, and changes nothing once cancelled',
  async (job, title, method, params, end) => {
    const { connection, file, cancel, seen } = await hangingAt(job);
    const answer = connection.sendRequest(method, params(file.uri)).catch(({ code }) => ({ error: code }));
    await cancel(title);
    expect([await answer, seen.edits, seen.messages, seen.logs]).toEqual([end, [], [], []]);
  },
);

test('a cancelled check does not leave the file looking clean', async () => {
  const { file, cancel } = await hangingAt('check');
  await cancel('Checking a.tableau');
  await eventually(() =>
    expect(file.diagnostics().slice(-1)).toMatchObject([
      { code: 'undecided', message: expect.stringContaining('cancelled') },
    ]),
  );
});
