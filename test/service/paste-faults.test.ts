/** Pastes and imports that once lost something, or made data of what was none. */
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../server/src/formats/samples';
import { paste } from '../../server/src/service';
import { read, scratch } from '../support/files';
import { edited } from '../support/lsp-client';
import { fault, findings, json, parse, said } from '../support/service';
import { rowsOf, workbook, workbookWith } from '../support/workbook';

/** The text after a paste at its ^, or over what is between two; and what the user is told. */
function pasted(marked, clipboard, format = 'ot-tableau') {
  const [start, end = start] = [...marked.matchAll(/\^/g)].map(({ index }) => {
    const above = marked.slice(0, index).replace('^', '').split('\n');
    return { line: above.length - 1, character: above.at(-1).length };
  });
  const text = marked.replaceAll('^', '');
  const placed = paste(parse(text, format), { ...clipboard, range: { start, end } });
  return {
    text: placed?.range && edited(text, [{ range: placed.range, newText: placed.text }]),
    message: placed?.warning ?? placed?.refusal,
  };
}
const cells = (...rows) => ({ text: `${rows.join('\r\n').replaceAll('|', '\t')}\r\n` });
const rowsIn = ({ text }) =>
  text
    .split('\n')
    .filter((line) => /^\|(?!-)/.test(line))
    .map((line) => line.replace(/ *\| */g, '|').slice(1, -1));

const TABLE = '| /a/ | A | B |\n|-|-|-|\n| -> x | | * |\n| y | * | |\n';

describe('in a tableau', () => {
  test.each([
    ['right below it', `${TABLE}^`, '/b/'],
    ['in a row', TABLE.replace('y', 'y^'), 'input'],
  ])('a tableau with bars that is pasted %s stands apart', async (_, marked, input) => {
    const { text } = pasted(marked, { text: `| ${input} | B | A |\n| -> z | * | |\n` });
    expect(await said(text)).toEqual(['A B', '/a/ x=1:01 y:10', `${input} z=1:01`]);
  });

  test('rows that are pasted with their comment join it', async () => {
    const { text } = pasted(TABLE.replace('y', 'y^'), { text: '# c\n| z | * | * |\n' });
    expect(await said(text)).toEqual(['A B', '/a/ x=1:01 y:10 z:11']);
    expect(text).toContain('# c');
  });

  test.each([
    ['one row too many', TABLE.replace('x | ', 'x | ^'), ['1|0', '0|1', '1|1'], /take 3 rows.*has 2 rows/],
    ['one column too many', TABLE.replace('x | ', 'x | ^'), ['1|0|1'], /3 columns.*2 columns/],
    ['the cursor on a candidate', TABLE.replace('x', 'x^'), ['1|0', '0|1'], /all marks/],
    ['the cursor in the header', TABLE.replace('A', 'A^'), ['1|0', '0|1'], /all marks/],
    ['a name, and a cell too many', TABLE.replace('x', 'x^'), ['z|1|0|1'], /a candidate, and then A and B/],
  ])('numbers with %s are not pasted', (_, marked, rows, why) =>
    expect(pasted(marked, cells(...rows))).toEqual({ text: TABLE, message: expect.stringMatching(why) }),
  );

  test('a column of candidates becomes rows, with the bars in line', () =>
    expect(pasted(`${TABLE}^`, cells('patata', '☞ t͡ʃa')).text.split('\n').slice(1)).toEqual([
      '|--------|---|---|',
      '| -> x   |   | * |',
      '| y      | * |   |',
      '| patata |   |   |',
      '| ☞ t͡ʃa  |   |   |',
      '',
    ]));

  test('a column of candidates names the rows that have marks and no name', () =>
    expect(rowsIn(pasted('| /a/ | A |\n| ^ | * |\n| | ** |', cells('x', 'y')))).toEqual([
      '/a/|A',
      'x|*',
      'y|**',
    ]));

  test('a mark goes under its own constraint in a row that stops after its candidate', () =>
    expect(
      rowsIn(pasted('segments: ipa\n| /a/ | Max | Dep |\n| a | | ^ |\n| ta |', cells('0', '1'))).at(-1),
    ).toBe('ta||1'));

  test('rows take the place of those that are selected', () =>
    expect(rowsIn(pasted(TABLE.replace('| -> x', '^| -> x').replace('| y', '^| y'), cells('z|*|*')))).toEqual(
      ['/a/|A|B', 'z|*|*', 'y|*|'],
    ));

  test.each(['| z | * | * |\n', '# why\n'])('the copied line %j goes above the row of the cursor', (text) =>
    expect(pasted(TABLE.replace('y', 'y^'), { text }).text.split('\n')[3].replace(/ +/g, ' ')).toBe(
      text.trim(),
    ),
  );

  test.each(['ranking: A >> B\nweights: A = 1\n', 'These are the data.\nThey are from Dutch.\n'])(
    'below it, %j stays text',
    (text) => expect(pasted(`${TABLE}^`, { text })).toEqual({}),
  );

  test.each(['tableau', 'sounds'])('a whole tableau takes the place of the sample of %s', async (kind) =>
    expect(await said(pasted(`${SAMPLES[kind].text}^`, cells('/ta/|A|B', '☞ ta||*', 'a|*|')).text)).toEqual([
      'A B',
      '/ta/ ta=1:01 a:10',
    ]),
  );
});

