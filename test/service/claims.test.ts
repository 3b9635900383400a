/** Results claim no more than is so, and advise only what can work. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../server/src/engine/refusal';
import {
  printed,
  analyse,
  comparative,
  drawn,
  fault,
  findings,
  json,
  lines,
  tableaux,
} from '../support/service';

const exported = async (files, to) => (await json('convert', files, { to })).text;

describe('advice', () => {
  const advised = async (files, options) =>
    (await drawn('actions', 'learn', files, options)).flatMap(({ actions }) =>
      actions.map((action) => action.options?.learner),
    );
  const VARYING = '\n| /v/ | C1 | C2 |\n| -> a | * | |\n| -> b | | * |\n';
  const GANG = tableaux([
    [
      [0, 1],
      [1, 0],
    ],
    [
      [1, 0],
      [0, 2],
    ],
  ]);

  test.each([
    ['a bounded winner', fault('bounded.tableau'), []],
    [
      'a plain contradiction',
      tableaux([
        [
          [0, 1],
          [1, 0],
        ],
        [
          [1, 0],
          [0, 1],
        ],
      ]),
      [],
    ],
    ['a gang effect', GANG, ['hg']],
    ['free variation', VARYING, ['maxent']],
    ['both', GANG + VARYING, ['maxent']],
  ])('on %s', async (_, files, learners) => expect(await advised(files)).toEqual(learners));

  test('after a learner that cannot settle on variation', async () =>
    expect(await advised(VARYING, { learner: 'hg-online', maxData: 50 })).toEqual(['maxent']));

  test('beside variation, a conflict’s fix is not hg', async () => {
    const [{ fixes }] = await findings(GANG + VARYING, 'incompatible');
    expect(fixes.flatMap(({ options }) => options?.learner ?? [])).toEqual(['maxent']);
  });
});

test.each(['check', 'learn', 'arguments'])(
  'under restrict:, %s blames no row that is not needed',
  async (id) => {
    expect((await json(id, fault('restrict-not-minimal.tableau'))).conflict).toEqual([6]);
    const row = fc
      .array(fc.constantFrom('W', 'L', 'e'), { minLength: 4, maxLength: 4 })
      .map((letters) => letters.join(''));
    const conflictOf = async (rows) =>
      (await json(id, `restrict: C1 >> C2; C3 >> C4\n${comparative(...rows)}`)).conflict ?? [];
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 2, maxLength: 6 }), async (rows) => {
        const blamed = (await conflictOf(rows)).map((line) => rows[line - 3]);
        for (const i of blamed.length > 1 ? blamed.keys() : [])
          expect(await conflictOf(blamed.toSpliced(i, 1))).toEqual([]);
      }),
    );
  },
);

test.each([
  [10, 3],
  [25, 3],
  [28, 3],
  [45, 3],
  [38, 2],
  [41, 2],
  [60, 2],
])(
  'a chain of %i constraints, each outweighing %i marks of the next, gets the least weights or a refusal',
  async (size, marks) => {
    const only = (c, count) => Array.from({ length: size }, (_, d) => (d === c ? count : 0));
    const text = tableaux(Array.from({ length: size - 1 }, (_, c) => [only(c + 1, marks), only(c, 1)]));
    const least = Array.from({ length: size }, (_, c) => (marks ** (size - c) - 1) / (marks - 1));
    const outcome = await json('learn', text, { learner: 'hg' }).then(
      ({ values }) => Object.values(values),
      (error) => error instanceof Refusal && error.message,
    );
    expect(least[0] < 1e9 ? [least] : [least, expect.stringMatching(/too far apart/)]).toContainEqual(
      outcome,
    );
  },
);

test('words that no given hierarchy explains count against P', async () => {
  const result = await analyse('cophonologies', 'examples/dutch.otdata', {
    given: ['examples/hierarchies/dutch-a.hierarchy'],
  });
  expect(result.json().p).toBe(15 ** 2 / 24 ** 2);
  expect(result.blocks()[0].text).toMatch(
    /^1 class, of 15, which leaves 9 of 24 unexplained\. Over all 24, P = 0\.3906\. None/,
  );
});

test('cross-validation gives no figure where a fold’s weights are not unique', async () => {
  const heldOut = async (options) =>
    (await json('learn', 'examples/variation.tableau', { learner: 'maxent', folds: 3, ...options }))
      .crossValidation.logLikelihood;
  expect([await heldOut({}), await heldOut({ sigma: 10 })]).toEqual([null, expect.any(Number)]);
});

describe('exports', () => {
  test.each(['praat', 'otsoft', 'csv', 'tableau'])(
    '%s keeps the arguments of two tableaux for one input',
    async (to) => {
      const source = fault('same-input.tableau');
      const files = {
        a: await exported(source, to),
        'a.PairDistribution': await exported(source, 'praat-pairs'),
      };
      expect((await json('arguments', files)).basis).toEqual([
        { '*Voice': 'W', Ident: 'L' },
        { Dep: 'W', Ident: 'L' },
      ]);
    },
  );

  test.each([
    ['| /a/ | A | "H" |\n| -> x | 1 | 0.5 |\n| y | 2 | 1.5 |', /H will not be read as a constraint/],
    ['| /a/ | A |\n| -> x | |\n\n| /a/ | A |\n| -> y | * |\n| z | |', /\/a\/ will have other rows/],
  ])('one that would read back otherwise says so: %j', async (text, note) =>
    expect((await json('convert', text, { to: 'otsoft' })).notes).toEqual([expect.stringMatching(note)]),
  );

  test.each([
    ['variation', '| -> a | * | |\n| -> b | | * |'],
    ['a bounded winner', '| -> a | * | * |\n| b | | * |'],
  ])('%s in one tableau leaves the other its fatal mark and shading', async (_, rows) => {
    const text = lines('| /a/ | A | B |', '| -> x | | * |', '| y | * | |', '', '| /b/ | A | B |', rows);
    const [first, second] = await printed(text);
    expect(first.rows[1]).toMatchObject({ cells: ['*!', ''], shadedFrom: 1 });
    expect(second.rows[0]).toMatchObject({ sign: '☞', shadedFrom: undefined });
    expect((await json('convert', text, { to: 'latex' })).readAs).toEqual([
      expect.stringMatching(/:5: \/b\/ has no part/),
    ]);
  });

  test('a file of contenders marks its winners, and tells MaxEnt what it is good for', async () => {
    const text = (await analyse('contenders', fault('contenders-maxent.otdata'))).output();
    expect(text).toMatch(/^# Contenders only: good for rankings[^]*\| -> /);
    expect((await json('learn', text, { learner: 'maxent' })).readAs).toEqual([
      expect.stringMatching(/:1: .*contenders only/),
    ]);
  });
});
