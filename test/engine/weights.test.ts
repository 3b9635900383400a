import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chiSquaredTail } from '../../server/src/engine/weighted/chi-squared';
import { annotate } from '../../server/src/service';
import { tablesOf, upTo } from '../support/brute-force';
import { read, scratch } from '../support/files';
import { program } from '../support/programs';
import { brief, drawn, findings, json, lines, sourcesOf, tableaux, words } from '../support/service';

const learn = (file, learner, options) => json('learn', file, { learner, ...options });
const cost = (row, weights) => row.reduce((total, marks, c) => total + marks * weights[c], 0);
const GANG = 'examples/gang-effect.tableau';
const VARIATION = 'examples/variation.tableau';

describe('hg', () => {
  test('finds the gang effect, which the conflict points to', async () => {
    // Ident must beat each of the others by 1, and the two together must beat it by 1.
    expect((await learn(GANG, 'hg')).values).toEqual({ Ident: 3, OCP: 2, '*VoicedGeminate': 2 });
    const [{ message, fixes }] = await findings(GANG);
    expect(message).toContain(
      'Weights would work: for /guddo/ → gutto over guddo, OCP (2) and *VoicedGeminate (2) gang up on Ident (3)',
    );
    expect(fixes.at(-1).options).toEqual({ learner: 'hg' });
    expect((await findings('examples/conflict.tableau'))[0].message).not.toContain('Weights');
  });

  test('is at least as good as any small whole weights, and otherwise gives a minimal conflict', () =>
    fc.assert(
      fc.asyncProperty(tablesOf(3, { rows: 3 }), async (tables) => {
        const pairs = tables
          .flatMap((rows, t) =>
            rows.slice(1).map((loser, r) => ({
              winner: rows[0],
              loser,
              line: tables.slice(0, t).flat().length + 2 * t + r + 3,
            })),
          )
          .filter(({ winner, loser }) => winner.join() !== loser.join());
        const grid = upTo(12 ** 3).map((code) => upTo(3).map((c) => 1 + (Math.floor(code / 12 ** c) % 12)));
        const satisfies = (weights, some) =>
          some.every(({ winner, loser }) => cost(loser, weights) - cost(winner, weights) >= 1 - 1e-6);
        const { converged, values, conflict } = await learn(tableaux(tables), 'hg');
        const weights = Object.values(values);
        if (converged) {
          expect([satisfies(weights, pairs), Math.min(...weights) >= 1]).toEqual([true, true]);
          for (const other of grid.filter((each) => satisfies(each, pairs)))
            expect(cost([1, 1, 1], other)).toBeGreaterThan(cost([1, 1, 1], weights) - 1e-6);
          return;
        }
        const chosen = pairs.filter(({ line }) => conflict.includes(line));
        expect(grid.some((each) => satisfies(each, chosen))).toBe(false);
        for (const i of chosen.length > 1 ? chosen.keys() : []) {
          expect(
            (await learn(tableaux(chosen.toSpliced(i, 1).map(({ winner, loser }) => [winner, loser])), 'hg'))
              .converged,
          ).toBe(true);
        }
      }),
      { numRuns: 80 },
    ));

  test('under restrictions too, the perceptron converges wherever hg finds weights', () =>
    fc.assert(
      fc.asyncProperty(tablesOf(3, { rows: 3 }), async (tables) => {
        const text = `restrict: C3 >> C2 >> C1\n${tableaux(tables)}`;
        fc.pre((await learn(text, 'hg')).converged);
        const { values } = await learn(text, 'hg-online');
        const weights = Object.values(values);
        expect(weights).toEqual(weights.toSorted((a, b) => a - b));
        for (const [winner, ...losers] of tables)
          for (const loser of losers.filter((each) => String(each) !== String(winner)))
            expect(cost(winner, weights)).toBeLessThan(cost(loser, weights));
      }),
    ));

  test('says so where a loser has the winner’s marks', async () =>
    expect((await drawn('text', 'learn', tableaux([[[1], [1]]]), { learner: 'hg' }))[0].text).toMatch(
      /same marks/,
    ));

  test('a typology of weights needs counts', () =>
    expect(json('typology', 'examples/pater.tableau', { theory: 'hg' })).rejects.toThrow(/only W’s and L’s/));

  test('the perceptron learns the gang effect too', async () => {
    const { converged, values } = await learn(GANG, 'hg-online');
    const [ident, ocp, geminate] = Object.values(values);
    expect([converged, ident > ocp, ident > geminate, ocp + geminate > ident]).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });
});

