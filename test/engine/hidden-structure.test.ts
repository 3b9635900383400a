import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { heldOutAccuracy } from '../../server/src/engine/cophonologies/analogy';
import { soleOutputOf } from '../../server/src/engine/learners/sole-output';
import { addNoise } from '../../server/src/engine/math/gaussian';
import { Random } from '../../server/src/engine/math/random';
import { best, permutations, STRESS_CONSTRAINTS, stressInputs, stressParses } from '../support/brute-force';
import { hasShared, readTsv, shared } from '../support/files';
import { analyse, drawn, json, study, words } from '../support/service';

const inputOf = (overt) => overt.replace(/[^LHS]/g, '');
const explains = (order, overt) =>
  best(stressParses(inputOf(overt)), order, ({ marks }) => marks).some((parse) => parse.overt === overt);
const list = (names, overts) =>
  words(`constraints: ${names.join(', ')}`, ...overts.map((overt) => `[${overt}]`));
const sizes = ({ classes }) => classes.map((each) => each.words.length);

/** A few constraints, and words that some ranking of them explains, each perhaps by another. */
const lexicons = (maxLength) =>
  fc.shuffledSubarray(STRESS_CONSTRAINTS, { minLength: 4, maxLength: 4 }).chain((names) => {
    const word = fc
      .tuple(stressInputs(4), fc.shuffledSubarray(names, { minLength: 4 }), fc.nat())
      .map(([input, order, pick]) => {
        const pool =
          pick % 8 === 0 ? stressParses(input) : best(stressParses(input), order, ({ marks }) => marks);
        return pool[pick % pool.length].overt;
      });
    return fc.tuple(fc.constant(names), fc.array(word, { minLength: 1, maxLength, size: 'max' }));
  });

describe('exact', () => {
  test('finds a ranking exactly when brute force does, and else a minimal set of words', () =>
    fc.assert(
      fc.asyncProperty(lexicons(6), async ([names, overts]) => {
        const solvable = (some) =>
          permutations(names).some((order) => some.every((overt) => explains(order, overt)));
        const result = await json('learn', list(names, overts), { learner: 'exact' });
        expect(result.converged).toBe(solvable(overts));
        if (result.converged)
          return void expect(overts.filter((overt) => !explains(result.strata.flat(), overt))).toEqual([]);
        const conflict = result.conflict.map((line) => overts[line - 2]);
        expect(solvable(conflict)).toBe(false);
        conflict.forEach((_, i) => expect(solvable(conflict.toSpliced(i, 1))).toBe(true));
      }),
    ));

  test('tells a ranking’s sole output as brute force does, before and after the contenders are listed', () =>
    fc.assert(
      fc.asyncProperty(lexicons(1), async ([names, [overt]]) => {
        const { problem } = await study(list(names, [overt]));
        const [{ candidates }] = problem.tableaux;
        const parses = stressParses(inputOf(overt));
        for (const order of permutations(names)) {
          const heard = new Set(best(parses, order, ({ marks }) => marks).map((parse) => parse.overt));
          const indices = order.map((name) => problem.constraints.indexOf(name));
          expect(soleOutputOf(candidates, indices)).toBe(heard.size === 1 ? [...heard][0] : undefined);
        }
        expect(candidates.hasContenders).toBe(true);
      }),
      { numRuns: 40 },
    ));

  test('is the default where structure is hidden, also in a tableau', async () => {
    const { learner, values } = await json('learn', 'examples/hidden-feet.tableau');
    expect(learner).toBe('exact');
    expect(values.Trochee).toBeGreaterThan(values.Iamb);
    expect(values.FootRight).toBeGreaterThan(values.FootLeft);
    await expect(json('learn', 'examples/hidden-feet.tableau', { learner: 'rcd' })).rejects.toThrow(
      /learn with exact/,
    );
  });

  test('says so when it runs out of effort', async () => {
    expect(await json('learn', 'examples/hebrew.otdata', { effort: 1e-6 })).toMatchObject({
      converged: false,
      undecided: true,
    });
  });

  test.skipIf(!hasShared)('learns all 124 languages of Tesar and Smolensky', async () => {
    const rows = readTsv(shared, 'corpus/ts124/languages.tsv');
    const parsesOf = new Map(
      rows.slice(0, 62).map(({ input }) => [inputOf(input), stressParses(inputOf(input))]),
    );
    for (let language = 1; language <= 124; language++) {
      const overts = rows
        .filter((row) => Number(row.language) === language)
        .map(({ overt }) => overt.slice(1, -1));
      const { converged, strata } = await json('learn', words(...overts), { constraints: 'tesar-smolensky' });
      expect([language, converged, overts.length]).toEqual([language, true, 62]);
      expect(
        overts.map((overt) => best(parsesOf.get(inputOf(overt)), strata, ({ marks }) => marks)[0].overt),
      ).toEqual(overts);
    }
  });
});

