import { describe, expect, test } from 'vitest';
import { applyEdits, brief, fault, findings, json, lines, parse, said } from '../support/service';
import { read } from '../support/files';

const table = (winner, loser = 'y') => lines('| /a/ | A | B |', `| ${winner} | | * |`, `| ${loser} | * | |`);
const CLEAN = ['A B', '/a/ x=1:01 y:10'];

describe('signs and labels', () => {
  const HANDS = [
    '->',
    '–>',
    '—>',
    '-->',
    '=>',
    '→',
    '⇒',
    '➔',
    '☞',
    '☞\ufe0f',
    '☛',
    '👉',
    '👉🏽',
    '✓',
    '✔',
    '\uf046',
    '\uf0e0',
  ];

  test.each(HANDS)('%s marks the winner, before or after any label', async (hand) => {
    for (const label of ['', 'a.', 'ii.', '(a)', 'b)', '(iv)', '12.', '3a.', 'c′.'])
      for (const cell of [`${label} ${hand} x`, `${hand} ${label} x`, `${label}${hand}x`])
        expect(await said(table(cell, `${label} y`)), cell).toEqual(CLEAN);
  });

  test.each(['x ✓', 'x ☞'])('so does the picture in “%s”', async (cell) =>
    expect(await said(table(cell))).toEqual(CLEAN),
  );

  test('a dash from a word processor hides no conflict', async () =>
    expect(await json('check', fault('other-arrow.tableau'))).toMatchObject({
      consistent: false,
      conflict: [4, 9],
    }));

  test.each([
    ['☹ x', '☞ y'],
    ['☹ x', '💣 y'],
    ['☞ x', '☜ y'],
    ['☞ x', 'y ☜'],
    ['☹ x', 'y'],
    ['\uf04c x', '\uf046 y'],
    ['a. ☞ x', 'b. 💣☞ y'],
  ])('of “%s” and “%s”, the first is attested', async (first, second) =>
    expect(await said(table(first, second))).toEqual(CLEAN),
  );

  test('a frown’s form can be bounded', async () =>
    expect(brief(await findings(fault('frown.tableau')))).toEqual(['3 bounded', '4 read-as']));

  test.each(['✗ y', '❀ y', '(☞) y', 'y ←', '> y'])('the unknown sign in “%s” is pointed out', async (cell) =>
    expect(brief(await findings(table('-> x', cell)))).toEqual(['3 read-as']),
  );

  test('a foot is no label', async () =>
    expect(await said(table('-> (H) L', '(L) L'))).toEqual(['A B', '/a/ (H) L=1:01 (L) L:10']));

  test.each([
    [['| | /a/ | A | B |', '| a. ☞ | x | | * |', '| b. | y | *! | |']],
    [['| /a/ | | A | B |', '| ☞ | x | | * |', '| | y | * | |']],
    [['| | | /a/ | A | B |', '| (a) | ☞ | x | | * |', '| (b) | | y | * | |']],
  ])('labels and hands may have columns of their own: %j', async (rows) => {
    const text = lines('ranking: B >> A', ...rows, '', '| /b/ | A | B |', '| -> p | * | |', '| q | | * |');
    expect(await said(lines(...rows))).toEqual(CLEAN);
    const [{ fixes }] = await findings(text, 'incompatible');
    expect((await said(applyEdits(text, fixes[0].edits)))[1]).toBe('/a/ x:01 y=1:10');
  });
});

describe('names that look alike', () => {
  const two = (first, second) =>
    lines(
      `| /a/ | ${first} | B |`,
      '| -> x | | * |',
      '| y | * | |',
      '',
      `| /b/ | ${second} | B |`,
      '| -> x | * | |',
      '| y | | * |',
    );

  test.each([
    ['*g', '*ɡ'],
    ['*ə', '*ә'],
    ['*V:', '*Vː'],
    ['*C', '*С'],
    ['Max-IO', 'Max–IO'],
    ['*A', '∗A'],
    ['*k’', "*k'"],
    ['Max', 'Ma\u200bx'],
  ])('%s and %s are one, so their conflict shows', async (first, second) =>
    expect(await json('check', `ranking: ${second} >> B\n${two(first, second)}`)).toMatchObject({
      consistent: false,
      constraints: [first, 'B'],
      readAs: [expect.stringMatching(/:6: .*U\+/)],
    }),
  );

  test('side by side they stay two, with a warning', async () => {
    const text = lines('| /a/ | *g | *ɡ |', '| -> x | | * |', '| y | * | |');
    expect([(await said(text))[0], brief(await findings(text))]).toEqual(['*g *ɡ', ['1 similar-name']]);
  });

  test.each([
    ['Max', 'MAX', true],
    ['Max', 'Mxa', true],
    ['NoCoda', 'No Coda', true],
    ['NoCoda', 'NoCdoa', true],
    ['*Coda', 'Coda', true],
    ['ONSET', 'ONSTE', true],
    ['Ident(voice)', 'Ident[voice]', true],
    ['Ident(voice)', 'Ident(voce)', true],
    ['Max-C', 'Max-V', false],
    ['MaxC', 'MaxV', false],
    ['Max', 'Max-C', false],
    ['*NC', '*CC', false],
    ['*CCC', '*CCV', false],
    ['WSP', 'SWP', false],
    ['Align-L', 'Align-R', false],
    ['*si', '*su', false],
    ['Ident(+voice)', 'Ident(-voice)', false],
    ['Coda1', 'Coda2', false],
  ])('%s and %s: a slip is %s', async (first, second, isSlip) =>
    expect(await findings(two(first, second), 'similar-name')).toHaveLength(Number(isSlip)),
  );
});