describe('maxent', () => {
  const CASES = 'test/fixtures/cases';

  test('reports the likelihood without the penalty', async () => {
    const { values, logLikelihood, aic } = await learn(`${CASES}/prior-not-in-likelihood.txt`, 'maxent', {
      sigma: 1,
    });
    expect([values['*Hiatus'], values.Max, logLikelihood, aic].map((value) => value.toFixed(4))).toEqual([
      '1.2962',
      '0.0000',
      '-8.7251',
      '21.4502',
    ]);
  });

  test('fits one constraint exactly', async () => {
    const { values, logLikelihood, predictions, bic } = await learn(`${CASES}/one-constraint.txt`, 'maxent');
    expect(values['*Coda']).toBeCloseTo(Math.log(3), 9);
    expect([logLikelihood.toFixed(4), predictions[0].predicted.toFixed(6)]).toEqual(['-22.4934', '0.750000']);
    expect(bic).toBeCloseTo(Math.log(40) - 2 * logLikelihood, 9);
  });

  test('no step along any weight does better, with a prior, a floor and a restriction', () =>
    fc.assert(
      fc.asyncProperty(
        tablesOf(3),
        fc.infiniteStream(fc.nat(9)),
        fc.boolean(),
        fc.boolean(),
        async (tables, stream, negative, restricted) => {
          const counts = tables.map((rows) => rows.map((_, r) => stream.next().value + Number(r === 0)));
          const text = tables
            .map((rows, t) =>
              lines(
                `| /${t}/ | freq | C1 | C2 | C3 |`,
                ...rows.map((row, r) => `| c${r} | ${counts[t][r]} | ${row.join(' | ')} |`),
              ),
            )
            .join('\n');
          const objective = (weights) =>
            tables.reduce(
              (total, rows, t) => {
                const z = Math.log(rows.reduce((all, row) => all + Math.exp(-cost(row, weights)), 0));
                return total + rows.reduce((all, row, r) => all - counts[t][r] * (cost(row, weights) + z), 0);
              },
              -cost(weights, weights) / 18,
            );
          const { values, converged } = await learn(
            `${restricted ? 'restrict: C2 >> C1\n' : ''}${text}`,
            'maxent',
            { sigma: 3, negative },
          );
          const weights = Object.values(values);
          const allowed = (some) =>
            (negative || Math.min(...some) >= 0) && (!restricted || some[1] >= some[0]);
          expect([converged, allowed(weights)]).toEqual([true, true]);
          const neighbours = upTo(27).map((code) =>
            weights.map((weight, c) => weight + 1e-4 * ((Math.floor(code / 3 ** c) % 3) - 1)),
          );
          for (const other of neighbours.filter(allowed))
            expect(objective(other)).toBeLessThan(objective(weights) + 1e-10);
        },
      ),
    ));

  test('says when weights run to infinity, or are not unique', async () => {
    expect(await learn(GANG, 'maxent')).toMatchObject({ unbounded: ['Ident', 'OCP', '*VoicedGeminate'] });
    expect(await learn(VARIATION, 'maxent')).toMatchObject({ unbounded: [], notUnique: ['*CT', 'Max'] });
    expect(await learn(GANG, 'maxent', { sigma: 10 })).toMatchObject({ unbounded: [], notUnique: [] });
  });

  test('never guesses what a prior file means', async () => {
    const files = { 'a.txt': read(`${CASES}/one-constraint.txt`), prior: '*Coda\t0\t4\n' };
    const weight = async (options) => (await learn(files, 'maxent', options)).values['*Coda'];
    await expect(weight({ prior: 'prior' })).rejects.toThrow(/could be σ or σ²/);
    for (const [priorConvention, sigma] of [
      ['maxent.ot', 4],
      ['variance', 2],
      ['grammar-tool', Math.SQRT2],
    ]) {
      expect(await weight({ prior: 'prior', priorConvention })).toBeCloseTo(await weight({ sigma }), 9);
    }
  });

  test('tests a nested set of constraints', async () => {
    const { likelihoodRatio } = await learn(`${CASES}/one-constraint.txt`, 'maxent', { without: '*Coda' });
    // The G statistic of 30 against 10, and its tail area under χ² with one degree of freedom.
    expect(likelihoodRatio.statistic).toBeCloseTo(2 * (30 * Math.log(1.5) + 10 * Math.log(0.5)), 8);
    expect(likelihoodRatio.p).toBeCloseTo(0.001217, 5);
  });

  // The values are those of Praat's chiSquareQ.
  test.each([
    [3.841, 1, 0.0500136837639566],
    [5.991, 2, 0.050011615026579095],
    [11.07, 5, 0.05000961862240553],
    [90, 75, 0.11408532746032445],
    [200, 1, 2.088487583762543e-45],
    [300, 10, 1.5546747543803262e-58],
  ])('χ² = %d with %d degrees of freedom has p = %d', (statistic, degrees, p) =>
    expect(chiSquaredTail(statistic, degrees) / p).toBeCloseTo(1, 10),
  );

  test('cross-validates on tableaux that were held out', async () => {
    const text = lines(
      '| /a/ | freq | C |',
      '| x | 3 | |',
      '| y | 1 | * |',
      '',
      '| /b/ | freq | C |',
      '| x | 4 | |',
      '| y | 1 | * |',
    );
    const { crossValidation } = await learn(text, 'maxent', { folds: 2 });
    expect(crossValidation.logLikelihood).toBeCloseTo(
      3 * Math.log(0.8) + Math.log(0.2) + 4 * Math.log(0.75) + Math.log(0.25),
      8,
    );
  });

  test('sums over parses', async () => {
    const { predictions } = await learn('examples/hidden-feet.tableau', 'maxent');
    expect(
      predictions.filter(({ observed }) => observed === 1).map(({ predicted }) => predicted.toFixed(3)),
    ).toEqual(['1.000', '1.000']);
  });

  test('large weights and counts give numbers', async () => {
    const text = lines(
      'weights: A = 1000000',
      '| /a/ | freq | A | B |',
      '| x | 900000000000000 | 1000000 | |',
      '| y | 1 | 999999 | 1000000 |',
    );
    const fit = { ...(await learn(text, 'maxent')), standardErrors: undefined, intervals: undefined };
    expect(JSON.stringify([fit, await json('eval', text)])).not.toContain('null');
    expect(annotate(await sourcesOf(text)).map((each) => each.text)).toEqual([
      'p 0.000  H −1000000000000',
      'p 1.000  H −999999000000',
    ]);
  });

  test('fits an infinite Gen', async () => {
    const { predictions } = await learn('examples/syllables.otdata', 'maxent');
    expect(predictions.map(({ predicted }) => predicted.toFixed(4))).toEqual(['1.0000', '1.0000']);
  });

  test('takes all the parses of a stress word', async () => {
    expect((await learn(words('ta1L.taL 3', 'taL.ta1L 1'), 'maxent')).logLikelihood).toBeCloseTo(
      3 * Math.log(0.75) + Math.log(0.25),
      5,
    );
  });
});