describe('interpretive parsing', () => {
  test.each([
    ['rip-cd'],
    ['rip-cd-ranked'],
    ['rip-cd-refined'],
    ['rip-gla', 'rip'],
    ['rip-gla', 'rrip'],
    ['rip-gla', 'eip'],
  ])(
    '%s %s learns Hungarian from every seed, and says where it did not converge',
    async (learner, parser) => {
      const hungarian = ['H1 L', 'L1 L', 'H1 H', 'L1 L L', 'H1 L L', 'L1 L H L'];
      const withFinalStress = [...hungarian, 'L2 L L L1'];
      expect((await json('check', words(...withFinalStress))).consistent).toBe(false);
      for (const [overts, expected] of [
        [hungarian, 1],
        [withFinalStress, 0],
      ]) {
        const { runs, successRate } = await json('learn', words(...overts), {
          learner,
          parser,
          runs: expected ? 8 : 2,
          maxData: 3000,
        });
        expect(successRate).toBe(expected);
        for (const { strata, reading, converged } of runs) {
          const hierarchy = `reading: ${reading}\n${strata.map((stratum) => stratum.join(', ')).join(' >> ')}`;
          const { results } = await json(
            'eval',
            { ...words(...overts), hierarchy },
            { hierarchy: 'hierarchy' },
          );
          expect(results.every(({ score }) => score >= 2)).toBe(converged);
          if (learner === 'rip-cd-ranked') expect(strata).toHaveLength(11);
        }
      }
    },
  );

  test('rip-cd takes back the steps of a word that it cannot learn, and the path shows the parse', async () => {
    const file = words('fo2L.noL.loL.gie1L');
    expect(Object.values((await json('learn', file, { learner: 'rip-cd' })).values)).toEqual(
      new Array(11).fill(0),
    );
    const [{ steps }] = await drawn('path', 'learn', file, { learner: 'rip-cd' });
    expect(steps[1].reason).toContain('It was parsed as (L2 L) (L L1)');
    expect(steps[6]).toMatchObject({ title: expect.stringMatching(/^Undone/), values: steps[0].values });
  });

  test('a run among many is the run with its seed', async () => {
    const options = { learner: 'rip-gla', maxData: 500 };
    const { runs } = await json('learn', 'examples/hebrew.otdata', { ...options, runs: 3, seed: 7 });
    expect(runs[2]).toEqual(await json('learn', 'examples/hebrew.otdata', { ...options, seed: 9 }));
    expect(runs[2].data).toBe(500);
    expect(runs[1].values).not.toEqual(runs[2].values);
  });

  test('the noise is normal, out to its tails', () => {
    const draws = new Float64Array(2_000_000);
    addNoise(draws, new Float64Array(draws.length), [...draws.keys()], 1, new Random(1));
    // Upper tail areas of the standard normal distribution.
    for (const [z, area] of [
      [0, 0.5],
      [0.5, 0.308538],
      [1, 0.158655],
      [2, 0.02275],
      [3, 0.00135],
      [3.6, 0.000159],
    ]) {
      for (const sign of [1, -1]) {
        const share = draws.filter((x) => sign * x > z).length / draws.length;
        expect(Math.abs(share - area)).toBeLessThan(4 * Math.sqrt(area / draws.length));
      }
    }
  });
});

