import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fits } from '../../server/src/engine/ot/erc';
import {
  compatibleRows,
  fitsRow,
  rankingsFitting,
  refinements,
  rowsOf,
  tablesOf,
  best,
  upTo,
} from '../support/brute-force';
import { comparative, drawn, json, tableaux } from '../support/service';

const learn = (files, learner, options) => json('learn', files, { learner, order: 'cyclic', ...options });
const valuesOf = ({ values }) => Object.values(values);
const indices = ({ strata }) => strata.map((stratum) => stratum.map((name) => Number(name.slice(1)) - 1));
const erc = (row) => ({
  w: upTo(row.length).filter((c) => row[c] === 'W'),
  l: upTo(row.length).filter((c) => row[c] === 'L'),
});
const NINETY_SIX = comparative('WLee', 'WLLe', 'WLLL');

describe('the worked examples of Magri’s class', () => {
  test.each([
    ['examples/voicing.tableau', 'demote-minimal', 3, [0, -2, -1]],
    ['examples/voicing.tableau', 'cd', 2, [0, -2, -1]],
    ['examples/voicing.tableau', 'gla', 5, [2, -1, 1]],
    ['examples/voicing.tableau', 'calibrated', 2, [1 / 3, -2 / 3, -1 / 2]],
    [NINETY_SIX, 'demote-maximal', 3, [0, -3, -2, -1]],
    [NINETY_SIX, 'demote-minimal', 3, [0, -1, -1, -1]],
    ['examples/diagonal.tableau', 'demote-minimal', 15, [0, -1, -2, -3, -4, -5]],
    ['examples/diagonal.tableau', 'cd', 5, [0, -1, -2, -3, -4, -5]],
    ['examples/pater.tableau', 'cd', 7, [0, -1, -2, -3, -4]],
    ['examples/pater.tableau', 'calibrated', 9, [1 / 3, -1 / 3, -2 / 3, -5 / 6, -2]],
  ])('%#: %s', async (file, learner, updates, values) => {
    const result = await learn(file, learner);
    expect(result).toMatchObject({ converged: true, updates, reading: 'any-order' });
    expect(valuesOf(result)).toEqual(values);
  });

  test.each(['gla', 'gla-minimal'])(
    '%s never stops on Pater’s tableau, and all values climb',
    async (learner) => {
      const result = await learn('examples/pater.tableau', learner);
      expect(result).toMatchObject({ converged: false, data: 100_000 });
      expect(Math.min(...valuesOf(result))).toBeGreaterThan(1000);
    },
  );

  test('only an L at or above the top W is undominated (65)', async () => {
    const start = [10, 5, 20, 15, 100, 5].map((value, c) => `C${c + 1} = ${value}`).join('\n');
    const result = await learn({ 'a.tableau': comparative('WWeLeL'), start }, 'demote-minimal', {
      from: 'start',
      maxData: 1,
    });
    expect(valuesOf(result)).toEqual([10, 5, 20, 14, 100, 5]);
  });

  test('ties do not depend on rounding: 0.1 raised by tenths meets 1.1 lowered', async () => {
    // Nine W's and one L: each W gains 1/10. In floating point, 0.1 + 0.1 + 0.1 is above 2.3 − 2.
    const start = [...upTo(9).map((c) => `C${c + 1} = 0.1`), 'C10 = 2.3'].join('\n');
    expect(
      await learn({ 'a.tableau': comparative('WWWWWWWWWL'), start }, 'calibrated', { from: 'start' }),
    ).toMatchObject({ updates: 3 });
  });
});

