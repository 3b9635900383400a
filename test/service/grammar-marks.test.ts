/** Tableaux with a `.fsot` grammar are judged by their true marks, and have them written in. */
import { expect, test } from 'vitest';
import { annotate, editTable, formatCounted } from '../../server/src/service';
import { offered } from '../support/fixes';
import { applyEdits, brief, findings, json, lines, said, sourcesOf, words } from '../support/service';

const BLANK = lines(
  'grammar: examples/grammars/syllables.fsot',
  'ranking: Onset >> NoCoda >> Dep >> Max',
  '| /tak/ | Onset | NoCoda | Max | Dep |',
  '| -> (ta)<k> | | | | |',
  '| (tak) | | | | |',
);
const COUNTED = ['Onset NoCoda Max Dep', '/tak/ (ta)<k>=1:0010 (tak):0100'];

const after = async (edit) =>
  applyEdits(BLANK, editTable(await sourcesOf(BLANK), { edit, position: { line: 3, character: 0 } }).edits);

test('a tableau with no marks is counted as it stands, and its marks are shown', async () => {
  expect(await findings(BLANK)).toEqual([]);
  const stars = annotate(await sourcesOf(BLANK)).filter(({ text }) => text === '*');
  expect(stars.map(({ line, tooltip }) => `${line} ${tooltip}`)).toEqual(['3 **Max**', '4 **NoCoda**']);
});

test('beside typed marks an empty row is checked, and no tie or bound is drawn from wrong cells', async () => {
  const typed = BLANK.replace('<k> | |', '<k> | * |');
  expect(brief(await findings(typed))).toEqual(['4 miscounted', '4 miscounted', '5 miscounted']);
});

test('Count the Marks for Me, Format Document and otlab count fill the empty rows', async () => {
  const formatted = applyEdits(BLANK, formatCounted(await sourcesOf(BLANK)));
  expect(await said(formatted)).toEqual(COUNTED);
  expect(await after('countMarks')).toBe(formatted);
  expect(await json('count', BLANK)).toMatchObject({ text: formatted, notes: [] });
});

test('Write the Tableau adds the rival that inserts', async () => {
  const [, rows] = await said((await json('count', await after('writeTableau'))).text);
  expect(rows).toContain(COUNTED[1]);
  expect(rows).toContain('(ta)(kA):0001');
});

test('a word that ties elsewhere hides no level, and is offered a constraint', async () => {
  const SHIFT = [
    'segments: ipa',
    'ranking: *a, *e, *VV, Ident(low), Ident(high), Max',
    '/pa/ -> pe',
    '/pe/ -> pi',
  ];
  const titles = async (files, line) => (await offered(files, line)).map(({ fix }) => fix.title);
  expect(await titles(words(...SHIFT, '/piu/ -> pi'), 2)).toContain('Add a level');
  expect(await titles(words('segments: ipa', 'ranking: *VV >> Max', '/piu/ -> pi'), 2)).toContain(
    'Suggest a Constraint',
  );
});

test('rows that stop after their candidate are counted too', async () => {
  const bare = BLANK.replaceAll(' | | | | |', ' |');
  const { edits } = editTable(await sourcesOf(bare), {
    edit: 'countMarks',
    position: { line: 3, character: 0 },
  });
  expect(await said(applyEdits(bare, edits))).toEqual(COUNTED);
});
