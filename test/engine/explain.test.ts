import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeFamily } from '../../server/src/formats/writers/families';
import { compatibleRows, upTo } from '../support/brute-force';
import { read } from '../support/files';
import { comparative, drawn, json, lines } from '../support/service';

const explain = (file, learner, options) => json('explain', file, { learner, ...options });
const PATER = ['WLWee', 'eWLWe', 'eeWLW', 'eeeWL'];
const STEP = { W: 1, L: -1, e: 0 };

test.each([
  ['examples/voicing.tableau', 'demote-minimal', 3, 3],
  ['examples/voicing.tableau', 'cd', 2, 3],
  ['examples/voicing.tableau', 'calibrated', 2, 2],
  [comparative('WLee', 'WLLe', 'WLLL'), 'demote-maximal', 1, 3],
  [comparative('WLee', 'WLLe', 'WLLL'), 'demote-minimal', 1, 3],
  ['examples/diagonal.tableau', 'demote-minimal', 15, 15],
  ['examples/diagonal.tableau', 'cd', 5, 15],
  ['examples/pater.tableau', 'cd', 6, 10],
  ['examples/pater.tableau', 'calibrated', 9, 9],
])(
  '%#: the fewest and most updates, each with an order that replays',
  async (file, learner, fewest, most) => {
    const result = await explain(file, learner);
    expect(result).toMatchObject({ reachable: true, fewestUpdates: fewest, mostUpdates: most });
    for (const [order, updates] of [
      [result.orders.fewest, fewest],
      [result.orders.most, most],
    ]) {
      expect(await json('feed', file, { learner, rows: order.join(' ') })).toMatchObject({
        converged: true,
        updates,
      });
    }
  },
);

describe('the GLA', () => {
  test('cannot learn Pater’s tableau: four inequalities with weights 1, 2, 2, 1, however it is shuffled', () =>
    fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(PATER, { minLength: 4 }),
        fc.shuffledSubarray(upTo(5), { minLength: 5 }),
        async (rows, columns) => {
          const text = lines(
            `| | ${columns.map((c) => `C${c + 1}`).join(' | ')} |`,
            ...rows.map((row) => `| r | ${columns.map((c) => row[c]).join(' | ')} |`),
          );
          const { reachable, certificate, fewestUpdates } = await explain(text, 'gla');
          expect([reachable, fewestUpdates, certificate.cases.length, certificate.cases[0].sum]).toEqual([
            false,
            null,
            1,
            [0, 0, 0, 0],
          ]);
          expect(
            certificate.cases[0].inequalities
              .map(({ higher, lower, weight }) => `${higher}>${lower} ${weight}`)
              .sort(),
          ).toEqual(['C1>C2 1', 'C2>C3 2', 'C3>C4 2', 'C4>C5 1']);
        },
      ),
      { numRuns: 20 },
    ));

  test('converges only where explain says reachable, and no small combination of rows fits where it says not', () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof(
          compatibleRows(5, 5),
          compatibleRows(5, 1).map((extra) => [...PATER, ...extra]),
        ),
        async (all) => {
          const rows = all.filter((row) => row.includes('L'));
          fc.pre(rows.length > 0);
          const { reachable } = await explain(comparative(...rows), 'gla');
          const { converged } = await json('learn', comparative(...rows), { learner: 'gla', maxData: 2000 });
          const someFit = upTo(5 ** rows.length).some((code) => {
            const values = upTo(5).map((c) =>
              rows.reduce((total, row, i) => total + (Math.floor(code / 5 ** i) % 5) * STEP[row[c]], 0),
            );
            const top = (row, letter) => Math.max(...values.filter((_, c) => row[c] === letter));
            return rows.every((row) => top(row, 'W') > top(row, 'L'));
          });
          expect(reachable).not.toBeNull();
          if (converged || someFit) expect(reachable).toBe(true);
        },
      ),
    ));

  test('a run that does not converge offers the reason, and a learner that does', async () => {
    const [{ actions }] = await drawn('actions', 'learn', 'examples/pater.tableau', {
      learner: 'gla',
      maxData: 100,
    });
    expect(actions.slice(0, 2)).toMatchObject([
      { analysis: 'explain' },
      { options: { learner: 'calibrated' } },
    ]);
  });

  test('claims nothing of gla-minimal that is not proved', async () => {
    expect((await explain(comparative(...PATER, 'WeWLL'), 'gla-minimal')).reachable).not.toBe(false);
    expect((await explain(comparative('WL', 'LW'), 'gla-minimal')).certificate).toEqual({ conflict: [2, 3] });
  });
});

test.each(['demote-minimal', 'demote-maximal', 'cd', 'calibrated', 'cautious', 'calibrated-jump'])(
  'every run of %s lies between the fewest and the most',
  (learner) =>
    fc.assert(
      fc.asyncProperty(compatibleRows(4, 5), fc.constantFrom(10, 0.0001), async (rows, effort) => {
        const { bounds } = await explain(comparative(...rows), learner, { effort });
        for (const { updates } of (await json('learn', comparative(...rows), { learner, runs: 8 })).runs) {
          expect(updates).toBeGreaterThanOrEqual(bounds.fewest[0]);
          expect(updates).toBeLessThanOrEqual(bounds.most[1] ?? Infinity);
        }
      }),
      { numRuns: 40 },
    ),
);

