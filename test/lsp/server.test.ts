import { expect, test } from 'vitest';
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
