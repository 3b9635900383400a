/** Files that name each other stay in step. */
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { read, scratch } from '../support/files';
import { CAPABLE, edited, eventually, startServer } from '../support/lsp-client';

const FILES = {
  'g/a.fsot': 'gen [a | b]*;\nconstraint NoA counts a;\nconstraint NoB counts b;\n',
  'g/a.hierarchy': 'NoB >> NoA\n',
  'h/mine.hierarchy': 'NoA >> NoB\n',
  'data/list.otdata': 'grammar: ../g/a.fsot\nhierarchy: ../h/mine.hierarchy\nfaithfulness: NoA\n/ab/\n',
  't.tableau': 'grammar: g/a.fsot\n\n| /a/  | NoA |\n| -> a | *   |\n',
  'other.tableau': '| /a/  | NoA |\n| -> a | *   |\n',
};

async function project(options) {
  const folder = scratch(FILES);
  const server = await startServer(folder, options);
  const after = (edit) =>
    Object.fromEntries(
      (edit?.documentChanges ?? []).map(({ textDocument: { uri }, edits }) => {
        const name = fileURLToPath(uri).slice(folder.length + 1);
        return [name, edited(read(folder, name), edits)];
      }),
    );
  return { ...server, folder, after, uriOf: (name) => pathToFileURL(join(folder, name)).href };
}

test.each([
  ['g/a.fsot', 1, 12],
  ['h/mine.hierarchy', 0, 1],
  ['t.tableau', 2, 10],
])(
  'a constraint that is renamed in %s is renamed in all the files of its grammar',
  async (name, line, character) => {
    const { open, after } = await project();
    const edit = await open(name, FILES[name]).ask('rename', {
      position: { line, character },
      newName: 'Bad',
    });
    const { 'other.tableau': other, ...family } = FILES;
    expect(other).toContain('NoA');
    expect(after(edit)).toEqual(
      Object.fromEntries(Object.entries(family).map(([each, text]) => [each, text.replace('NoA', 'Bad')])),
    );
  },
);

test.each([
  ['h', 'ranks', { 'data/list.otdata': ['../h/', '../ranks/'] }],
  ['g/a.fsot', 'b.fsot', { 'data/list.otdata': ['../g/a', '../b'], 't.tableau': ['g/a', 'b'] }],
  ['t.tableau', 'g/t.tableau', { 't.tableau': ['g/a', 'a'] }],
  ['t.tableau', 'u.tableau', {}],
])('when %s becomes %s, the paths follow', async (from, to, changes) => {
  const { connection, after, uriOf } = await project();
  const edit = await connection.sendRequest('workspace/willRenameFiles', {
    files: [{ oldUri: uriOf(from), newUri: uriOf(to) }],
  });
  expect(after(edit)).toEqual(
    Object.fromEntries(
      Object.entries(changes).map(([name, change]) => [name, FILES[name].replace(...change)]),
    ),
  );
});

test('a list follows the folder of its hierarchy away and back', async () => {
  const workspace = { didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true } };
  const { open, connection, folder, uriOf, seen } = await project({
    capabilities: { ...CAPABLE, workspace },
  });
  const list = open('data/list.otdata', FILES['data/list.otdata']);
  const watched = () =>
    seen.registrations.map(({ registerOptions }) =>
      fileURLToPath(registerOptions.watchers[0].globPattern.baseUri),
    );
  await eventually(() => expect(watched()).toEqual(expect.arrayContaining([folder, join(folder, 'h')])));
  const move = async (from, to, errors) => {
    renameSync(join(folder, from), join(folder, to));
    connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [
        { uri: uriOf(from), type: 3 },
        { uri: uriOf(to), type: 1 },
      ],
    });
    await eventually(() =>
      expect(list.diagnostics().filter(({ severity }) => severity === 1)).toHaveLength(errors),
    );
  };
  await move('h', 'x', 1);
  await move('x', 'h', 0);
});
