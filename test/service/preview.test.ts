import { describe, expect, test } from 'vitest';
import { nameRuns, proseRuns } from '../../server/src/formats/print/runs';
import { applyEdits, drawn, edited, findings, json, lines, printed } from '../support/service';

const HANDOUT = 'test/fixtures/handout.tableau';
const rowsOf = ({ rows }) =>
  rows.map(({ numbering = '', sign = '', form, cells }) => `${numbering}${sign}${form}|${cells.join('|')}`);
const namesOf = ({ columns }) => columns.map(({ name }) => name).join(' ');
const SMALL = lines(
  '| /a/ | Z | B | C | D |',
  '| a. -> x | | * | | * |',
  '| b. w | * | ** | | * |',
  '| c. y | * | | | * |',
);

test.each([
  ['Max_{IO}', '<Max>_IO'],
  ['Ident^{ONS}', '<Ident>^ONS'],
  ['*Voice', '<*Voice>'],
  ['Ident(voice)/Onset', '<Ident>(voice)</Onset>'],
  ['*σ_{μμμ}', '<*>σ_μμμ'],
  ['*VtV', '<*>VtV'],
  ['*[+nas]r', '<*>[+nas]r'],
  ['Max-r', '<Max->r'],
  ['footbin', '<footbin>'],
])('%s has its words in small capitals, and its sounds as they are', (name, runs) =>
  expect(
    nameRuns(name)
      .map(({ text, style }) => ({ caps: `<${text}>`, sub: `_${text}`, sup: `^${text}` })[style] ?? text)
      .join(''),
  ).toBe(runs),
);

describe('what is typed', () => {
  test('is printed: captions, glosses, letters, signs, and W and L', async () => {
    const [title, first, failing, , comparative] = await printed(HANDOUT);
    expect(title).toMatchObject({
      kind: 'paragraph',
      text: expect.stringMatching(/^Final devoicing in Dutch, German,/),
    });
    expect(first).toMatchObject({
      caption: { number: '(1)', text: 'Codas devoice: *Voice >> Ident' },
      input: '/rad/ ‘wheel’',
    });
    expect(rowsOf(first)).toEqual(['a.☞rat||||*', 'b.rad|||*! W|L', 'c.ra|*! W|||L', 'd.∅|*!**|||']);
    expect([namesOf(failing), ...rowsOf(failing)]).toEqual([
      'Ident(voice) *Voice',
      'a.💣bɛd||**',
      'b.☹bɛt|*!|*',
    ]);
    expect(rowsOf(comparative)).toEqual(['a.rat ~ rad|W|L']);
  });

  test('survives a .tableau export', async () =>
    expect(
      (await printed((await json('convert', HANDOUT, { to: 'tableau' })).text))
        .slice(0, 3)
        .map((item) =>
          item.rows ? [item.caption, item.rows.map(({ numbering, sign }) => [numbering, sign])] : item,
        ),
    ).toEqual(
      (await printed(HANDOUT))
        .slice(0, 3)
        .map((item) =>
          item.rows ? [item.caption, item.rows.map(({ numbering, sign }) => [numbering, sign])] : item,
        ),
    ));

  test('above a table needs no notice, unless it is a ranking without its key', async () => {
    expect(await findings(HANDOUT, 'title', 'syntax')).toEqual([]);
    expect((await findings(`Z >> B\n${SMALL}`, 'syntax'))[0].fixes[0].title).toBe('Make it the ranking line');
  });

  test('in a margin or as a frequency stays too', async () => {
    const [item] = await printed(
      lines('| | | /a/ | freq | A |', '| (i) | ☞ | x | 3 | |', '| (ii) | | y | 0 | * |'),
    );
    expect(rowsOf(item)).toEqual(['(i)☞x|3|', '(ii)y|0|*!']);
  });
});

