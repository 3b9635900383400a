import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CheapestPath } from '../../server/src/engine/grammar/cheapest-path';
import { END, SILENT } from '../../server/src/engine/grammar/graph';
import { pathsOf } from '../../server/src/engine/grammar/paths';
import { PathSum } from '../../server/src/engine/grammar/sums';
import { Weight } from '../../server/src/engine/grammar/weight';
import { upTo } from '../support/brute-force';
import { json, lines } from '../support/service';

const written = (edges) =>
  pathsOf((state, visit) => {
    for (const { from, to, weight, spellings = SILENT } of edges)
      if (from === state) visit(to, Weight.of(weight), spellings);
  });
const sumOver = (edges) => new PathSum(written(edges));
const weightsFrom = (least) => fc.integer({ min: 10 * least, max: 60 }).map((tenths) => tenths / 10);

describe('sums over paths', () => {
  const edge = fc.record({
    from: fc.nat(3),
    to: fc.nat(3),
    weight: fc.tuple(fc.integer({ min: 1, max: 2 }), fc.nat(2)),
  });
  const spine = upTo(4).map((from) => ({ from, to: from < 3 ? from + 1 : END, weight: [1, from % 2] }));

  /** The odds of each profile, over the paths of up to so many edges. */
  function profiles(edges, weights, longest) {
    const ended = [];
    let open = [{ state: 0, marks: [0, 0], count: 1 }];
    for (let length = 0; length < longest; length++) {
      const next = new Map();
      for (const { state, marks, count } of open) {
        for (const { to, weight } of edges.filter(({ from }) => from === state)) {
          const more = marks.map((own, c) => own + weight[c]);
          const key = `${to} ${more}`;
          next.set(key, { state: to, marks: more, count: count + (next.get(key)?.count ?? 0) });
        }
      }
      open = [...next.values()];
      ended.push(...open.filter(({ state }) => state === END));
    }
    return ended.map(({ marks, count }) => ({
      marks,
      odds: count * Math.exp(-marks[0] * weights[0] - marks[1] * weights[1]),
    }));
  }

  test('have a cheapest path that no other undercuts, under one draw of the weights after another', () =>
    fc.assert(
      fc.property(
        fc.array(edge, { maxLength: 8 }),
        fc.array(fc.tuple(weightsFrom(0), weightsFrom(0)), { minLength: 3, maxLength: 6 }),
        (more, draws) => {
          const edges = [...spine, ...more];
          const search = new CheapestPath(written(edges));
          for (const weights of draws) {
            const costOf = (marks) => marks[0] * weights[0] + marks[1] * weights[1];
            const path = search.under(weights);
            expect(path.map(({ from }) => from)).toEqual([0, ...path.slice(0, -1).map(({ to }) => to)]);
            expect(path.reduce((cost, { weight }) => cost + costOf(weight), 0)).toBeCloseTo(
              Math.min(...profiles(edges, weights, 5).map(({ marks }) => costOf(marks))),
              9,
            );
          }
        },
      ),
    ));

  test('have the value, mean and covariance that adding up the paths of a graph with cycles approaches', () =>
    fc.assert(
      fc.property(fc.array(edge, { maxLength: 6 }), weightsFrom(3), weightsFrom(0), (more, ...weights) => {
        const edges = [...spine, ...more];
        const all = profiles(edges, weights, 22);
        const total = (of) => all.reduce((sum, { marks, odds }) => sum + odds * of(marks), 0);
        const expected = (of) => total(of) / total(() => 1);
        const { value, mean, covariance } = sumOver(edges).moments(weights);
        expect(value).toBeCloseTo(Math.log(total(() => 1)), 6);
        for (const c of [0, 1]) {
          expect(mean[c]).toBeCloseTo(
            expected((marks) => marks[c]),
            6,
          );
          for (const d of [0, 1])
            expect(covariance[c][d]).toBeCloseTo(
              expected((marks) => marks[c] * marks[d]) -
                expected((marks) => marks[c]) * expected((marks) => marks[d]),
              5,
            );
        }
      }),
      { numRuns: 50 },
    ));

  test('are a geometric series round one cycle, and nothing where its ratio reaches 1', () =>
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 5 }), weightsFrom(-1), (ways, weight) => {
        const found = sumOver([
          { from: 0, to: 1, weight: [1], spellings: upTo(ways).map((way) => [String(way)]) },
          { from: 1, to: 0, weight: [0] },
          { from: 0, to: END, weight: [0] },
        ]).at([weight]);
        const ratio = ways * Math.exp(-weight);
        expect(found).toEqual(ratio < 1 ? expect.closeTo(-Math.log(1 - ratio), 9) : undefined);
      }),
    ));

  test.each([0, 500])('of a long chain of choices stay in range under the weight %d', (weight) => {
    const spellings = upTo(40).map((way) => [String(way)]);
    const chain = upTo(300).map((from) => ({
      from,
      to: from < 299 ? from + 1 : END,
      weight: [1],
      spellings,
    }));
    const { value, mean } = sumOver(chain).moments([weight]);
    expect(value).toBeCloseTo(300 * (Math.log(40) - weight), 6);
    expect(mean[0]).toBeCloseTo(300, 6);
  });
});