describe('laws', () => {
  const N = 5;
  const bound = (N * (N - 1)) / 2;
  const runs = (check) =>
    fc.assert(
      fc.asyncProperty(compatibleRows(N), fc.nat(1000), (rows, seed) =>
        check(rows, { order: 'random', seed }),
      ),
    );

  test.each(['demote-minimal', 'cd'])(
    '%s keeps θk ≥ −(k−1), and ends at the largest vector that fits',
    (learner) =>
      runs(async (rows, options) => {
        const result = await learn(comparative(...rows), learner, options);
        expect(result.updates).toBeLessThanOrEqual(bound);
        valuesOf(result).forEach((value, k) => expect(value).toBeGreaterThanOrEqual(-k));
        const vectors = upTo(N ** N).map((code) => upTo(N).map((c) => 0 - (Math.floor(code / N ** c) % N)));
        const fitting = vectors.filter((vector) =>
          rows.every(
            (row) =>
              !row.includes('L') ||
              Math.max(...erc(row).w.map((c) => vector[c])) > Math.max(...erc(row).l.map((c) => vector[c])),
          ),
        );
        expect(valuesOf(result)).toEqual(upTo(N).map((c) => Math.max(...fitting.map((vector) => vector[c]))));
        expect(result.strata).toEqual((await learn(comparative(...rows), 'rcd')).strata);
      }),
  );

  test.each(['demote-maximal', 'calibrated', 'cautious', 'calibrated-jump'])(
    '%s converges, and every refinement fits',
    (learner) =>
      runs(async (rows, options) => {
        const result = await learn(comparative(...rows), learner, options);
        expect(result.converged).toBe(true);
        for (const order of refinements(indices(result)))
          expect(rows.filter((row) => !fitsRow(row, order))).toEqual([]);
        const widest = Math.max(...rows.map((row) => erc(row).w.length));
        if (learner.startsWith('calibrated'))
          expect(result.updates).toBeLessThanOrEqual((widest + 1) * bound);
      }),
  );

  test('the GLA converges where every row has one W (117)', () =>
    runs(async (rows, options) => {
      const single = rows.map((row) => row.replace(/(?<=W.*)W/g, 'e'));
      expect((await learn(comparative(...single), 'gla', options)).converged).toBe(true);
    }));

  test('the maximum of two fitting vectors fits, and their sum need not (88)', () => {
    const vector = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: N, maxLength: N });
    fc.assert(
      fc.property(rowsOf(N, 1), vector, vector, ([row], a, b) => {
        fc.pre(fits(erc(row), a) && fits(erc(row), b));
        expect(
          fits(
            erc(row),
            a.map((value, c) => Math.max(value, b[c])),
          ),
        ).toBe(true);
      }),
    );
    expect(
      [
        [3, 0, 2],
        [0, 3, 2],
        [3, 3, 4],
      ].map((values) => fits(erc('WWL'), values)),
    ).toEqual([true, true, false]);
  });

  test('rcd finds a ranking exactly when one exists, and else a minimal conflict', () =>
    fc.assert(
      fc.asyncProperty(rowsOf(N), async (rows) => {
        const result = await learn(comparative(...rows), 'rcd');
        expect(result.converged).toBe(rankingsFitting(rows).length > 0);
        if (result.converged) return;
        const conflict = result.conflict.map((line) => rows[line - 2]);
        expect(rankingsFitting(conflict)).toEqual([]);
        conflict.forEach((_, i) => expect(rankingsFitting(conflict.toSpliced(i, 1), N)).not.toEqual([]));
      }),
    ));

  test('edcd ends where summed strata pick the winners', () =>
    fc.assert(
      fc.asyncProperty(tablesOf(4), async (random) => {
        const tables = random.map((rows) => [best(rows, upTo(4))[0], ...rows]);
        const result = await learn(tableaux(tables), 'edcd');
        expect(result).toMatchObject({ converged: true, reading: 'sum' });
        for (const rows of tables)
          for (const winner of best(rows, indices(result))) expect(winner).toEqual(rows[0]);
      }),
    ));
});

describe('results that do not hold', () => {
  // The winner has the least sum, and each total ranking picks one of the others.
  const POOLED = tableaux([
    [
      [1, 1],
      [3, 0],
      [0, 3],
    ],
  ]);

  test('a result that leans on sums is never offered as a ranking', async () => {
    expect(await learn(POOLED, 'edcd')).toMatchObject({ reading: 'sum', onlyBySums: true });
    const offered = (await drawn('actions', 'learn', POOLED, { learner: 'edcd' })).flatMap(
      ({ actions }) => actions,
    );
    expect(offered.map(({ kind }) => kind)).toEqual(['run']);
  });

  test('edcd refuses a comparative tableau', () =>
    expect(learn('examples/pater.tableau', 'edcd')).rejects.toThrow(/needs each input’s candidates/));

  test('a long path is thinned, and keeps its first and last steps', async () => {
    const [{ steps, thinned }] = await drawn('path', 'learn', 'examples/pater.tableau', { learner: 'gla' });
    const { updates } = await json('learn', 'examples/pater.tableau', { learner: 'gla' });
    expect(thinned).toBe(true);
    expect(steps.length).toBeLessThan(250);
    expect([...steps.slice(0, 3), steps.at(-1)].map((step) => step.updates)).toEqual([0, 1, 2, updates]);
  });

  test('a step names its row, its moves, and the tableau before and after', async () => {
    const [{ steps }] = await drawn('path', 'learn', 'examples/voicing.tableau', {
      learner: 'cd',
      order: 'cyclic',
    });
    expect(steps[2]).toMatchObject({
      title: 'Update 2: /rad/ → rat over rad',
      line: 11,
      moves: [{ text: 'Ident down 2, to −2' }],
    });
    expect(steps[2].before.rows.map(({ wins }) => wins)).toEqual([false, true]);
    expect(steps[2].after).toMatchObject({
      constraints: ['IdentOnset', '*Voice', 'Ident'],
      rows: [
        { wins: true, cells: ['', '', '*'], shadedFrom: 2 },
        { wins: false, cells: ['', '*!', ''], fatal: 1 },
      ],
    });
  });
});

describe('restrict:', () => {
  test.each([
    'rcd',
    'exact',
    'edcd',
    'cd',
    'gla',
    'calibrated',
    'rip-cd',
    'rip-cd-ranked',
    'rip-cd-refined',
    'rip-gla',
  ])('binds %s', (learner) =>
    fc.assert(
      fc.asyncProperty(tablesOf(4), async (random) => {
        const tables = random.map((rows) => [best(rows, [3, 2, 1, 0])[0], ...rows]);
        const { values } = await learn(`restrict: C2 >> C1; C4 >> C2\n${tableaux(tables)}`, learner, {
          maxData: 300,
        });
        expect(values.C4).toBeGreaterThan(values.C2);
        expect(values.C2).toBeGreaterThan(values.C1);
      }),
      { numRuns: 25 },
    ),
  );
});