describe('in a table of paradigms', () => {
  const NEW = SAMPLES.paradigms.text.replace("'bread'", "^'bread'^");
  const OWN = "| | sg | pl |\n| 'cap' | ^pɛt | pɛtə |\n| 'web' | ʋɛp | |\n";
  const into = (marked, ...rows) => pasted(marked, cells(...rows), 'ot-paradigm');

  test.each(['|sg|pl', 'gloss|one|many', 'Noun|Nom.|Gen.', '|nominative|genitive'])(
    'a sheet under %j takes the place of the sample',
    (header) => expect(rowsIn(into(NEW, 'Dutch', header, 'bed|bɛt|bɛdə'))).toEqual([header, 'bed|bɛt|bɛdə']),
  );

  test('a sheet joins the user’s own table by its headings', () =>
    expect(rowsIn(into(OWN, 'gloss|PL|sg', 'bed|bɛdə|bɛt'))).toEqual([
      '|sg|pl',
      "'cap'|pɛt|pɛtə",
      'bed|bɛt|bɛdə',
      "'web'|ʋɛp|",
    ]));

  test('a sheet with other headings is not mixed with it', () =>
    expect(into(OWN, '|nom|gen', 'bread|xlep|xleba')).toEqual({
      text: OWN.replace('^', ''),
      message: expect.stringContaining('no column for “nom”'),
    }));

  test('a sheet replaces a table that is selected', () =>
    expect(rowsIn(into(`^${OWN.replace('^', '')}^`, '|nom|gen', 'bread|xlep|xleba'))).toEqual([
      '|nom|gen',
      'bread|xlep|xleba',
    ]));

  test('a column of forms goes into the column of the cursor', () =>
    expect(rowsIn(into(OWN.replace('^', '').replace('pɛtə', '^pɛtə'), 'pɛtən', 'ʋɛbən')).slice(1)).toEqual([
      "'cap'|pɛt|pɛtən",
      "'web'|ʋɛp|ʋɛbən",
    ]));
});

