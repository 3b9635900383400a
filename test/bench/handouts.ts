import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { createMessageConnection } from 'vscode-languageserver/node';
import { agree, cost, file, number, otlab, row, seeded } from './measure';

const KEYSTROKES = 21;

/** 200 tableaux of 5 candidates and 12 constraints, each with a caption. Its columns are in an order that fits. */
function handout() {
  const random = seeded(18);
  const names = Array.from({ length: 12 }, (_, c) => `Constraint${c + 1}`);
  return Array.from({ length: 200 }, (_, t) => {
    const rows = Array.from({ length: 5 }, () => names.map(() => random(3)).join('')).sort();
    const lines = rows.map(
      (marks, r) =>
        `| ${'abcde'[r]}. ${r === 0 ? '☞ ' : ''}fɔɹm${r} | ${[...marks].map((n) => '*'.repeat(n)).join(' | ')} |`,
    );
    return [`(${t + 1}) A caption`, `| /ɪnpʊt${t}/ | ${names.join(' | ')} |`, ...lines, ''].join('\n');
  }).join('\n');
}

/** The median time from a typed character to the preview's model, while the server also checks the file. */
async function preview(text) {
  const server = spawn(process.execPath, ['dist/cli.js', 'lsp', '--stdio']);
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} });
  const uri = 'file:///bench.tableau';
  void connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'ot-tableau', version: 1, text },
  });
  const start = { line: 0, character: 4 };
  const times = [];
  for (let version = 2; times.length < KEYSTROKES; version++) {
    await sleep(100);
    const began = performance.now();
    void connection.sendNotification('textDocument/didChange', {
      textDocument: { uri, version },
      contentChanges: [{ range: { start, end: start }, text: 'x' }],
    });
    const { report } = await connection.sendRequest('otlab/run', {
      uri,
      analysis: 'convert',
      options: {},
      token: '',
    });
    times.push(performance.now() - began);
    const { items } = report.blocks.at(-1);
    agree(
      items.filter(({ caption }) => caption).length === 200 &&
        items[0].caption.text.startsWith('x'.repeat(times.length)),
      'the preview is behind',
    );
  }
  connection.dispose();
  server.kill();
  return times.sort((a, b) => a - b)[KEYSTROKES >> 1];
}

export async function handouts() {
  const text = handout();
  const time = await preview(text);
  row('The preview after a keystroke: 200 tableaux of 5 × 12', `${number(time)} ms`, '50 ms', time <= 50);
  for (const ending of ['docx', 'tex', 'typ', 'html']) {
    const run = otlab(['convert', file('handout.tableau', text), '-o', file(`handout.${ending}`, '')]);
    row(`Export of those as \`.${ending}\``, cost(run), '2 s', run.wall <= 2);
  }
}
