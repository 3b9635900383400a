import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { SCRAPS } from '../support/mutations';
import { program } from '../support/programs';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import { read, scratch } from '../support/files';
import { eventually, startServer } from '../support/lsp-client';

const VOICING = read('examples/voicing.tableau');
const at = (line, character) => ({ line, character });
const WHOLE = { start: at(0, 0), end: at(99, 0) };
const codes = (file) => file.diagnostics()?.map(({ code }) => code);
const ENDLESS = { analysis: 'learn', options: { learner: 'gla', maxData: 1e10 }, token: 'run' };

test('diagnostics follow the edits, and those that need a search follow the quick ones', async () => {
  const { open } = await startServer(scratch());
  const file = open('a.tableau', read('examples/conflict.tableau'));
  await eventually(() => expect(codes(file)).toEqual(['incompatible', 'incompatible']));
  expect(file.diagnostics()[0].relatedInformation[0].location).toMatchObject({
    uri: file.uri,
    range: { start: at(14, 2) },
  });
  file.change(`${VOICING}| lad | * | * | * |\n`);
  await eventually(() => expect(codes(file)).toEqual(['never-wins']));
});

test('the standard requests answer', async () => {
  const { open } = await startServer(scratch());
  const file = open('a.tableau', VOICING.replace('|---', '|-'));
  const position = at(3, 12);
  expect((await file.ask('hover', { position })).contents.value).toContain('Faithfulness');
  expect(await file.ask('references', { position, context: {} })).toHaveLength(3);
  expect((await file.ask('rename', { position, newName: 'X' })).documentChanges[0]).toMatchObject({
    textDocument: { version: 1 },
    edits: { length: 3 },
  });
  await expect(file.ask('rename', { position, newName: 'Ident' })).rejects.toThrow(/already in use/);
  expect((await file.ask('completion', { position: at(1, 14) })).map(({ label }) => label)).toContain(
    '*Voice',
  );
  expect(await file.ask('formatting', { options: {} })).toHaveLength(1);
  expect((await file.ask('documentSymbol')).map(({ name }) => name)).toContain('/rad/');
  expect((await file.ask('codeLens')).map(({ command }) => command.title)).toContain('Learn a Ranking');
});

test('inline winners follow a hierarchy that is edited and not saved', async () => {
  const { open } = await startServer(scratch({ 'my.hierarchy': 'footbin, footnonfinal' }));
  const list = open('a.otdata', 'hierarchy: my.hierarchy\nta1L.taL');
  const shows = (label) =>
    eventually(async () =>
      expect((await list.ask('inlayHint', { range: WHOLE })).map((hint) => hint.label)).toEqual([label]),
    );
  await shows('✓ 3  → (L1 L)');
  const hierarchy = open('my.hierarchy', 'footbin, iambic');
  await shows('✗ 0  → (L L1)');
  hierarchy.close();
  await shows('✓ 3  → (L1 L)');
});

test('an editor without the panel runs a learner from a code action, and gets a versioned edit', async () => {
  const { open, connection, seen } = await startServer(scratch(), { choose: ([first]) => first });
  const file = open('a.tableau', VOICING.replaceAll('\n', '\r\n'));
  const actions = await file.ask('codeAction', { range: WHOLE, context: { diagnostics: [] } });
  await connection.sendRequest(
    'workspace/executeCommand',
    actions.find(({ title }) => title === 'Learn a Ranking').command,
  );
  expect(seen.messages[0]).toContain('IdentOnset >> *Voice >> Ident');
  expect(seen.edits[0].documentChanges).toMatchObject([
    { textDocument: { version: 1 }, edits: [{ newText: 'ranking: IdentOnset >> *Voice >> Ident\r\n' }] },
  ]);
});

test('a run shows progress, lets diagnostics through, can be cancelled, and leaves the server ready', async () => {
  const { open, connection, seen } = await startServer(scratch(), { panel: true });
  const file = open('a.tableau', read('examples/pater.tableau'));
  const cancel = new CancellationTokenSource();
  const running = connection.sendRequest('otlab/run', { uri: file.uri, ...ENDLESS }, cancel.token);
  await eventually(() => expect(seen.progress).not.toEqual([]));
  file.change(`${VOICING}| lad | * | * | * |\n`);
  await eventually(() => expect(codes(file)).toEqual(['never-wins']));
  cancel.cancel();
  await expect(running).rejects.toMatchObject({ code: -32800 });
  expect(
    await connection.sendRequest('otlab/run', {
      uri: file.uri,
      analysis: 'learn',
      options: {},
      token: 'next',
    }),
  ).toMatchObject({ version: 2, report: { file: 'a.tableau' } });
});

test('a result is not written into text that has changed, or been closed', async () => {
  const { open, connection, seen } = await startServer(scratch(), { panel: true });
  const file = open('a.tableau', VOICING);
  const apply = (version) =>
    connection.sendRequest('otlab/apply', {
      uri: file.uri,
      version,
      change: { kind: 'setting', key: 'ranking', value: 'Ident' },
    });
  file.change(`\n${VOICING}`);
  expect((await apply(1)).refusal).toMatch(/has changed/);
  file.close();
  expect((await apply(2)).refusal).toMatch(/has changed/);
  expect(seen.edits).toEqual([]);
});