describe('raised letters and symbols', () => {
  test('in a tableau', () =>
    expect(rowsIn(pasted('^', { text: '\t', html: read(fault('raised-letters.html')) }))).toEqual([
      '/kʷa/|*Cʷ|Max_{IO}',
      '☞ kwa||*',
      'kʷa|*!|',
    ]));

  test.each([
    ['t<sup>h</sup>a', 'tʰa'],
    ['<sup>ŋ</sup>g<span style="vertical-align:super">w</span>a<sup>55</sup>', 'ᵑgʷa⁵⁵'],
    ['Max<sub>I</sub><sub>O</sub>', 'Max_{IO}'],
    ['Ident<sup>ONS</sup>', 'Ident^{ONS}'],
    ['p<sub>1</sub>a<sub>2</sub>', 'p₁a₂'],
    ['Parse-<span style="font-family:Symbol">s</span>', 'Parse-σ'],
    ['<font face="Symbol">m\uF06D ® Æ</font>', 'μμ → ∅'],
    ['<style><!--.font5 {font-family:Symbol, serif;}--></style>*<font class="font5">s</font>s', '*σs'],
    ['<span style="font-family:\'Segoe UI Symbol\'">s</span><sup>j</sup>', 'sʲ'],
    ['<span style="mso-bidi-font-family:Symbol">s</span><sup>j</sup>', 'sʲ'],
  ])('%s is pasted as %s, in any kind of file', (html, text) => {
    for (const format of ['ot-tableau', 'ot-data', 'ot-paradigm'])
      expect(pasted('^', { text: 'plain', html }, format).text).toBe(text);
  });

  test('the small number beside a W is still a count', async () => {
    const html =
      '<table><tr><td>/a/<td>A<td>B<tr><td>☞ x<td><td><sub>1</sub><tr><td>y<td>W<sub>2</sub><td>L</table>';
    expect(await said(pasted('^', { text: '\t', html }).text)).toEqual(['A B', '/a/ x=1:01 y:20']);
  });

  test('in a workbook, be they in a shared string, in a cell’s own, or in its font', async () => {
    const run = (text, property = '') => `<r>${property && `<rPr>${property}</rPr>`}<t>${text}</t></r>`;
    const [up, down] = ['superscript', 'subscript'].map((where) => `<vertAlign val="${where}"/>`);
    const fonts = ['Calibri', 'Wingdings', 'Symbol'].map((name) => `<font><name val="${name}"/></font>`);
    const parts = {
      'xl/sharedStrings.xml': `<sst><si>${run('A&amp;Max')}${run('IO', down)}</si><si>${run('*')}${run('s', '<rFont val="Symbol"/>')}</si></sst>`,
      'xl/styles.xml': `<styleSheet><fonts>${fonts.join('')}</fonts><cellStyleXfs><xf fontId="2"/></cellStyleXfs><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>`,
    };
    const rows = rowsOf('|/ta/|0|1', 'F|RAISED||*', '|ta|*|')
      .replace(/<c r="([CD]1)">/g, '<c r="$1" t="s">')
      .replace('<c r="A2"', '<c s="1" r="A2"')
      .replace('<t>RAISED</t>', run('t') + run('h', up) + run('a', '<b/>'));
    const folder = scratch({ 'a.xlsx': workbookWith(parts, { rows }) });
    expect(await said(join(folder, 'a.xlsx'))).toEqual(['A&Max_{IO} *σ', '/ta/ tʰa=1:01 ta:10']);
  });
});

test.each([
  ['printed', ['Final devoicing', '/bed/|*Voice|Ident', '☞ bet||*', 'bed|*!*|']],
  ['listed', ['Final devoicing', '|||*Voice|Ident', '/bed/|bet|1||*', '|bed||*!*|']],
])('a %s workbook keeps its title and its ! in an import, as in a paste', async (_, rows) => {
  const folder = scratch({ 'a.xlsx': workbook({ rows: rowsOf(...rows) }) });
  const imported = await json('convert', join(folder, 'a.xlsx'), { to: 'tableau' });
  for (const { text } of [imported, pasted('^', cells(...rows))])
    expect(text).toMatch(/^# Final devoicing\n[^]*\| bed +\| \*!\* +\|/);
});

describe('a paper', () => {
  const LATEX = read(fault('from-a-paper.tex'));
  const NOT_READ = /does not read LaTeX.*paste/;

  test.each([
    ['a.tex', LATEX],
    ['a.txt', '/pat/ & NoCoda, high & Max, low \\\\ \\hline\npa & & * \\\\\n'],
    ['a.tableau', LATEX],
  ])('in LaTeX is not read as %s', async (name, text) =>
    expect((await findings({ [name]: text }))[0].message).toMatch(NOT_READ),
  );

  test('in LaTeX is not pasted as a table', () => {
    expect(pasted('^', { text: LATEX })).toEqual({ message: expect.stringMatching(NOT_READ) });
    expect(pasted(TABLE.replace('x', 'x^'), { text: LATEX }).text).toBe(TABLE);
  });

  test('in Word is not told to try another encoding', async () => {
    const folder = scratch({ 'a.docx': zipSync({ 'word/document.xml': strToU8('<w:document/>') }) });
    await expect(json('learn', join(folder, 'a.docx'))).rejects.toThrow(/does not read Word.*paste/);
  });
});
