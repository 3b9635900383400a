import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadSolver } from '../../server/src/host/solver';
import { tablesOf, upTo } from '../support/brute-force';
import { json, lines } from '../support/service';

const fit = (text, options) => json('learn', text, { learner: 'maxent', ...options });
const NAMES = ['C1', 'C2', 'C3', 'C4'];

test('weights are called unbounded or not unique just where a linear programme finds them so', async () => {
  const solve = await loadSolver();
  const row = (coefficients, atLeast = 0) => ({ coefficients, atLeast });
  const minus = (a, b = a.map(() => 0)) => a.map((x, c) => b[c] - x);
  const axis = (c) => upTo(4).map((d) => Number(d === c));
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      tablesOf(4),
      fc.infiniteStream(fc.constantFrom(0, 0, 1, 7)),
      fc.boolean(),
      fc.boolean(),
      async (tables, stream, negative, restricted) => {
        const counts = tables.map((rows) => rows.map((_, r) => stream.next().value + Number(r === 0)));
        const text = tables.map((rows, t) =>
          lines(
            `| /${t}/ | freq | ${NAMES.join(' | ')} |`,
            ...rows.map((marks, r) => `| c${r} | ${counts[t][r]} | ${marks.join(' | ')} |`),
          ),
        );
        const { values, unbounded, notUnique } = await fit(
          `${restricted ? 'restrict: C3 >> C2 >> C1\n' : ''}${text.join('\n')}`,
          { negative },
        );
        const walls = [
          ...(negative ? [] : upTo(4).map(axis)),
          ...(restricted ? [minus(axis(0), axis(1)), minus(axis(1), axis(2))] : []),
        ];
        const [heard, unheard] = [true, false].map((wanted) =>
          tables.flatMap((rows, t) =>
            rows.filter((_, r) => counts[t][r] > 0 === wanted).map((marks) => minus(rows[0], marks)),
          ),
        );
        const fixed = (differences) => differences.flatMap((each) => [row(each), row(minus(each))]);

        // A move that drives out some unheard candidate. It needs only the weights that are said to run away.
        const total = upTo(4).map((c) => unheard.reduce((sum, each) => sum + each[c], 0));
        const escapes = (still) =>
          solve({
            costs: [0, 0, 0, 0],
            floor: -1e4,
            rows: [
              ...fixed([...heard, ...still]),
              ...[...walls, ...unheard].map((each) => row(each)),
              row(total, 1),
            ],
          }) !== undefined;
        expect(unbounded.length > 0).toBe(escapes([]));
        seen.add(`${unbounded.length > 0} ${notUnique.length > 0}`);
        if (unbounded.length > 0) {
          expect(
            escapes(
              upTo(4)
                .filter((c) => !unbounded.includes(NAMES[c]))
                .map(axis),
            ),
          ).toBe(true);
          return;
        }

        // How far each weight can move with all the odds unchanged.
        const weights = Object.values(values);
        const rows = [
          ...fixed([...heard, ...unheard]),
          ...walls.map((wall) => row(wall, -wall.reduce((sum, x, c) => sum + x * weights[c], 0))),
          ...upTo(4).map((c) => row(minus(axis(c)), -1)),
        ];
        const moves = (c) =>
          [axis(c), minus(axis(c))].some((costs) => Math.abs(solve({ costs, floor: -1, rows })[c]) > 1e-5);
        expect(notUnique).toEqual(NAMES.filter((_, c) => moves(c)));
      },
    ),
    { numRuns: 300 },
  );
  expect(seen.size).toBe(4);
});

const twoForms = (x, y, marks) => lines('| /a/ | freq | A |', `| x | ${x} | |`, `| y | ${y} | ${marks} |`);

test.each([
  [1e12, 1, 1, Math.log(1e12)],
  [3, 1, 1e6, Math.log(3) / 1e6],
])('counts of %d and %d with %d marks have a finite, unique optimum', async (x, y, marks, weight) => {
  const { values, unbounded, notUnique } = await fit(twoForms(x, y, marks));
  expect([unbounded, notUnique]).toEqual([[], []]);
  expect(values.A / weight).toBeCloseTo(1, 6);
});

test('a weight runs to infinity however many marks the unheard form has', async () =>
  expect((await fit(twoForms(3, 0, 500))).unbounded).toEqual(['A']));

test('a weight that may grow, but need not, is not said to run away', async () => {
  const text = lines(
    '| /a/ | freq | A | B |',
    '| x | 10 | 0 | 1 |',
    '| y | 0 | 1 | 1 |',
    '| z | 0 | 1 | 0 |',
    '| w | 0 | 1 | 3 |',
  );
  expect(await fit(text)).toMatchObject({ unbounded: ['A'], notUnique: ['B'] });
});

test('parses that sound alike can trade their weights', async () => {
  const text = lines(
    '| /a/ | overt | freq | A | B |',
    '| x1 | x | 1 | * | |',
    '| x2 | x | | | * |',
    '| y | y | 1 | | |',
  );
  // The form x has the odds exp(−A) + exp(−B), which only need to add up to 1.
  expect((await fit(text)).notUnique).toEqual(['A', 'B']);
});

test('cross-validation gives no figure where a fold’s weights run to infinity', async () =>
  expect(
    (await fit(`${twoForms(20, 0, 1)}\n${twoForms(15, 5, 1).replace('/a/', '/b/')}`, { folds: 2 }))
      .crossValidation,
  ).toMatchObject({ logLikelihood: null }));

test('the smaller model of a likelihood-ratio test keeps the restrictions', async () => {
  const text = lines('restrict: A >> B', '| /a/ | freq | A | B |', '| x | 1 | | * |', '| y | 3 | * | |');
  await expect(fit(text, { without: 'A' })).rejects.toThrow(/must leave out the other too/);
  // A may not fall below B, so the best is an even split, with B or without.
  const { likelihoodRatio } = await fit(text, { without: 'B', negative: true });
  expect(likelihoodRatio.logLikelihood).toBeCloseTo(4 * Math.log(0.5), 6);
});