describe('the options', () => {
  const RANKED = `ranking: Z >> B >> C >> D\n(7) Seven\n${SMALL}\n${SMALL.replace('/a/', '/b/ ‘bee’')}`;

  test('add W and L', async () =>
    expect(rowsOf((await printed(RANKED, { combination: true }))[0])).toEqual([
      'a.☞x||*||*',
      'b.w|*! W|** W||*',
      'c.y|*! W|L||*',
    ]));

  test.each([
    ['7', '/a/'],
    ['(7)', '/a/'],
    ['b', '/b/ ‘bee’'],
    ['/b/', '/b/ ‘bee’'],
  ])('take the tableau %s alone', async (input, own) =>
    expect((await printed(RANKED, { input })).map((item) => item.input)).toEqual([own]),
  );

  test('refuse a tableau that is not there', () =>
    expect(json('convert', RANKED, { to: 'latex', input: 'c' })).rejects.toThrow(
      'The file has (7) /a/ and /b/.',
    ));

  test('keep what matters, with the letters that the text cites', async () => {
    const [item] = await printed(RANKED, { trim: true });
    expect([namesOf(item), ...rowsOf(item)]).toEqual(['Z B', 'a.☞x||*', 'c.y|*!|']);
  });

  test('keep only the words that have a rival, and name the others', async () => {
    const list = {
      'a.otdata': lines('segments: ipa', 'ranking: NoCoda >> Max', '/pa/ -> pa', '/pat/ -> pa'),
    };
    const inputs = async (options) => (await printed(list, options)).map(({ input, text }) => input ?? text);
    expect(await inputs({})).toEqual(['/pa/', '/pat/', 'Ranking: NoCoda >> Max']);
    expect(await inputs({ trim: true })).toEqual([
      '/pat/',
      'No ranking is needed for /pa/ -> pa.',
      'Ranking: NoCoda >> Max',
    ]);
  });

  test.each([
    ['marks', 'Z B C D', ['a.☞x||||', 'b.w||||', 'c.y||||']],
    ['winner', 'Z B C D', ['a.x||*||*', 'b.w|*|**||*', 'c.y|*|||*']],
    ['Ranking', 'B C D Z', ['a.☞x|*||*|', 'b.w|** W||*|* W', 'c.y|L||*|* W']],
  ])('leave the %s blank, and nothing gives it away', async (blank, names, rows) => {
    const [item] = await printed(RANKED, { blank, combination: true });
    expect([namesOf(item), rowsOf(item)]).toEqual([names, rows]);
    expect(item.rows.map(({ shadedFrom }) => shadedFrom)).toEqual([undefined, undefined, undefined]);
    expect(item.columns[1].isTied ?? false).toBe(blank === 'Ranking');
  });

  test('add the definitions and the diagram, but not the diagram to an exercise on the ranking', async () => {
    const text = lines('segments: ipa', '| /pat/ | NoCoda | Max |', '| -> pa |', '| pat |');
    const kinds = async (blank) =>
      (await printed(text, { definitions: true, hasse: true, blank })).map(({ kind }) => kind);
    expect(await kinds()).toEqual(['definition', 'definition', 'tableau', 'paragraph', 'graph', 'paragraph']);
    expect(await kinds('ranking')).not.toContain('graph');
  });
});

test('a file with a fault is shown as far as it can be read, and is not exported', async () => {
  const text = `${SMALL}| d. half`;
  const [{ items, fault }] = await drawn('paper', 'convert', text);
  expect([items[0].rows.length, fault]).toEqual([3, expect.stringContaining(':5: This row has')]);
  await expect(json('convert', text, { to: 'latex' })).rejects.toThrow(fault);
});

