import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  best,
  permutations,
  refinements,
  STRESS_CONSTRAINTS,
  stressInputs,
  stressParses,
} from '../support/brute-force';
import { readTsv } from '../support/files';
import { json, study, tableaux, words } from '../support/service';

const evaluate = (files, hierarchy, options) =>
  json('eval', { ...files, h: hierarchy }, { hierarchy: 'h', ...options });
const parses = (list) => [...new Set(list.map(({ parse }) => parse))].sort();
const marksOf = ({ marks }) => marks;

test('words of 1 to 8 syllables have the published numbers of parses', async () => {
  const { problem } = await study(words(...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => `/${'L'.repeat(n)}/`)));
  expect(problem.tableaux.map(({ candidates }) => Number(candidates.count()))).toEqual([
    1, 6, 24, 88, 300, 984, 3136, 9792,
  ]);
});

describe('Bíró’s Dutch table, evaluated exactly', () => {
  const rows = readTsv('test/fixtures/dutch-scores.tsv');
  test.each([...new Set(rows.map(({ hierarchy }) => hierarchy))])('%s', async (name) => {
    const expected = rows.filter(({ hierarchy }) => hierarchy === name);
    const { results } = await json('eval', words(...expected.map(({ word }) => word)), {
      hierarchy: `examples/hierarchies/${name}.hierarchy`,
    });
    expect(results.map(({ input, score, winners }) => [input, score, parses(winners)])).toEqual(
      expected.map((row) => [row.word, Number(row.exact), row.exact_winners.split('; ').sort()]),
    );
  });
});

describe('the lattice agrees with plain enumeration', () => {
  const hierarchies = (maxLength) =>
    fc
      .tuple(
        fc.shuffledSubarray(STRESS_CONSTRAINTS, { minLength: 1, maxLength }),
        fc.infiniteStream(fc.boolean()),
      )
      .map(([names, cuts]) =>
        names.reduce(
          (strata, name, i) =>
            i === 0 || cuts.next().value
              ? [...strata, [name]]
              : [...strata.slice(0, -1), [...strata.at(-1), name]],
          [],
        ),
      );

  test.each([
    ['sum', 13, (all, strata) => best(all, strata, marksOf)],
    ['any-order', 5, (all, strata) => refinements(strata).flatMap((order) => best(all, order, marksOf))],
  ])('on winners, their number and the score, reading %s', (reading, size, winnersOf) =>
    fc.assert(
      fc.asyncProperty(
        stressInputs(6),
        hierarchies(size),
        fc.nat(),
        fc.boolean(),
        async (input, strata, pick, fromWinners) => {
          const all = stressParses(input);
          const winners = winnersOf(all, strata);
          const pool = fromWinners ? winners : all;
          const { overt } = pool[pick % pool.length];
          const alike = winners.every(({ marks }) =>
            strata.flat().every((name) => marks[name] === winners[0].marks[name]),
          );
          const heard = winners.filter((winner) => winner.overt === overt).length;
          const text = `reading: ${reading}\n${strata.map((stratum) => stratum.join(', ')).join(' >> ')}`;
          const [result] = (await evaluate(words(`[${overt}]`), text)).results;
          expect(parses(result.winners)).toEqual(parses(winners));
          expect(result.winnerCount).toBe(parses(winners).length);
          expect(result.score).toBe(heard === 0 ? 0 : heard === winners.length ? 3 : alike ? 2 : 1);
        },
      ),
    ),
  );

  test('under weights', () =>
    fc.assert(
      fc.asyncProperty(
        stressInputs(5),
        fc.array(fc.integer({ min: -5, max: 30 }), { minLength: 13, maxLength: 13 }),
        async (input, tenths) => {
          const harmony = ({ marks }) => [
            STRESS_CONSTRAINTS.reduce((total, name, c) => total + tenths[c] * marks[name], 0),
          ];
          const text = `reading: weights\n${STRESS_CONSTRAINTS.map((name, c) => `${name} = ${tenths[c] / 10}`).join('\n')}`;
          const [result] = (await evaluate(words(`/${input}/`), text)).results;
          expect(parses(result.winners)).toEqual(parses(best(stressParses(input), [0], harmony)));
        },
      ),
      { numRuns: 50 },
    ));

  test('on contenders, against trying all rankings', () =>
    fc.assert(
      fc.asyncProperty(
        stressInputs(5),
        fc.shuffledSubarray(STRESS_CONSTRAINTS, { minLength: 2, maxLength: 5 }),
        async (input, names) => {
          const { problem } = await study(words(`/${input}/`), { constraints: names.join(', ') });
          const all = stressParses(input);
          const expected = permutations(names).map((order) =>
            names.map((name) => best(all, order, marksOf)[0].marks[name]).join(),
          );
          expect(
            problem.tableaux[0].candidates
              .contenders()
              .map(({ violations }) => violations.join())
              .sort(),
          ).toEqual([...new Set(expected)].sort());
        },
      ),
      { numRuns: 60 },
    ));
});

test('a word of 200 syllables is evaluated without listing its parses', async () => {
  const word = words(`/${'L'.repeat(200)}/`);
  const [one] = (await evaluate(word, 'footbin >> parse >> footnonfinal >> main-left >> afl')).results;
  expect(one.winners).toEqual([
    { parse: `(L1 L)${' (L2 L)'.repeat(99)}`, overt: `L1 L${' L2 L'.repeat(99)}` },
  ]);
  // A hundred binary feet, each with its head on either side, and any one of them the main foot.
  const [many] = (await evaluate(word, 'footbin >> parse', { maxWinners: 3 })).results;
  expect(many).toMatchObject({
    winnerCount: String(100n * 2n ** 100n),
    truncated: true,
    winners: { length: 3 },
  });
});

test('summing can pick a winner that no refinement picks, and eval says so (Bíró §2.4)', async () => {
  const files = {
    'a.tableau': tableaux(
      [
        [
          [1, 1, 0],
          [2, 0, 1],
          [0, 2, 1],
        ],
      ],
      false,
    ),
  };
  const summed = await evaluate(files, 'C1, C2 >> C3');
  expect(parses(summed.results[0].winners)).toEqual(['c0']);
  expect(summed.warnings).toHaveLength(1);
  const refined = await evaluate(files, 'reading: any-order\nC1, C2 >> C3');
  expect([parses(refined.results[0].winners), refined.warnings]).toEqual([['c1', 'c2'], []]);
});

test('fractional marks that add up to the same tie', async () => {
  const { results } = await evaluate(
    {
      'a.tableau': tableaux(
        [
          [
            [0.1, 0.2],
            [0.3, 0],
          ],
        ],
        false,
      ),
    },
    'C1, C2',
  );
  expect(results[0].winnerCount).toBe(2);
});

test('a constraint answers to its other name, and those left out are listed', async () => {
  const result = await evaluate(words('ta1L.taL'), 'FtBin >> footnonfinal, AllFeetLeft');
  expect(result.ignored).toEqual([
    'wsp',
    'parse',
    'main-right',
    'main-left',
    'wfr',
    'wfl',
    'iambic',
    'nonfinal',
    'pssh',
  ]);
  expect(result.results[0].score).toBe(3);
});
