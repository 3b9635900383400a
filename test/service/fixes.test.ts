/** A fix or an edit mends what it says it does, and loses nothing else that was typed. */
import { describe, expect, test } from 'vitest';
import { tableFromPaste } from '../../server/src/formats/grids/paste';
import { complete } from '../../server/src/service';
import { format } from '../../server/src/formats/edits/grid';
import { rename } from '../../server/src/formats/edits/rename';
import { applyEdits, edited, brief, findings, json, lines, parse } from '../support/service';

const TABLE = lines('| /x/ | Max | Dep |', '| -> a | * | |', '| b | | * |');
const fixed = async (text, code) =>
  (await findings(text, code))[0].fixes
    .filter(({ edits }) => edits)
    .map(({ edits }) => applyEdits(text, edits));
const edit = (id, text, name) => edited(id, text, { name });
const constraint = (key) => ({ kind: 'constraint', key });

test.each([
  ['ranking: Dep > Max', 'unknown-constraint', ['ranking: Dep >> Max']],
  ['ranking: Dep Max', 'unknown-constraint', []],
  ['ranking: Dep >> Max # my guess', 'unknown-constraint', []],
  ['ranking: Dep >> Deb', 'unknown-constraint', ['ranking: Dep >> Max']],
  ['note: from Kager', 'syntax', ['# note: from Kager']],
  ['rankng: Dep', 'syntax', ['ranking: Dep', '# rankng: Dep']],
])('the fixes for “%s”', async (line, code, results) =>
  expect(await fixed(`${line}\n${TABLE}`, code)).toEqual(results.map((result) => `${result}\n${TABLE}`)),
);

test('the rarer of two spellings is renamed first', async () => {
  const text = ['Idnet', 'Ident', 'Ident'].map((name) => TABLE.replace('Max', name)).join('\n');
  expect((await fixed(text, 'similar-name'))[0]).toBe(text.replace('Idnet', 'Ident'));
});

test('the winner’s mark moves only where it alone makes the winner, and a label stays one', async () => {
  expect(await fixed(lines('| /x/ | freq | A |', '| -> pa | 4 | * |', '| ba | 0 | |'), 'bounded')).toEqual(
    [],
  );
  expect(await fixed(lines('| /x/ | A |', '| a.☞pa | * |', '| b. ba | |'), 'bounded')).toEqual([
    lines('| /x/ | A |', '| a. pa | * |', '| b. ☞ ba | |'),
  ]);
});

test.each([
  ['**!W', '*!W'],
  ['2! W', '1! W'],
  ['W', '*W'],
])('the miscounted cell %s keeps its notes', async (cell, right) => {
  const table = (marks) =>
    lines(
      'grammar: examples/grammars/syllables.fsot',
      '| /pat/ | NoCoda |',
      '| -> (pa)<t> | 0 |',
      `| (pat) | ${marks} |`,
    );
  expect(await fixed(table(cell), 'miscounted')).toEqual([table(right)]);
});

describe('tone and vowel constraints', () => {
  test.each([
    ['a.tableau', lines('| /x/ | *L | *e |', '| -> a | * | |', '| b | | * |')],
    ['a.csv', 'Input,Output,Frequency,*L,*e\nx,a,1,1,0\nx,b,0,0,1'],
  ])('are names in the header of %s', async (name, text) =>
    expect((await json('learn', { [name]: text })).strata).toEqual([['*e'], ['*L']]),
  );

  test('do not make a header of a row that is cut off', async () =>
    expect((await findings(`${TABLE}\n| c | *L | *W |\n`, 'syntax'))[0].message).toMatch(/blank line above/));
});

test('a setting that runs on to a second line is an error', async () =>
  expect(brief(await findings(`ranking: Dep,\n  Max\n${TABLE}`, 'syntax'))).toEqual(['2 syntax']));

test('a comparative tableau leaves out free variation, and says so', async () => {
  const [{ text }] = edit(
    'toComparative',
    `${TABLE}\n${TABLE.replace('/x/', '/y/').replace('| b', '| -> b')}`,
  ).files;
  expect(text).toMatch(/^# Left out, for want of one winner: \/y\//);
  expect(await json('check', text)).toMatchObject({ consistent: true, candidates: 1 });
});

test('no edit to every header passes over one that is half typed', () => {
  const text = `${TABLE}\n| /y/ | Max | Dep | |\n`;
  expect(() => rename(parse(text), constraint('Max'), 'Max-IO')).toThrow(/line 5/);
  expect(() => edit('addConstraint', text, 'Onset')).toThrow(/line 5/);
});

test('a new name cannot change how the file reads', () => {
  const operators = 'gen oo (footbin xx wfl) oo parse';
  const renamed = applyEdits(
    operators,
    rename(parse(operators, 'ot-hierarchy'), constraint('parse'), 'a oo b'),
  );
  expect(parse(renamed, 'ot-hierarchy').strata[1].map(({ text }) => text)).toEqual(['a oo b']);
  expect(() => rename(parse(TABLE), constraint('Max'), '/m/')).toThrow(/as an input/);
  expect(() => rename(parse('/x/ | A\n-> a | *'), { kind: 'input', key: '/x/' }, '#pa#')).toThrow(/comment/);
  expect(() => edit('addConstraint', TABLE, '"Max"')).toThrow(/already/);
});

test('completion replaces the whole of a name with a comma in it', () => {
  const line = 'ranking: Dep >> Align(Stem, ';
  const { span } = complete(parse(`${line}\n${TABLE.replace('Max', 'Align(Stem, L)')}`), {
    line: 0,
    character: line.length,
  });
  expect(line.slice(span.start)).toBe('Align(Stem, ');
});

test('formatting keeps the alignment of a Markdown rule', () => {
  const text = lines('|/x/|A|B|', '|:--|:-:|--:|', '|a|*||');
  expect(applyEdits(text, format(parse(text))).split('\n')[1]).toBe('|:----|:-:|--:|');
});

test('a paste undoes a spreadsheet’s quotes', () =>
  expect(tableFromPaste('/da/\t"Max\nIO"\tB\n-> "t""a"\t*\t\n"t""a"\t\t*').table).toMatch(
    /^\| \/da\/ +\| Max IO \| B \|\n.*\n.*\n\| t"a /,
  ));