describe('learners with noise', () => {
  const SCHEDULE = { plasticity: 0.1, finalPlasticity: 0.001, maxData: 300_000 };

  test.each([['stochastic-ot'], ['noisy-hg'], ['noisy-hg', 'gla']])(
    '%s %s matches the frequencies',
    async (learner, rule) => {
      const { converged, predictions, settings, seed } = await learn(VARIATION, learner, {
        ...SCHEDULE,
        rule,
      });
      expect([converged, seed, settings.noise]).toEqual([true, 1, 2]);
      for (const { observed, predicted, error } of predictions) {
        expect(Math.abs(predicted - observed)).toBeLessThan(0.02);
        expect(error).toBeGreaterThan(0);
      }
    },
  );

  test.each(['stochastic-ot', 'noisy-hg'])(
    '%s comes close to the frequencies by default, whatever the seed',
    async (learner) => {
      const { runs } = await learn(VARIATION, learner, { runs: 5 });
      for (const { converged, predictions } of runs) {
        expect(converged).toBe(true);
        for (const { observed, predicted } of predictions)
          expect(Math.abs(predicted - observed)).toBeLessThan(0.04);
      }
    },
  );

  test('a plasticity that is given stays as it is', async () =>
    expect(
      (await learn(VARIATION, 'stochastic-ot', { plasticity: 0.5, maxData: 10 })).settings,
    ).not.toHaveProperty('finalPlasticity'));

  test.each(['stochastic-ot', 'noisy-hg'])('%s does not feed unequal frequencies in turn', (learner) =>
    expect(learn(VARIATION, learner, { order: 'cyclic' })).rejects.toThrow(/equally often/),
  );

  test.each(['stochastic-ot', 'noisy-hg'])(
    '%s has not converged while a winner ties with a loser',
    async (learner) =>
      expect((await learn(tableaux([[[1], [1]]]), learner, { maxData: 100 })).converged).toBe(false),
  );

  test.each([{}, { maxData: 10_000 }, { plasticity: 1 }])(
    'values that only creep apart are no drift: %j',
    async (options) =>
      expect(
        (await learn('examples/diagonal.tableau', 'stochastic-ot', { ...options, runs: 8 })).successRate,
      ).toBe(1),
  );

  test('small steps that are still on their way are a drift', async () =>
    expect((await learn(VARIATION, 'noisy-hg', { plasticity: 0.001 })).drifting).toContain('MaxPrevocalic'));

  test('a drift that never settles is reported as one', async () => {
    expect(await learn('examples/pater.tableau', 'stochastic-ot')).toMatchObject({
      converged: false,
      data: 100_000,
      drifting: ['C1', 'C2', 'C3', 'C4', 'C5'],
    });
  });

  test.each(['hg', 'hg-online', 'noisy-hg'])(
    '%s keeps a restricted weight at least as large',
    async (learner) => {
      const { values } = await learn(
        `restrict: C2 >> C1\n${tableaux([
          [
            [0, 0, 1],
            [1, 0, 0],
          ],
          [
            [0, 1, 0],
            [0, 0, 3],
          ],
        ])}`,
        learner,
        { maxData: 3000 },
      );
      expect(values.C2).toBeGreaterThanOrEqual(values.C1);
    },
  );

  const praat = program('praat_nogui', 'praat');

  // The second file cannot be fitted, so that agreement shows more than that both programs reach the data.
  const UNFITTABLE = read(VARIATION).replace('| 71 ', '| 10 ').replace('| 29 ', '| 90 ');
  test.skipIf(!praat).each([read(VARIATION), UNFITTABLE])(
    '%#: stochastic-ot and Praat predict the same frequencies',
    async (text) => {
      const [grammar, pairs] = await Promise.all(
        ['praat', 'praat-pairs'].map(async (to) => (await json('convert', text, { to })).text),
      );
      const script = lines(
        'random_initializeWithSeedUnsafelyButPredictably (1)',
        'g = Read from file: "g"',
        'p = Read from file: "p"',
        'plusObject: g',
        'Learn: 2, "Symmetric all", 0.002, 1000000, 1, 1, 0, "yes", 1',
        'selectObject: g',
        'To output Distributions: 100000, 2',
        'for row to 6',
        'n = Get value: row, 1',
        'appendInfoLine: n / 100000',
        'endfor',
      );
      const theirs = execFileSync(praat, ['--run', 's.praat'], {
        cwd: scratch({ g: grammar, p: pairs, 's.praat': script }, 'otlab-praat-'),
        encoding: 'utf8',
      });
      const { predictions } = await learn(text, 'stochastic-ot', { plasticity: 0.002, maxData: 1_000_000 });
      // Both the sample of outputs and the last steps of learning are random: together about 0.008 for each program.
      theirs
        .trim()
        .split('\n')
        .forEach((share, i) =>
          expect(Math.abs(predictions[i].predicted - Number(share))).toBeLessThan(0.025),
        );
    },
  );
});

