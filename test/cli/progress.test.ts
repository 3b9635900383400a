import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli';
import { root, scratch } from '../support/files';
import { eventually } from '../support/lsp-client';

const ENDLESS = [
  'learn',
  join(root, 'examples/pater.tableau'),
  '--learner',
  'gla',
  '--max-data',
  '9000000000',
];
const { OTLAB_NO_PROGRESS, ...env } = process.env;

function start(args, { preload, ...options } = {}) {
  const flags = preload ? ['--require', join(scratch({ 'first.js': preload }), 'first.js')] : [];
  const child = spawn(process.execPath, [...flags, CLI, ...args], { env, ...options });
  onTestFinished(() => child.kill('SIGKILL'));
  const seen = { child, stdout: '', stderr: '', ended: once(child, 'close') };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (seen[stream] += text));
  return seen;
}

test('a long run says how far it is in a pipe, unless a script wants quiet, and Ctrl+C ends it', async () => {
  const quiet = [
    start([...ENDLESS, '--json']),
    start([...ENDLESS, '--no-progress']),
    start(ENDLESS, { env: { ...env, OTLAB_NO_PROGRESS } }),
  ];
  const telling = [start(ENDLESS), start([...ENDLESS, '--json', '--progress'])];
  for (const run of telling)
    await eventually(() => expect(run.stderr).toMatch(/^(otlab: .* \(\d+ s\)\n)+otlab: \d+% \(\d+ s\)\n$/));
  for (const run of [...quiet, ...telling]) {
    run.child.kill('SIGINT');
    expect([await run.ended, run.stdout]).toEqual([[null, 'SIGINT'], '']);
  }
  expect(quiet.map(({ stderr }) => stderr)).toEqual(['', '', '']);
});

test('a terminal gets a bar, on one line', async () => {
  const run = start(ENDLESS, { preload: 'process.stderr.isTTY = true;' });
  await eventually(() => expect(run.stderr).toMatch(/[█░]{20} \d+% \(\d+ s\)/));
  expect(run.stderr).not.toContain('\n');
});

test.skipIf(process.platform === 'win32')(
  'Ctrl+C during a write leaves a whole file, and no draft',
  async () => {
    const cwd = scratch();
    const preload = `const files = require('fs/promises'), { open } = files;
    files.open = (...args) => open(...args).finally(() => process.kill(process.pid, 'SIGINT'));`;
    const run = start(['convert', join(root, 'examples/voicing.tableau'), '-o', 'a.tex'], { cwd, preload });
    expect(await run.ended).toEqual([null, 'SIGINT']);
    expect(readdirSync(cwd)).toEqual(['a.tex']);
    expect(readFileSync(join(cwd, 'a.tex'), 'utf8')).toMatch(/\\end\{document\}\n$/);
  },
);
