import { expect, test } from 'vitest';
import { paste } from '../../server/src/service';
import { FROM_EXCEL, FROM_WORD } from '../support/clipboard';
import { edited } from '../support/lsp-client';
import { findings, parse, said } from '../support/service';

/** The text after a paste at its ^. */
function pasted(marked, clipboard) {
  const above = marked.slice(0, marked.indexOf('^')).split('\n');
  const at = { line: above.length - 1, character: above.at(-1).length };
  const text = marked.replace('^', '');
  const { range, text: newText } = paste(parse(text), { ...clipboard, range: { start: at, end: at } });
  return edited(text, [{ range, newText }]);
}
const cells = (...rows) => ({ text: rows.join('\n').replaceAll('|', '\t') });

const PAT = '/pat/ pa=1:01 pat:10';
const TABLE = '| /a/ | *Coda | Max |\n|-|-|-|\n| -> x | | * |';

test.each([
  ['Excel', FROM_EXCEL],
  ['Word', FROM_WORD],
])('from %s', async (_, clipboard) => {
  const text = pasted('^', clipboard);
  expect(await said(text)).toEqual(['*Coda Max', PAT]);
  expect(text).toContain('| ☞ pa ');
});

test.each([
  [
    ['/pat/|*Coda|Max', '☞ pa||*', 'pat|*!|', '', '/a/|*Coda', '☞ a|', 'at|*'],
    [PAT, '/a/ a=1:00 at:10'],
  ],
  [
    ['/pat/|*Coda|Max', '☞ pa||*', 'pat|*!|', '/a/|*Coda|Max', '☞ a||', 'at|*|'],
    [PAT, '/a/ a=1:00 at:10'],
  ],
  [['Coda deletion', '/pat/|*Coda|Max', '☞ pa||*', 'pat|*!|'], [PAT]],
  [['Input|Candidate|Winner|*Coda|Max', '/pat/|pa|1||1', '|pat||1|'], [PAT]],
  [['||*Coda|Max', '/pat/|☞ pa||*', '|pat|*|'], [PAT]],
])('%j', async (rows, tables) =>
  expect(await said(pasted('^', cells(...rows)))).toEqual(['*Coda Max', ...tables]),
);

test.each([
  `${TABLE}\n^`,
  `${TABLE}^`,
  `${TABLE}\n| ^ |  |  |`,
  TABLE.replace('x', 'x^'),
  TABLE.replace('/a/', '^/a/'),
])('rows join the table in %j', async (marked) => {
  for (const rows of [['y|*|'], ['y|*|', 'z|**|*']]) {
    const text = pasted(marked, cells(...rows));
    expect((await said(text))[1].split(' ').sort()).toEqual(
      ['/a/', 'x=1:01', 'y:10', 'z:21'].slice(0, rows.length + 2),
    );
    expect(text.match(/^\|-/gm)).toHaveLength(1);
  }
});

test.each([`${TABLE}\n^`, TABLE.replace('/a/', '/a^/'), `^\n${TABLE}`, `ranking: *Coda >> Max^\n\n${TABLE}`])(
  'a tableau stays apart from what is in %j',
  async (marked) => {
    const text = pasted(marked, FROM_EXCEL);
    expect((await said(text)).slice(1).sort()).toEqual(['/a/ x=1:01', PAT]);
    expect(await findings(text, 'syntax')).toEqual([]);
  },
);

test('rows on the line between two tableaux leave them two, and a comment among rows splits none', async () => {
  const other = TABLE.replace('/a/', '/b/');
  expect((await said(pasted(`${TABLE}\n^\n${other}`, cells('y|*|')))).slice(1)).toEqual([
    '/a/ x=1:01 y:10',
    '/b/ x=1:01',
  ]);
  expect((await said(pasted(`${TABLE}^\n# note\n| y | * | |`, FROM_EXCEL))).slice(1)).toEqual([
    '/a/ x=1:01 y:10',
    PAT,
  ]);
});

test.each([
  ['| | A | B |\n| r | W | L |^', ['s|L|W', 't|W|e'], '| s | L | W |\n| t | W | e |'],
  [
    '| /a/ | overt | A |\n| -> (a) | a | |^',
    ['(b)c|bc|*', 'b(c)|bc|'],
    '| (b)c   | bc    | * |\n| b(c)   | bc    |   |',
  ],
  ['| /a/ | A | B |\n| x | ^ | |\n| y | | |', ['*|**', '|*'], '| x   | * | ** |\n| y   |   | *  |'],
])('cells suit the columns of %j', (marked, rows, end) =>
  expect(pasted(marked, cells(...rows)).slice(-end.length)).toBe(end),
);

test('a mark that is merged over two rows stands for both, and a title is kept', async () => {
  const html =
    '<p>My data</p><table><tr><td>/a/<td>A<td>B<tr><td>☞ x<td><td rowspan=2>*<tr><td>y<td>*</table>';
  const text = pasted('^', { text: '\t', html });
  expect([text.split('\n')[0], ...(await said(text))]).toEqual(['# My data', 'A B', '/a/ x=1:01 y:11']);
});

test.each(['# see ', 'weights: '])('after %j, text stays text', (line) => {
  const at = { line: 0, character: line.length };
  expect(
    paste(parse(`${line}\n${TABLE}`), { text: 'p.\t12', range: { start: at, end: at } }),
  ).toBeUndefined();
});

test.each([
  ['| /a/ | A |\n| x | ^ |', '2\r\n', '| x | 2 |'],
  ['| /a/ | A |\n| ^ | |', 'ta\r\nka\r\n', '| ta  |   |\n| ka  |   |'],
  ['| /a/ | A |\n| x | ^ |\n| y | |', '1\r\n2\r\n', '| x   | 1 |\n| y   | 2 |'],
])('one cell or one column splits no row of %j', (marked, text, end) =>
  expect(pasted(marked, { text }).slice(-end.length)).toBe(end),
);
