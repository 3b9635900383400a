import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { read, scratch } from '../support/files';
import { edited, eventually, startServer } from '../support/lsp-client';
import { fault, said } from '../support/service';

const TABLE = '| /pat/ | NoCoda | Max |\n| -> pa | | * |\n| pat | * | |\n';
const TYPED = TABLE.replace('NoCoda', 'NoCoda | Dep');
const WITH_DEP = ['NoCoda Dep Max', '/pat/ pa=1:001 pat:100'];
const at = (line, character) => ({ start: { line, character }, end: { line, character } });

test.each([
  ['key by key', (file) => [...' | Dep'].forEach((key, i) => file.change(key, at(0, 16 + i)))],
  ['as a whole text', (file) => file.change(TYPED)],
])(
  'a name that reaches the server %s gets its column from Format Document and from the fix',
  async (_, type) => {
    const file = (await startServer(scratch({}))).open('a.tableau', TABLE);
    type(file);
    expect(await said(edited(TYPED, await file.ask('formatting', { options: {} })))).toEqual(WITH_DEP);
    await eventually(() => expect(file.diagnostics()).toHaveLength(2));
    const fixes = await file.ask('codeAction', {
      range: at(1, 3),
      context: { diagnostics: [], only: ['quickfix'] },
    });
    expect(fixes.map(({ title }) => title)).toEqual(['Add 1 empty cell under Dep']);
    expect(await said(edited(TYPED, fixes[0].edit.changes[file.uri]))).toEqual(WITH_DEP);
  },
);

test('a cancelled request gets its boxes, and is not run', async () => {
  const { connection, open } = await startServer(scratch({}), { panel: true });
  const { uri } = open('a.tableau', read('examples/pater.tableau'));
  const options = { learner: 'gla', maxData: '9000000000' };
  const { form } = await connection.sendRequest('otlab/run', {
    uri,
    analysis: 'learn',
    options,
    isCancelled: true,
    token: '',
  });
  expect(form.controls).toContainEqual(expect.objectContaining({ key: 'maxData', value: '9000000000' }));
});

test('Import says that LaTeX and Word are not read', async () => {
  const folder = scratch({ 'a.tex': read(fault('from-a-paper.tex')), 'a.docx': 'PK\u0003\u0004\0' });
  const { connection } = await startServer(folder, { panel: true });
  const imported = (name) =>
    connection.sendRequest('otlab/import', { uri: pathToFileURL(`${folder}/${name}`).href, options: {} });
  expect(await imported('a.tex')).toEqual({ refusal: expect.stringMatching(/does not read LaTeX.*paste/) });
  expect(await imported('a.docx')).toEqual({ refusal: expect.stringMatching(/does not read Word.*paste/) });
});

test('Format Document writes in the marks that a grammar counts', async () => {
  const folder = scratch({ 'a.fsot': 'gen [a | t:0 | t]*;\nconstraint NoT counts t;\n' });
  const text = 'grammar: a.fsot\n\n| /tat/ | NoT |\n| -> a | |\n| tat | |\n';
  const file = (await startServer(folder)).open('a.tableau', text);
  expect(
    await said(edited(text, await file.ask('formatting', { options: {} })).replace('grammar: a.fsot', '')),
  ).toEqual(['NoT', '/tat/ a=1:0 tat:2']);
});

test('a keystroke that came with the text of a reopened file is not applied twice', async () => {
  const { open, connection } = await startServer(scratch());
  const file = open('a.tableau', TABLE);
  await connection.sendNotification('textDocument/didChange', {
    textDocument: { uri: file.uri, version: 1 },
    contentChanges: [{ range: at(0, 3), text: 'p' }],
  });
  expect((await file.ask('documentSymbol')).map(({ name }) => name)).toContain('/pat/');
});
