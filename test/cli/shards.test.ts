import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, otlab } from '../support/cli';
import { root, scratch } from '../support/files';
import { eventually } from '../support/lsp-client';
import { program } from '../support/programs';

const RUNS = 'learn examples/hebrew.otdata --learner rip-gla --runs 7 --max-data 2000'.split(' ');
const shard = (call, folder, place, options) =>
  otlab([...call, '--shard-dir', folder, ...(place ? ['--shard', place] : [])], options);
const merged = (folder) => otlab(['merge', folder, '--json']);

test.each([
  [RUNS],
  ...['optimal', 'per-word', 'random'].map((method) => [
    ['cophonologies', 'examples/hebrew.otdata', '--method', method],
  ]),
])('%j merges to what one process prints', (call) => {
  const folder = scratch();
  for (const place of ['2/3', '0/3', '1/3']) expect(shard(call, folder, place).status).toBe(0);
  const { stdout } = otlab([...call, '--json']);
  expect([merged(folder).stdout, stdout.length > 100]).toEqual([stdout, true]);
});

test('a Slurm array that counts from 1 needs no --shard', () => {
  const folder = scratch();
  const env = {
    ...process.env,
    SLURM_ARRAY_TASK_ID: '2',
    SLURM_ARRAY_TASK_COUNT: '2',
    SLURM_ARRAY_TASK_MIN: '1',
  };
  expect(shard(RUNS, folder, undefined, { env }).stdout).toBe('Shard 1 of 2 is done.\n');
});

test('a stepped array outranks the rank within a task, and one task can be submitted again', () => {
  const folder = scratch();
  const task = (ID, array) => {
    const variables = Object.entries({ ID, ...array }).map(([name, value]) => [
      `SLURM_ARRAY_TASK_${name}`,
      String(value),
    ]);
    const env = { ...process.env, PMI_RANK: '0', PMI_SIZE: '1', ...Object.fromEntries(variables) };
    return shard(RUNS, folder, undefined, { env }).stdout;
  };
  const whole = { COUNT: 3, MIN: 10, MAX: 20, STEP: 5 };
  expect([task(10, whole), task(20, whole)]).toEqual(['Shard 0 of 3 is done.\n', 'Shard 2 of 3 is done.\n']);
  expect(merged(folder).stderr).toContain('--array=15');
  expect(task(15, { COUNT: 1, MIN: 15, MAX: 15, STEP: 1 })).toBe('Shard 1 of 3 is done.\n');
  expect(merged(folder).stdout).toBe(otlab([...RUNS, '--json']).stdout);
});

test('merge refuses missing shards, broken ones and those of another job', () => {
  const [folder, other] = [scratch(), scratch()];
  const second = 'shard-1-of-2.json';
  shard(RUNS, folder, '0/2');
  writeFileSync(join(folder, second), '{"job":');
  expect(merged(folder)).toMatchObject({ status: 2, stderr: expect.stringContaining('missing: 1.') });
  expect(shard([...RUNS, '--seed', '5'], folder, '1/2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another job'),
  });
  shard([...RUNS, '--seed', '5'], other, '1/2');
  copyFileSync(join(other, second), join(folder, second));
  expect(merged(folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('belongs to another job'),
  });
});

// The flags are Open MPI's, and MPICH has an mpirun too.
const mpirun = program('ompi_info') && program('mpirun');

test.skipIf(!mpirun)(
  'under mpirun, a rank that is killed midway leaves no shard, and a rerun does only what is missing',
  async () => {
    const home = scratch();
    const folder = join(home, 'shards');
    const call = 'learn examples/hebrew.otdata --learner rip-gla --runs 3 --max-data 3000000'.split(' ');
    const flags = [
      '-n',
      '3',
      '--oversubscribe',
      '--mca',
      'oob_tcp_if_include',
      'lo',
      ...(process.getuid() === 0 ? ['--allow-run-as-root'] : []),
    ];
    const command = [process.execPath, CLI, ...call, '--shard-dir', folder];
    // Rank 1 notes its process id, and halts in the midst of its work until it is killed.
    writeFileSync(
      join(home, 'halt.js'),
      `const abs = Math.abs; let calls = 0;
    if (process.env.OMPI_COMM_WORLD_RANK === '1') Math.abs = (x) => {
      if (++calls === 1e6) { require('fs').writeFileSync(${JSON.stringify(join(home, 'pid'))}, String(process.pid)); process.kill(process.pid, 'SIGSTOP'); }
      return abs(x);
    };`,
    );
    const first = spawn(mpirun, [...flags, ...command.toSpliced(1, 0, '--require', join(home, 'halt.js'))], {
      cwd: root,
      stdio: 'ignore',
    });
    const ended = once(first, 'exit');
    try {
      await eventually(() =>
        expect(
          ['pid', 'shards/shard-0-of-3.json', 'shards/shard-2-of-3.json'].map((name) =>
            existsSync(join(home, name)),
          ),
        ).toEqual([true, true, true]),
      );
      process.kill(Number(readFileSync(join(home, 'pid'), 'utf8')), 'SIGKILL');
    } catch (error) {
      first.kill();
      throw error;
    }
    await ended;
    expect(readdirSync(folder).sort()).toEqual(['job.json', 'shard-0-of-3.json', 'shard-2-of-3.json']);
    expect(merged(folder).status).toBe(2);

    const written = () => statSync(join(folder, 'shard-0-of-3.json')).mtimeMs;
    const before = written();
    const again = spawnSync(mpirun, [...flags, ...command], { cwd: root, encoding: 'utf8' });
    expect(again.stdout.trim().split('\n').sort()).toEqual([
      'Shard 0 of 3 was done before.',
      'Shard 1 of 3 is done.',
      'Shard 2 of 3 was done before.',
    ]);
    expect([written(), merged(folder).stdout]).toEqual([before, otlab([...call, '--json']).stdout]);
  },
);
