import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { annotate, quickCheck } from '../../server/src/service';
import { best, permutations, refinements, tablesOf, upTo } from '../support/brute-force';
import { read } from '../support/files';
import {
  applyEdits,
  brief,
  comparative,
  findings,
  json,
  lines,
  parse,
  sourcesOf,
  tableaux,
  words,
} from '../support/service';

const VOICING = read('examples/voicing.tableau');

test('each variant that the ranking line rules out is a wrong winner, even one that can never win', async () => {
  const rows = ['| -> p | 1 | 1 |', '| -> q | 0 | 1 |', '| -> r | 1 | 0 |'];
  const found = await findings(lines('ranking: A >> B', '| /x/ | A | B |', ...rows));
  expect(brief(found)).toEqual(['2 variation', '3 wrong-winner', '3 bounded', '5 wrong-winner']);
});

describe('conflicts', () => {
  test('are explained in a linguist’s words, and their rows link to each other', async () => {
    const found = await findings('examples/conflict.tableau');
    expect(brief(found)).toEqual(['6 incompatible', '15 incompatible']);
    expect(found[0].message).toContain(
      '/da/ → da needs IdentOnset or Ident above *Voice; /di/ → ti needs *Voice above both',
    );
    expect(found.map(({ related }) => related.map(({ span }) => span.line + 1))).toEqual([[15], [6]]);
    expect(await findings(applyEdits(read('examples/conflict.tableau'), found[1].fixes[0].edits))).toEqual(
      [],
    );
  });

  test('are each shown, and the quick check shows the first', async () => {
    const text = comparative('WLee', 'eeWL', 'LWee', 'WeeL', 'eeLW');
    expect(brief(await findings(text))).toEqual([
      '2 incompatible',
      '3 incompatible',
      '4 incompatible',
      '6 incompatible',
    ]);
    expect(quickCheck(parse(text))).toHaveLength(2);
  });

  test('take restrict: into account', async () => {
    const [{ message }] = await findings(`restrict: C2 >> C1\n${comparative('WL')}`);
    expect(message).toContain('r1 needs C1 above C2; restrict: puts C2 above C1');
  });
});

test('check agrees with brute force on consistency, bounded winners and losers that never win', () =>
  fc.assert(
    fc.asyncProperty(tablesOf(4), async (tables) => {
      const orders = permutations(upTo(4));
      const canWin = (rows, row) => orders.some((order) => best(rows, order).includes(row));
      const { consistent, diagnostics } = await json('check', tableaux(tables));
      const count = (code) => diagnostics.filter((each) => each.code === code).length;
      expect(consistent).toBe(
        orders.some((order) => tables.every((rows) => best(rows, order).includes(rows[0]))),
      );
      expect(count('bounded')).toBe(tables.filter((rows) => !canWin(rows, rows[0])).length);
      expect(count('never-wins')).toBe(
        tables.flatMap((rows) => rows.slice(1).filter((row) => !canWin(rows, row))).length,
      );
    }),
  ));

test('a ranking line is wrong exactly when some resolution of its commas picks another winner', () =>
  fc.assert(
    fc.asyncProperty(tablesOf(4, { tables: 1 }), async ([rows]) => {
      const winner = best(rows, [1, 3, 0, 2])[0];
      const wrong = refinements([
        [0, 1],
        [2, 3],
      ]).some((order) => !best(rows, order).includes(winner));
      expect(
        await findings(`ranking: C1, C2\n${tableaux([[winner, ...rows]])}`, 'wrong-winner'),
      ).toHaveLength(Number(wrong));
    }),
  ));