test('with weights in use, each candidate shows its harmony and probability, in the editor and typeset', async () => {
  const text = lines('weights: A = 1, B = 2', '| /a/ | A | B |', '| -> x | * | |', '| y | | * |');
  expect(annotate(await sourcesOf(text)).map((each) => each.text)).toEqual([
    'p 0.731  H −1',
    'p 0.269  H −2',
  ]);
  expect((await json('convert', text, { to: 'latex' })).text).toMatch(
    /{B} & .*{A} & .*H.* & .*p.*[^]*weight} & 2 & 1[^]*x & {2}& \* & −1 & 0.731/,
  );
});

describe('a weights line', () => {
  const gang = (weights) => `weights: ${weights}\n${read(GANG)}`;

  test('that picks every winner leaves nothing to report, though no ranking fits', async () => {
    const text = gang('Ident = 3, OCP = 2, *VoicedGeminate = 2');
    expect(await json('check', text)).toMatchObject({ consistent: false, diagnostics: [] });
  });

  test.each([
    [
      'Ident = 5, OCP = 2, *VoicedGeminate = 2',
      /picks guddo for \/guddo\/, not gutto: its harmony is −4, against −5/,
    ],
    ['Ident = 4, OCP = 2, *VoicedGeminate = 2', /cannot choose between gutto and guddo/],
  ])('%s is wrong', async (weights, message) => {
    const found = await findings(gang(weights));
    expect(brief(found)).toEqual(['19 wrong-winner']);
    expect(found[0].message).toMatch(message);
  });

  test('must pick winners that tie', async () =>
    expect(
      brief(
        await findings(
          lines('weights: A = 1', '| /a/ | A |', '| -> x | * |', '| -> z | * |', '| y | |'),
          'wrong-winner',
        ),
      ),
    ).toEqual(['3 wrong-winner']));

  test('names what it leaves out', async () =>
    expect((await findings(gang('Ident = 3, OCP = 2'), 'unweighted'))[0].message).toContain(
      '*VoicedGeminate',
    ));

  test('need not pick a form that is only counted, even one that no ranking picks', async () =>
    expect(
      await findings(lines('weights: A = 1', '| /a/ | freq | A |', '| x | 0 | |', '| y | 1 | * |')),
    ).toEqual([]));

  test('shows in an export which marked winner it misses', async () =>
    expect(
      (await json('convert', gang('Ident = 5, OCP = 2, *VoicedGeminate = 2'), { to: 'html' })).text,
    ).toMatch(/☹[^\n]*gutto/));
});