describe('co-phonologies', () => {
  test.each([
    ['dutch', [15, 6], ['fo2L.noL.loL.gie1L', 'o2L.noL.maL.toL.pee1L', 'e2L.tyL.moL.loL.gie1L']],
    ['dutch-heavy-final', [15, 6, 3], []],
    ['hebrew', [7, 2], []],
  ])('%s has the classes that exact search is known to give', async (name, expected, unexplained) => {
    const result = await json('cophonologies', `examples/${name}.otdata`);
    expect(sizes(result)).toEqual(expected);
    expect(result).toMatchObject({ unexplained, provedOptimal: true });
    expect(result.p).toBeCloseTo(
      expected.reduce((total, a) => total + a * a, 0) / expected.reduce((a, b) => a + b) ** 2,
      12,
    );
  });

  test('optimal equals the best of all partitions, with frequencies', () =>
    fc.assert(
      fc.asyncProperty(
        lexicons(8),
        fc.infiniteStream(fc.integer({ min: 1, max: 5 })),
        async ([names, overts], stream) => {
          const items = overts.map((overt) => ({ overt, weight: stream.next().value }));
          const covers = permutations(names).map((order) =>
            items.filter(({ overt }) => explains(order, overt)),
          );
          const weigh = (some) => some.reduce((total, { weight }) => total + weight, 0);
          const most = (left) => {
            if (left.length === 0) return 0;
            const subsets = left
              .slice(1)
              .reduce((all, item) => all.flatMap((subset) => [subset, [...subset, item]]), [[left[0]]]);
            const possible = subsets.filter((subset) =>
              covers.some((cover) => subset.every((item) => cover.includes(item))),
            );
            return Math.max(
              ...possible.map(
                (subset) => weigh(subset) ** 2 + most(left.filter((item) => !subset.includes(item))),
              ),
            );
          };
          const explainable = items.filter((item) => covers.some((cover) => cover.includes(item)));
          const result = await json(
            'cophonologies',
            words(
              `constraints: ${names.join(', ')}`,
              ...items.map(({ overt, weight }) => `[${overt}] ${weight}`),
            ),
          );
          expect(result.p * weigh(explainable) ** 2).toBeCloseTo(most(explainable), 8);
          expect(result.unexplained).toHaveLength(items.length - explainable.length);
          for (const { words: members, strata } of result.classes)
            for (const word of members) expect(explains(strata.flat(), word.slice(1, -1))).toBe(true);
        },
      ),
      { numRuns: 80 },
    ));

  test('the largest class first is not always best: 6, 3, 1 gives 46 and 5, 5 gives 50', async () => {
    const sets = { A: [0, 1, 2, 3, 4, 5], B: [0, 1, 6, 7, 8], C: [2, 3, 4, 5, 9] };
    const table = (word) => {
      const inSet = Object.values(sets).map((set) => set.includes(word));
      return `| /${word}/ | A | B | C |\n| -> right | ${inSet.map((yes) => Number(!yes)).join(' | ')} |\n| wrong | ${inSet.map(Number).join(' | ')} |\n`;
    };
    const files = {
      'a.tableau': [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(table).join('\n'),
      A: 'A',
      B: 'B',
      C: 'C',
    };
    const given = await json('cophonologies', files, { given: ['A', 'B', 'C'] });
    expect([sizes(given), given.p, sizes(given.greedy), given.greedy.p]).toEqual([
      [5, 5],
      0.5,
      [6, 3, 1],
      0.46,
    ]);
    expect(sizes(await json('cophonologies', files))).toEqual([5, 5]);
  });

  test.each(['random', 'per-word', 'u-shaped'])(
    '%s gives classes that their hierarchies explain, and claims no proof',
    async (method) => {
      const result = await json('cophonologies', 'examples/dutch.otdata', { method });
      expect(result.provedOptimal).toBe(false);
      expect([...result.classes.flatMap((each) => each.words), ...result.unexplained]).toHaveLength(24);
      expect(result.classes[0].words.length).toBeGreaterThan(5);
      for (const { words: members, strata, reading } of result.classes) {
        const h = `reading: ${reading}\n${strata.map((stratum) => stratum.join(', ')).join(' >> ')}`;
        const { results } = await json('eval', { ...words(...members), h }, { hierarchy: 'h' });
        expect(results.filter(({ score }) => score < 2)).toEqual([]);
      }
    },
  );

  test('a frequent exception is right by rote, then regularised, then right again', async () => {
    const file = words(
      'se1L.ferH 50',
      'aL.mar1H 40',
      'aL.ni1L 30',
      'eL.daL.ber1H 20',
      'telH.aL.viv1H 9',
      'sanH.hedH.rin1H 8',
      'aL.taL.ni1L 7',
    );
    const { curve } = await json('cophonologies', file, { method: 'u-shaped' });
    expect([curve[0], Math.min(...curve), curve.at(-1)]).toEqual([1, 0, 1]);
  });

  test('the tree leads each hierarchy to its own class, and the Dutch rankings differ in one pair', async () => {
    const { tree, classes } = await json('cophonologies', 'examples/dutch.otdata');
    expect(tree.question.toSorted()).toEqual(['footnonfinal', 'iambic']);
    classes.forEach(({ strata }, k) => {
      const holds = ([a, b]) => strata.flat().indexOf(a) < strata.flat().indexOf(b);
      expect((holds(tree.question) ? tree.yes : tree.no).classes).toEqual([k]);
      expect(tree.shared.every(holds)).toBe(true);
    });
    expect(classes[0].strata.filter(([name], i) => name !== classes[1].strata[i][0])).toHaveLength(2);
  });

  test('a search that is cut short gives a bound and no proof', async () => {
    const { p, bound, provedOptimal } = await json('cophonologies', 'examples/dutch-heavy-final.otdata', {
      effort: 0.001,
    });
    expect(provedOptimal).toBe(false);
    expect(p).toBeLessThanOrEqual(270 / 576);
    expect(bound).toBeGreaterThanOrEqual(270 / 576);
  });

  test('predicts a class by analogy, and counts the switches in a text', async () => {
    const files = {
      ...words('aL.mar1H', 'gaL.mar1H', 'shaL.mar1H', 'se1L.ferH', 'ko1L.ferH'),
      story: 'Amar, sefer kofer zzz aL.mar1H gamar.',
    };
    const { prediction, text } = await json('cophonologies', files, { predict: '/xoL.ferH/', text: 'story' });
    expect(prediction).toMatchObject({ class: 1, accuracy: 1, baseline: 0.6, like: ['ko1L.ferH'] });
    expect(text).toMatchObject({ words: 5, unknown: 1, switches: 2, switchRate: 0.5 });
  });

  test('the accuracy is that of predicting each word from the others, one at a time', () => {
    const features = [3, 2, 1, 0].map((length) => (item) => item.text.slice(0, length));
    const examples = fc.array(fc.record({ text: fc.stringMatching(/^[abc]{3}$/), label: fc.nat(2) }), {
      minLength: 1,
      maxLength: 30,
    });
    const countsIn = (some) => [0, 1, 2].map((label) => some.filter((item) => item.label === label).length);
    fc.assert(
      fc.property(examples, (items) => {
        const right = items.filter((item) => {
          const others = items.filter(({ text }) => text !== item.text);
          const alike = features
            .map((feature) => others.filter((other) => feature(other) === feature(item)))
            .find((some) => some.length > 0);
          return alike && countsIn(alike).indexOf(Math.max(...countsIn(alike))) === item.label;
        });
        expect(heldOutAccuracy({ items, features })).toEqual({
          accuracy: right.length / items.length,
          baseline: Math.max(...countsIn(items)) / items.length,
        });
      }),
    );
  });

  test('the files of the classes keep every word and its frequency', async () => {
    const { blocks } = (
      await analyse('cophonologies', words('aL.mar1H 3', 'aL.mar1H', 'se1L.ferH 2'))
    ).report();
    const [{ files }] = blocks.find(({ kind }) => kind === 'actions').actions;
    expect(files[0]).toEqual({
      name: 'test-class-1.otdata',
      text: 'hierarchy: {{test-class-1.hierarchy}}\n\naL.mar1H\t3\naL.mar1H\n',
    });
    expect(files).toHaveLength(4);
  });
});

test('definitions of weight are compared by the words that one ranking explains', async () => {
  // Stress goes to a long vowel, and else to the first syllable. A coda draws none.
  const file = words('weights: heavy = VC', 'ˈta.ta', 'taˈtaː', 'ˈtaː.ta', 'ˈta.tan');
  const explained = Object.fromEntries(
    (await json('syllable-weight', file)).definitions.map((each) => [each.name, each.explained]),
  );
  expect(explained).toMatchObject({
    'long vowels are heavy': 4,
    'this file’s': 3,
    'no weight distinction': 3,
  });
});