test.each([
  [
    tableaux([
      [
        [1, 1],
        [0, 1],
      ],
    ]),
    '2 bounded',
    'c0 can never win for /i0/: c1 does better on C1 and worse on nothing.',
  ],
  [
    tableaux([
      [
        [1, 1],
        [0, 2],
        [2, 0],
      ],
    ]),
    '2 bounded',
    'c0 can never win for /i0/: under every ranking, c1 or c2 beats it.',
  ],
  [comparative('WL', 'eL'), '3 bounded', 'an L and no W'],
  [
    tableaux([
      [
        [1, 1],
        [1, 1],
      ],
    ]),
    '3 tie',
    'c1 has the same violations as the winner c0',
  ],
  [comparative('WL', 'ee'), '3 tie', 'no W and no L'],
  [
    tableaux(
      [
        [
          [1, 0],
          [0, 1],
        ],
      ],
      false,
    ),
    '1 no-winner',
    '/i0/ has no winner',
  ],
  [lines('| /a/ | A | B |', '| -> x | * | |', '| -> y | | * |'), '1 variation', 'between x and y'],
  [
    lines('| /a/ | A | B |', '| -> x | * | |', '| é | | * |', '| e\u0301 | | * |'),
    '4 duplicate-candidate',
    'on line 3',
  ],
  [
    tableaux([
      [
        [0, 0, 1],
        [0, 1, 0],
      ],
    ]),
    '1 unviolated',
    'Nothing violates C1',
  ],
  [`${VOICING}\n| /ta/ | Ident |\n| -> ta | |`, '14 missing-column', 'IdentOnset and *Voice'],
  [
    `ranking: IdentOnset >> Ident >> *Voice\n${VOICING}`,
    '12 wrong-winner',
    'picks rad for /rad/, not rat: Ident prefers rad, and outranks *Voice.',
  ],
  [`ranking: IdentOnset >> Ident, *Voice\n${VOICING}`, '12 wrong-winner', 'can pick rad'],
  [`ranking: IdentOnset >> *Voise\n${VOICING}`, '1 unknown-constraint', 'Did you mean *Voice?'],
])('%#: one finding, in its place and with its reason', async (text, place, reason) => {
  const found = await findings(text);
  expect(brief(found)).toEqual([place]);
  expect(found[0].message).toContain(reason);
});

test.each(['ident', 'Id ent', 'Idnet', 'Idemt'])(
  '%s beside Ident gets a rename that makes them one',
  async (typo) => {
    const text = VOICING.replace(/(\/rad\/.*)Ident /, `$1${typo} `);
    const [{ fixes }] = await findings(text, 'similar-name');
    expect(applyEdits(text, fixes[0].edits)).toBe(VOICING);
  },
);

test('names that share a header, or differ by a number, are distinct', async () => {
  expect(await findings(lines('| /a/ | Max | MAX | Con1 |', '', '| /b/ | Con2 |'), 'similar-name')).toEqual(
    [],
  );
});

test.each([
  [true, VOICING, []],
  [false, read('examples/conflict.tableau'), [6, 15]],
  [false, `${read('examples/conflict.tableau')}| oops |\n`, [6, 15]],
  [null, `${VOICING}| oops |\n`, []],
  [null, tableaux([[[1], [0]]], false), []],
  [null, VOICING.replace('| rad ', '| -> rad'), []],
])('%#: consistent is %s', async (consistent, text, conflict) => {
  expect(await json('check', text)).toMatchObject({ consistent, conflict });
});

describe('word lists', () => {
  test('a word that no ranking explains gets its bounders, and a weight that rescues it', async () => {
    const [finding] = await findings(words('fo2L.noL.loL.gie1L'));
    const [, bounders] = /\(L2 L\) \(L L1\) always loses to ([^;]*);/.exec(finding.message);
    expect(bounders.split(' or ').sort()).toEqual(['(L L2) (L L1)', '(L2 L) (L1 L)']);
    expect(finding.fixes[0].edits[0].text).toBe('fo2L.noL.loL.gie1H');
  });

  test('words that no one ranking explains lead to co-phonologies', async () => {
    const found = await findings(words('ta1L', 'aL.mar1H', 'se1L.ferH'));
    expect(brief(found)).toEqual(['2 incompatible', '3 incompatible']);
    expect(found[0].fixes).toMatchObject([{ analysis: 'cophonologies' }, { analysis: 'suggest' }]);
  });

  test('each word shows its winner and score', async () => {
    const shown = annotate(await sourcesOf('examples/hebrew.otdata')).map(({ text }) => text);
    expect([shown[0], shown.at(-1)]).toEqual(['✓ 3  → (L H1)', '✗ 0  → (L H1)']);
  });

  test.each([
    [{}, '1 syntax', 'h: There is no such file.'],
    [
      { h: 'parse >>\nfootbim' },
      '1 unknown-constraint',
      'h:2: There is no constraint “footbim”. Did you mean footbin?',
    ],
  ])('a faulty hierarchy is reported at the setting', async (files, place, message) => {
    const found = await findings({ ...words('hierarchy: h', 'ta1L'), ...files });
    expect([brief(found), found[0].message]).toEqual([[place], message]);
  });

  test('a typo among stress constraints is reported in the hierarchy itself', async () => {
    expect(brief(await findings({ 'a.hierarchy': 'parse, wsp >> footbim' }))).toEqual([
      '1 unknown-constraint',
    ]);
    expect(await findings({ 'a.hierarchy': 'Onset >> Max >> Parse' })).toEqual([]);
  });
});