describe('settings as a word processor leaves them', () => {
  test.each(['A » B', '“A” >> ‘B’', '„A“ ≫ B'])('ranking: %s', (ranking) =>
    expect(parse(`ranking: ${ranking}\n${table('-> x')}`)).toMatchObject({
      findings: [],
      ranking: { reading: 'any-order', strata: [[0], [1]], values: [0, -1] },
    }),
  );

  test.each(['“a, b” » c', '“a, b” = 1,5\nc = 0,5'])('a hierarchy %j', (text) =>
    expect(parse(text, 'ot-hierarchy').strata.map(([name]) => name.text)).toEqual(['a, b', 'c']),
  );

  test.each(['A = 1,5, B = 0,25', 'A=1,5,B=0,25', 'A = 1,5; B = 0,25'])('weights: %s', (weights) =>
    expect(parse(`weights: ${weights}\n${table('-> x')}`).values.values).toEqual([1.5, 0.25]),
  );

  test('a comma that may group thousands is refused', async () => {
    expect(parse(`weights: A = 1,000\n${table('-> x')}`).findings[0].message).toMatch(/without the comma/);
    await expect(json('learn', table('-> x'), { learner: 'gla', maxData: '1,000' })).rejects.toThrow(
      /--max-data: 1,000 could be/,
    );
  });

  test('an option takes a decimal comma', async () =>
    expect((await json('learn', table('-> x'), { learner: 'maxent', sigma: '0,5' })).settings.sigma).toBe(
      0.5,
    ));

  // The one row has two W's and one L, so one update gives each W the promotion at l = 1, w = 2.
  test.each([
    ['l/w', 1 / 2],
    ['l/(w+1)', 1 / 3],
    ['1/3', 1 / 3],
    ['0,5 l/w', 1 / 4],
    ['1/w', 1 / 2],
    ['2/3 * l / w', 1 / 3],
    ['2', 2],
  ])('the promotion %s', async (promotion, gain) => {
    const { values } = await json('learn', '| | A | B | C |\n| r | W | W | L |', {
      learner: 'gla',
      promotion,
    });
    expect(values.A).toBeCloseTo(gain, 12);
  });
});

describe('rows that repeat', () => {
  test('count once, or add up where they are attested', async () => {
    const text = lines(
      '| /a/ | A | B |',
      '| -> x | | * |',
      "| -> [x] 'gloss' | | * |",
      '| -> y | * | |',
      '| y | * | |',
    );
    expect([await said(text), brief(await findings(text, 'read-as', 'duplicate-candidate'))]).toEqual([
      ['A B', '/a/ x=2:01 y=1:10'],
      ['3 read-as', '5 duplicate-candidate'],
    ]);
  });

  test('with other marks are never hidden structure', async () =>
    expect(await json('learn', table('-> x', '-> x'))).toMatchObject({
      learner: 'rcd',
      converged: false,
      readAs: [expect.stringMatching(/:3: x is already/)],
    }));
});

describe('columns and rows of a weighted tableau', () => {
  test('weights, harmonies and probabilities are no marks', async () => {
    const text = lines(
      '| /a/ | A | B | H | p |',
      '| weight | 2 | 1 | | |',
      '| -> x | 0 | 1 | -1 | 0.73 |',
      '| y | 1 | 0 | -2 | 0.27 |',
    );
    expect([await said(text), parse(text).values.values]).toEqual([CLEAN, [2, 1]]);
  });

  test.each([
    ['H', '*', ''],
    ['Harmony', '0', '1'],
    ['P', '1', '0'],
    ['"p"', '0.5', '0.25'],
  ])('the constraint %s stays one', async (name, first, second) =>
    expect(
      (
        await json(
          'check',
          lines(`| /a/ | A | ${name} |`, `| -> x | 1 | ${first} |`, `| y | 2 | ${second} |`),
        )
      ).constraints,
    ).toHaveLength(2),
  );
});

describe('fatal marks under a ranking line', () => {
  const marked = (ranking, x, y) =>
    lines(`ranking: ${ranking}`, '| /a/ | A | B |', `| -> x | ${x} |`, `| y | ${y} |`);

  test.each([
    ['A >> B', ' | *!', '* | ', ' | *', '* | '],
    ['A >> B', ' | *', '* | *!', ' | *', '*! | *'],
    ['A >> B', '* | ', '*!* | ', '* | ', '**! | '],
    ['A >> B', '1 | 0', '1! | 2', '1 | 0', '1 | 2!'],
  ])('%s: %j and %j', async (ranking, x, y, rightX, rightY) => {
    const text = marked(ranking, x, y);
    const [{ code, fixes }, ...rest] = await findings(text, 'misplaced-fatal');
    const unspaced = (each) => each.replaceAll(' ', '');
    expect([code, rest, unspaced(applyEdits(text, fixes[0].edits))]).toEqual([
      'misplaced-fatal',
      [],
      unspaced(marked(ranking, rightX, rightY)),
    ]);
  });

  test.each([
    ['A >> B', ' | *', '* | '],
    ['A >> B', ' | *', '*!* | '],
    ['A >> B', ' | *', '**! | '],
    ['A, B', ' | ', '*! | *!'],
  ])('%s: %j and %j are in order', async (ranking, x, y) =>
    expect(await findings(marked(ranking, x, y), 'misplaced-fatal')).toEqual([]),
  );

  test('without that line, none is misplaced', async () =>
    expect(
      await findings(read(fault('fatal-mark.tableau')).replace(/^ranking.*/, ''), 'misplaced-fatal'),
    ).toEqual([]));
});
