import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { scratch } from '../support/files';

const names = (n) => Array.from({ length: n }, (_, c) => `C${c}`);
const header = (n) => `| /a/ | ${names(n).join(' | ')} |\n`;
/** Inputs that each choose freely between two constraints of their own, which gives 2ⁿ languages. */
const independent = (n) =>
  names(n)
    .map((name) => `| /${name}/ | ${name}1 | ${name}2 |\n| x | * | |\n| y | | * |\n`)
    .join('\n');

// The caps turn a runaway into a failure. They are far above what any of these needs, and measure no speed.
test.each([
  ['bytes', 'check a.tableau', () => ' '.repeat(100_000_001), /at most 100 MB/],
  ['lines', 'check a.otdata', () => '\n'.repeat(1_000_001), /at most 1,000,000 lines/],
  [
    'candidates',
    'learn a.tableau',
    () => header(1) + '| a | |\n'.repeat(200_001),
    /at most 200,000 candidates/,
  ],
  [
    'candidates in a peer’s file',
    'learn a.txt',
    () => `\t\t\tA\n${'x\ty\t\t1\n'.repeat(200_001)}`,
    /at most 200,000 candidates/,
  ],
  ['constraints', 'learn a.tableau', () => header(100_000), /at most 1,000 constraints/],
  [
    'cells',
    'learn a.tableau',
    () => header(1000) + `|a${'|'.repeat(1001)}\n`.repeat(20_001),
    /at most 20,000,000 cells/,
  ],
  ['faults', 'check a.tableau', () => header(1) + '| a | x |\n'.repeat(100_000), /at most 10,000 faults/],
  ['syllables', 'learn a.otdata', () => `1L${'.L'.repeat(1_000_000)}`, /at most 1,000 syllables/],
  [
    'pairs',
    'learn a.tableau',
    () =>
      header(1) +
      names(7000)
        .map((name, i) => `| -> ${name} | ${i} |\n`)
        .join(''),
    /more than 40,000,000 cells/,
  ],
  [
    'parses to list',
    'typology a.otdata --theory hg',
    () => `1L${'.L'.repeat(30)}`,
    /more than 100,000 candidates/,
  ],
  ['states', 'check a.fsot', () => 'gen [a | b]* a [a | b]^40;', /gen is too large/],
  ['repetitions', 'check a.fsot', () => 'gen a^999999999999;', /gen is too large/],
  ['languages', 'typology a.tableau', () => independent(40), /typology is too large/],
])('the limit on %s is refused in words, within a cap on memory and time', (_, call, text, message) => {
  const args = call.split(' ');
  const cwd = scratch({ [args[1]]: text() });
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--max-old-space-size=700', CLI, ...args], {
    cwd,
    encoding: 'utf8',
    timeout: 90_000,
    maxBuffer: 1e8,
  });
  expect([status, (stdout + stderr).match(message)?.length]).toEqual([
    args[0] === 'check' && stderr === '' ? 1 : 2,
    1,
  ]);
});