describe('MaxEnt where Gen inserts either of two vowels without end', () => {
  const GRAMMAR = lines(
    'gen [t | t:D | 0:[a | i] 0:I]*;',
    'surface D | I -> 0;',
    'constraint Dep counts I;',
    'constraint Max counts D;',
  );
  const files = (...data) => ({ 'd.otdata': lines('grammar: g.fsot', ...data), 'g.fsot': GRAMMAR });
  const evaluated = (dep, max) =>
    json('eval', files('/t/ -> tai'), { weights: `Dep = ${dep}, Max = ${max}`, maxWinners: 1 });

  test('gives a form its odds over a geometric series for each gap', () =>
    fc.assert(
      fc.asyncProperty(weightsFrom(1), weightsFrom(0), async (dep, max) => {
        const { predictions, warnings } = await evaluated(dep, max);
        const whole = (1 + Math.exp(-max)) / (1 - 2 * Math.exp(-dep)) ** 2;
        const { predicted } = predictions.find(({ output }) => output === 'tai');
        expect(Math.log(predicted)).toBeCloseTo(-2 * dep - Math.log(whole), 8);
        expect(warnings).toEqual([]);
      }),
      { numRuns: 15 },
    ));

  test('says when the sum is infinite, and still gives the winner', async () => {
    const { predictions, warnings, results } = await evaluated(0.69, 1);
    expect(warnings).toEqual([expect.stringMatching(/infinite sum for \/t\//)]);
    expect(predictions).toEqual([]);
    expect(results[0].winners).toEqual([{ parse: 't', overt: 't' }]);
  });

  // With the ratio r = 2 exp(−Dep), two gaps expect 2r / (1 − r) insertions, which the fit equates with those seen.
  test.each([1, 4, 60])('fits %d insertions from within the weights whose sum is finite', async (count) => {
    const data = files(`/t/ -> t${'a'.repeat(count)}`);
    const { converged, values } = await json('learn', data, { learner: 'maxent' });
    expect(converged).toBe(true);
    expect(values.Dep).toBeCloseTo(Math.log((2 * (count + 2)) / count), 4);
  });

  test('refuses to fit where insertion is free', () =>
    expect(
      json(
        'learn',
        { ...files('/t/ -> ta'), 'g.fsot': GRAMMAR.replace(/constraint Dep.*/, '') },
        { learner: 'maxent' },
      ),
    ).rejects.toThrow(/insert without end at no cost/));

  test('hg finds the least weights by which insertion beats deletion and a coda', async () => {
    const grammar = `${GRAMMAR.replace('[a | i]', 'a')}constraint NoCoda counts t .#.;`;
    const { values } = await json('learn', { ...files('/t/ -> ta'), 'g.fsot': grammar }, { learner: 'hg' });
    expect(values).toEqual({ Dep: 1, Max: 2, NoCoda: 2 });
  });
});