test('a marked winner beside counts needs a count of its own', async () =>
  expect(
    brief(await findings(lines('| /a/ | freq | A |', '| -> x | | |', '| y | 5 | * |'), 'syntax')),
  ).toEqual(['2 syntax']));

describe('endless insertion beside a finite input', () => {
  const files = {
    ...words('grammar: g.fsot', '/a/ -> a', '/b/ -> b', '/b/ -> b'),
    'g.fsot': 'gen a | a:e | b [0:i]*;\nconstraint Dep counts i;\nconstraint NoE counts e;',
  };

  test('the finite input keeps its probabilities', async () => {
    const { warnings, predictions } = await json('eval', files, { weights: 'Dep = 0, NoE = 1' });
    expect(warnings).toEqual([expect.stringContaining('/b/')]);
    expect(predictions.map(({ input }) => input)).toEqual(['/a/']);
    expect(predictions[0].predicted).toBeCloseTo(1 / (1 + Math.exp(-1)), 9);
  });

  test('a test without the constraint on insertion says why it cannot be made', () =>
    expect(learn(files, 'maxent', { sigma: 1, without: 'Dep' })).rejects.toThrow(/^Without those/));
});

describe('a Gen that inserts either of two vowels', () => {
  const GRAMMAR = {
    'g.fsot': lines(
      'gen [p | a | p:"_" | 0:[e | i]]*;',
      'surface "_" -> 0;',
      'constraint Dep counts e | i;',
      'constraint Max counts "_";',
      'constraint *Coda marks [..] -> "@" || p _ .#.;',
    ),
  };
  const list = (...data) => ({ ...words('grammar: g.fsot', ...data), ...GRAMMAR });
  const tableau = (weights) => ({
    't.tableau': lines(
      'grammar: g.fsot',
      `weights: ${weights}`,
      '| /ap/ | Dep | Max | *Coda |',
      '| -> a_ | | * | |',
      '| ap | | | * |',
    ),
    ...GRAMMAR,
  });

  test('noisy-hg shares a tie equally', async () => {
    const { predictions } = await learn(list('/ap/ -> ape', '/ap/ -> api'), 'noisy-hg', { maxData: 500 });
    const [e, i] = ['ape', 'api'].map((form) => predictions.find(({ output }) => output === form).predicted);
    expect(e).toBeGreaterThan(0.4);
    expect(i).toBeCloseTo(e, 9);
  });

  test('a weight that must stay above a runaway one runs away too', async () => {
    expect((await learn(list('/pa/ -> pa', '/ap/ -> a'), 'maxent')).unbounded).toEqual([
      'Dep',
      'Max',
      '*Coda',
    ]);
  });

  test('the weights line is held to the candidates that a tableau leaves out', async () => {
    const missing = async (weights) =>
      (await findings(tableau(weights)))
        .filter(({ code }) => code === 'missing-candidate')
        .map(({ message }) => message);
    expect(await missing('Dep = 0.5, Max = 1, *Coda = 3')).toEqual([
      expect.stringMatching(/out ap[ei], .* is −0.5, against −1/),
    ]);
    expect(await missing('Dep = 2, Max = 1, *Coda = 3')).toEqual([]);
  });
});