test('a search that is too large gives bounds, and no exact figure', async () => {
  const { fewestUpdates, bounds } = await explain(writeFamily('pater', '12'), 'calibrated', {
    effort: 0.001,
  });
  expect(fewestUpdates).toBeNull();
  expect(bounds.most[1]).toBe(3 * 66);
});

test('the chart shows the general bound and the floors of the invariant', async () => {
  const [{ guides }] = await drawn('path', 'explain', 'examples/voicing.tableau', { learner: 'cd' });
  expect(guides.map(({ axis, at }) => `${axis} ${at}`)).toEqual(['x 3', 'y -1', 'y -2']);
});

test('convergence on Pater’s tableau breaks as the promotion grows', async () => {
  const converges = async (promotion) =>
    (await json('learn', 'examples/pater.tableau', { learner: 'gla-minimal', promotion, maxData: 5000 }))
      .converged;
  expect([await converges('0.5'), await converges('0.9 l/w'), await converges('1')]).toEqual([
    true,
    true,
    false,
  ]);
});

test('the comparison finds that only the two GLAs fail on Pater’s tableau', async () => {
  const { rules } = await json('compare', 'examples/pater.tableau', { runs: 5, maxData: 2000 });
  expect(rules.filter(({ converged }) => converged < 5).map(({ learner }) => learner)).toEqual([
    'gla',
    'gla-minimal',
  ]);
  expect(rules.find(({ learner }) => learner === 'calibrated').updates).toMatchObject({ min: 9, max: 9 });
});

test.each([
  ['diagonal', '6'],
  ['pater', '5'],
])('the generated %s tableau is the example’s', (family, n) => {
  expect(read(`examples/${family}.tableau`)).toContain(writeFamily(family, n));
});

describe('phonotactics', () => {
  const learn = (name, learner, options) =>
    json('phonotactics', `examples/phonotactics/${name}`, { learner, ...options });
  const RULES = [
    'demote-minimal',
    'demote-maximal',
    'cd',
    'gla',
    'gla-minimal',
    'calibrated',
    'cautious',
    'calibrated-jump',
  ];

  test.each([
    ['keeps-p', 'q'],
    ['keeps-q', 'p'],
  ])('in %s, demotion alone lets %s in and promotion keeps it out', async (name, illicit) => {
    for (const learner of RULES) {
      expect(await learn(`${name}.tableau`, learner)).toMatchObject({
        converged: true,
        missed: [],
        overgenerated: RULES.indexOf(learner) < 3 ? [illicit] : [],
      });
    }
  });

  test.each(['voicing-typology.tableau', 'devoicing.otdata'])(
    'in %s, every rule lets rad in and lfcd does not',
    async (name) => {
      for (const learner of RULES)
        expect(await learn(name, learner)).toMatchObject({ missed: [], overgenerated: ['rad'] });
      expect(await learn(name, 'lfcd')).toMatchObject({
        missed: [],
        overgenerated: [],
        strata: [['IdentOnset'], ['*Voice'], ['Ident']],
      });
    },
  );

  test('Greek goes through its U: right, then exete, then right again', async () => {
    const first = await learn('greek-1.tableau', 'demote-minimal');
    expect(first).toMatchObject({ overgenerated: [], values: { '*XE': 100, '*C': 99, IdentIO: 0 } });
    const second = await learn('greek-2.tableau', 'demote-minimal', {
      from: 'examples/phonotactics/greek-2.hierarchy',
    });
    expect([second.stages[0].forms, second.stages.at(-1).forms]).toEqual([
      ['ce', 'xo', 'exete'],
      ['ce', 'xo', 'ecete'],
    ]);
    expect(second.strata[0]).toEqual(['*XE']);
  });

  test('over the voicing typology, only the language with voiced onsets alone is hard', async () => {
    const { languages } = await learn('voicing-typology.tableau', 'lfcd', { typology: true });
    expect(
      languages
        .map(({ licit, learnedBy }) => [licit.join(), learnedBy.includes('cd'), learnedBy.includes('lfcd')])
        .sort(),
    ).toEqual([
      ['ta,da,rat', false, true],
      ['ta,da,rat,rad', true, true],
      ['ta,rat', true, true],
    ]);
  });

  test('never guesses which constraints are faithfulness, and says why stress is no case for it', async () => {
    const text = read('examples/phonotactics/voicing-typology.tableau').replace(/faithfulness:.*/, '');
    await expect(json('phonotactics', text)).rejects.toMatchObject({
      actions: [{ key: 'faithfulness', value: 'IdentOnset, Ident' }],
    });
    await expect(json('phonotactics', 'examples/voicing.tableau')).rejects.toThrow(
      /voicing.tableau:11: The licit form rat is no input/,
    );
  });
});