test('new files never replace old ones, and name each other as they were really called', async () => {
  const { open, connection, seen } = await startServer(scratch({ 'b.hierarchy': 'mine' }), { panel: true });
  const files = [
    { name: 'b.otdata', text: 'hierarchy: {{b.hierarchy}}' },
    { name: 'b.hierarchy', text: 'parse' },
  ];
  const { created } = await connection.sendRequest('otlab/apply', {
    uri: open('a.otdata', 'ta1L').uri,
    version: 1,
    change: { kind: 'files', files },
  });
  expect(created.map((uri) => uri.split('/').at(-1))).toEqual(['b.otdata', 'b-2.hierarchy']);
  expect(seen.edits[0].documentChanges[1].edits[0].newText).toBe('hierarchy: b-2.hierarchy');
});

test('a worker that dies in a run is reported, and the next run gets a new one', async () => {
  // The noise of a learner calls Math.abs, so the first worker to run one ends there.
  const folder = scratch({
    'die.js': `const { existsSync, writeFileSync } = require('fs'), abs = Math.abs, died = __dirname + '/died'; let calls = 0;
      if (!require('worker_threads').isMainThread) Math.abs = (x) => (++calls === 1e5 && !existsSync(died) && (writeFileSync(died, ''), process.exit(1)), abs(x));`,
  });
  const { open, connection } = await startServer(folder, {
    panel: true,
    nodeFlags: ['--require', `${folder}/die.js`],
  });
  const run = {
    uri: open('a.tableau', VOICING).uri,
    analysis: 'learn',
    options: { learner: 'stochastic-ot' },
    token: 'run',
  };
  expect((await connection.sendRequest('otlab/run', run)).refusal).toMatch(/broke off/);
  expect((await connection.sendRequest('otlab/run', run)).report.title).toBe('Stochastic OT');
});

test.each(['conflict.tableau', 'hebrew.otdata', 'grammars/devoicing.fsot'])(
  'random edits to %s leave the server answering, and in step with the text',
  async (name) => {
    const { open, seen } = await startServer(scratch(), { panel: true });
    let text = read('examples', name);
    const file = open(name, text);
    for (const [line, character, length, scrap] of fc.sample(
      fc.tuple(
        fc.nat(999),
        fc.nat(999),
        fc.nat(6),
        fc.constantFrom(...SCRAPS.filter((each) => each !== '\r' && each !== '𝼆')),
      ),
      80,
    )) {
      const lines = text.split('\n');
      const start = at(line % lines.length, character % (lines[line % lines.length].length + 1));
      const end = at(start.line, Math.min(start.character + length, lines[start.line].length));
      text = lines
        .with(
          start.line,
          lines[start.line].slice(0, start.character) + scrap + lines[start.line].slice(end.character),
        )
        .join('\n');
      file.change(scrap, { start, end });
      const params = { position: start, range: WHOLE, context: { diagnostics: [] }, options: {} };
      await Promise.all(
        [
          'hover',
          'completion',
          'references',
          'codeAction',
          'formatting',
          'documentSymbol',
          'documentLink',
          'inlayHint',
        ].map((method) => file.ask(method, params)),
      );
    }
    const fresh = open(`fresh-${name.split('/').at(-1)}`, text);
    const placed = (each) => each.diagnostics()?.map(({ code, range }) => [code, range]);
    await eventually(() => expect(placed(file) ?? 'none yet').toEqual(placed(fresh)));
    expect(seen.logs).toEqual([]);
  },
);

const nvim = program('nvim');

test.skipIf(!nvim)('Neovim gets diagnostics with the set-up in the manual', () => {
  const setup = /```lua\n([^]*?)```/
    .exec(read('docs/other-editors.md'))[1]
    .replace(/\{ 'otlab',/, `{ [[${process.execPath}]], [[${CLI}]],`);
  const check = `vim.cmd('edit a.tableau')
    vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
    for _, found in ipairs(vim.diagnostic.get(0)) do io.stdout:write(found.lnum .. ' ' .. found.code .. '\\n') end
    vim.cmd('qa!')`;
  const cwd = scratch({
    'init.lua': setup,
    'check.lua': check,
    'a.tableau': read('examples/conflict.tableau'),
  });
  const env = { ...process.env, XDG_CACHE_HOME: cwd, XDG_DATA_HOME: cwd, XDG_STATE_HOME: cwd };
  const printed = execFileSync(
    nvim,
    ['--headless', '-u', 'init.lua', '-i', 'NONE', '-n', '-c', 'luafile check.lua'],
    { cwd, env, encoding: 'utf8', stdio: 'pipe', timeout: 90_000 },
  );
  expect(printed).toBe('5 incompatible\n14 incompatible\n');
});
