import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromPraat } from '../../server/src/formats/peers/praat-names';
import { read, scratch } from '../support/files';
import { program } from '../support/programs';
import { fault, json, lines, said } from '../support/service';

const praat = program('praat_nogui', 'praat');

function inPraat(files, ...script) {
  const cwd = scratch({ ...files, 's.praat': lines(...script) }, 'otlab-praat-');
  return {
    cwd,
    printed: execFileSync(praat, ['--run', 's.praat'], { cwd, encoding: 'utf8' })
      .replace(/\n$/, '')
      .split('\n'),
  };
}

test('PositiveHG raises a weight to 1', async () =>
  expect((await json('eval', fault('praat-positive-hg.OTGrammar'))).results[0].winners).toEqual([
    { parse: 'y', overt: 'y' },
  ]));

test('a Collection gives the grammar and its pairs', async () =>
  expect(await said(fault('praat-collection.Collection'))).toEqual(['NoCoda Max', 'kat ka=70:01 kat=30:10']));

test('styles and trigraphs are read as Praat draws them', async () =>
  expect(await said(fault('praat-trigraphs.OTGrammar'))).toEqual(['NOCODA MAX', 'kət kə:01 kət:10']));

test('a strategy that Praat does not have is refused', () =>
  expect(
    json('eval', { a: read(fault('praat-positive-hg.OTGrammar')).replace('PositiveHG', 'Noisy') }),
  ).rejects.toThrow(/decision strategies are/));

describe.skipIf(!praat)('Praat itself', () => {
  const VALUES = [-30, -3, -0.5, 0, 0.25, 1, 1.5, 4, 90, 100, 101];
  const tableaux = fc.array(
    fc.array(fc.array(fc.nat(3), { minLength: 3, maxLength: 3 }), { minLength: 3, maxLength: 3 }),
    { minLength: 12, maxLength: 12 },
  );

  // Praat's rounding breaks a tie between sums of equal irrational weights.
  const valuesFor = (strategy) =>
    (strategy.startsWith('Exponential') ? fc.uniqueArray : fc.array)(fc.constantFrom(...VALUES), {
      minLength: 3,
      maxLength: 3,
    });

  test.each([
    'OptimalityTheory',
    'HarmonicGrammar',
    'LinearOT',
    'ExponentialHG',
    'MaximumEntropy',
    'PositiveHG',
    'ExponentialMaximumEntropy',
  ])('picks our winners under %s', (strategy) =>
    fc.assert(
      fc.asyncProperty(valuesFor(strategy), tableaux, async (values, tables) => {
        const grammar = lines(
          `"ooTextFile"\n"OTGrammar 2"\n<${strategy}> 0 3`,
          ...values.map((value, c) => `"C${c}" ${value} ${value} 1`),
          `0 ${tables.length}`,
          ...tables.map(
            (rows, t) => `"i${t}" 3 ${rows.map((marks, r) => `"${r + 1}" ${marks.join(' ')}`).join(' ')}`,
          ),
        );
        // “Get winner” draws lots among ties and probabilities, so Praat is asked to compare each pair.
        const { printed } = inPraat(
          { g: grammar },
          'Read from file: "g"',
          `for t to ${tables.length}`,
          'best$ = ""',
          'for a to 3',
          'beaten = 0',
          'for b to 3',
          'order = Compare candidates: t, b, t, a',
          'beaten += order < 0',
          'endfor',
          'best$ += if beaten then "" else string$ (a) fi',
          'endfor',
          'appendInfoLine: best$',
          'endfor',
        );
        const { results } = await json('eval', { g: grammar });
        const ours = results.map(({ winners }) => winners.map(({ parse }) => parse).join(''));
        // Praat's sums lose a weight that is e³³ times below another, so there it sees ties that we break.
        const isBlurred =
          strategy.startsWith('Exponential') && Math.max(...values) - Math.min(...values) > 33;
        expect(ours).toEqual(
          isBlurred
            ? ours.map((own, t) => [...own].filter((name) => printed[t].includes(name)).join(''))
            : printed,
        );
      }),
      { numRuns: Number(process.env.RUNS ?? 25) },
    ),
  );

  test('draws every trigraph as we read it', () => {
    const { printed } = inPraat(
      {},
      'for a from 33 to 126',
      'for b from 33 to 126',
      't$ = "\\" + unicode$ (a) + unicode$ (b)',
      'appendInfoLine: t$, backslashTrigraphsToUnicode$ (t$)',
      'endfor',
      'endfor',
    );
    expect([printed.length, printed.filter((line) => fromPraat(line.slice(0, 3)) !== line.slice(3))]).toEqual(
      [94 * 94, []],
    );
  });

  test.each(['text', 'short text'])('saves a Collection as %s that we read', async (form) => {
    const { cwd } = inPraat(
      {},
      'table = Create TableOfReal: "t", 1, 1',
      'grammar = Create place assimilation grammar',
      'pairs = Create place assimilation distribution',
      'selectObject: table, grammar, pairs',
      `Save as ${form} file: "all"`,
    );
    const [, first] = await said(join(cwd, 'all'));
    expect(first).toMatch(/^an\+pa anpa=20:\d+ ampa=80:\d+$/);
    expect((await json('check', join(cwd, 'all'))).readAs).toEqual([expect.stringContaining('TableOfReal')]);
  });
});