test.each([
  ['| a. ☞ x | |\n| b. y | * |', '| a. x | |\n| b. ☞ y | * |'],
  ['| x | |\n| y | * |', '| x | |\n| -> y | * |'],
  ['| ☹ x | |\n| 💣 y | * |', '| x | |\n| -> y | * |'],
  ['| -> x | |\n| -> y | * |', '| x | |\n| -> y | * |'],
])('the hand moves to the second row of %j', (before, after) => {
  const text = `| /a/ | A |\n${before}`;
  expect(applyEdits(text, edited('makeWinner', text, { position: { line: 2, character: 0 } }).edits)).toBe(
    `| /a/ | A |\n${after}`,
  );
});

test.each([
  ['Dutch: devoicing', 0],
  ['Why Z >> B', 0],
  ['my ranking: B >> Z', 1],
  ['weights Z = 1, B = 5', 1],
  ['Rankng: B >> Z', 1],
])('above a table, “%s” has %i faults', async (line, count) =>
  expect(await findings(`${line}\n${SMALL}`, 'syntax')).toHaveLength(count),
);

test('a header without rows is printed, with its caption', async () =>
  expect(
    (await printed(`(1) To do\n| /b/ | Z |\n\n${SMALL}`, { fragment: true })).map(({ caption, rows }) => [
      caption?.text,
      rows.length,
    ]),
  ).toEqual([
    ['To do', 0],
    [undefined, 3],
  ]));

test('an exercise tells no answer in a caption or in a later step', async () => {
  expect((await printed(`(1) Z >> B\n${SMALL}`, { blank: 'ranking' }))[0].caption).toMatchObject({
    number: '(1)',
    text: '',
  });
  const steps = await printed('examples/derivations/clusters.otdata', { blank: 'winner', input: 'patka' });
  expect(steps.flatMap(({ input }) => input ?? [])).toEqual(['Step 1: /patka/', 'Step 2', 'Step 3']);
});

test('an exercise keeps a question with >>, says what it leaves out, and has a name of its own', async () => {
  const text = `${SMALL}\n1. Write it as M >> F.\n2. So z >> b.`;
  const [{ items, warnings, actions }] = await drawn('paper', 'convert', text, { blank: 'ranking' });
  expect(items.slice(1, 3).map((item) => item.text)).toEqual(['Write it as M >> F.', '']);
  expect(warnings).toEqual([expect.stringContaining('states the ranking: line 7.')]);
  expect(actions[0].name).toMatch(/-exercise\.docx$/);
});

test.each([
  ['So *VoiCoda >> Ident', true],
  ['Z >> B', true],
  ['M >> F >> Dep', true],
  ['Does it depend on X >> Y?', false],
  ['Fill in ___ >> ___', false],
])('an exercise on the ranking withholds “%s”: %s', async (caption, isWithheld) =>
  expect((await printed(`(1) ${caption}\n${SMALL}`, { blank: 'ranking' }))[0].caption.text).toBe(
    isWithheld ? '' : caption,
  ),
);

test('a ranking in the text is set with ≫', () =>
  expect(proseRuns({ text: 'So Max >> Dep.', names: ['Max', 'Dep'] }).map(({ text }) => text)).toEqual([
    'So ',
    'Max',
    ' ≫ ',
    'Dep',
    '.',
  ]));

test('a question may end the sheet, and a stray word may not', async () => {
  expect((await printed(`${SMALL}\nWhich ranking do you need?`)).at(-2)).toMatchObject({
    text: 'Which ranking do you need?',
  });
  expect((await printed(`${SMALL}\nGood luck`)).at(-2).text).toBe('Good luck');
  expect(await findings(`${SMALL}\nRanking Onset Max`, 'syntax')).toHaveLength(1);
  expect(await findings(`${SMALL}\nrat`, 'syntax')).toHaveLength(1);
});

test('an exercise stays blank when its tableau is gone', async () => {
  const [{ items, fault }] = await drawn('paper', 'convert', SMALL, { input: '2', blank: 'winner' });
  expect([items[0].rows[0].sign, fault]).toEqual([undefined, expect.stringContaining('no tableau for 2')]);
});
