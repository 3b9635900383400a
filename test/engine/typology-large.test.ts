import fc from 'fast-check';
import { expect, test } from 'vitest';
import { upTo as withEffort } from '../../server/src/engine/effort';
import { DecisionGraph } from '../../server/src/engine/eval/decision-graph';
import { Sieve } from '../../server/src/engine/eval/sieve';
import { informative, isNeeded, necessaryPairs } from '../../server/src/engine/ot/basis';
import { Columns } from '../../server/src/engine/ot/columns';
import { compare } from '../../server/src/engine/ot/erc';
import { combineWinners } from '../../server/src/engine/typology/combinations';
import { Contest } from '../../server/src/engine/typology/contest';
import { rankedTypology } from '../../server/src/engine/typology/rankings';
import { permutations, upTo } from '../support/brute-force';
import { tableOf, winnerOf } from '../support/profiles';

const SIZE = 5;
const RANKINGS = permutations(upTo(SIZE));

const profile = fc.array(fc.nat(2), { minLength: SIZE, maxLength: SIZE });
const profiles = (maxLength) => fc.array(profile, { minLength: 1, maxLength, size: 'max' });

const problemOf = (tables, restrictions = []) => ({
  constraints: tables[0][0].map((_, c) => `C${c}`),
  tableaux: tables.map((rows) => ({ input: '', candidates: tableOf(rows) })),
  data: [],
  restrictions,
});

test('the languages are those of all the rankings that respect the restrictions', () => {
  const pairs = upTo(SIZE).flatMap((lower) => upTo(lower).map((higher) => [higher, lower]));
  fc.assert(
    fc.property(
      fc.array(profiles(25), { minLength: 1, maxLength: 3 }),
      fc.subarray(pairs, { maxLength: 4 }),
      (tables, restrictions) => {
        const { options, languages } = rankedTypology(problemOf(tables, restrictions));
        const found = languages.map((language) =>
          language.map((winner, input) => options[input][winner].violations).join(),
        );
        const expected = RANKINGS.filter((order) =>
          restrictions.every(([higher, lower]) => order.indexOf(higher) < order.indexOf(lower)),
        ).map((order) => tables.map((rows) => winnerOf(rows, order)).join());
        expect(found.sort()).toEqual([...new Set(expected)].sort());

        const above = upTo(SIZE).map((c) =>
          restrictions.filter(([, lower]) => lower === c).map(([higher]) => higher),
        );
        const combined = [];
        combineWinners(options, above, (language) =>
          combined.push(language.map((winner, input) => options[input][winner].violations).join()),
        );
        expect(combined.sort()).toEqual([...new Set(expected)].sort());
      },
    ),
    { numRuns: 300 },
  );
});

test('one tableau has a language for each of its 924 ways to violate six of twelve constraints', () => {
  const rows = upTo(2 ** 12)
    .map((bits) => upTo(12).map((c) => (bits >> c) & 1))
    .filter((row) => row.filter(Boolean).length === 6);
  expect(rankedTypology(problemOf([rows])).languages).toHaveLength(924);
});

/** Every way to violate all but so many constraints. The winner is the one that spares the highest. */
const sparing = (spared, size) =>
  upTo(2 ** size)
    .map((bits) => upTo(size).map((c) => (bits >> c) & 1))
    .filter((row) => row.filter(Boolean).length === size - spared);

test('two tableaux that are won by their lowest constraints, with a state for every set of 17, have 46 languages', () => {
  const tables = [0, 1].map((shift) => upTo(16).map((own) => upTo(17).map((c) => Number(c === own + shift))));
  const { options, languages } = rankedTypology(problemOf(tables));
  const lowest = languages.map((language) =>
    language.map((winner, input) => options[input][winner].violations.indexOf(1)),
  );
  // The lowest of all is in both tableaux, or else is the first or the last and leaves the other tableau free.
  const expected = upTo(16)
    .flatMap((a) => upTo(16).map((b) => [a, b + 1]))
    .filter(([a, b]) => a === b || a === 0 || b === 16);
  expect(lowest.sort()).toEqual(expected.sort());
});

test('combining winners says so when its effort runs out', () => {
  const options = [2, 3].map((spared) => tableOf(sparing(spared, 8)).contenders());
  const combine = (limit) => withEffort(limit, () => combineWinners(options, Array(8).fill([]), () => {}));
  expect([combine(1000), combine(Infinity)]).toEqual([false, true]);
});

test('a contest picks the winner of a ranking', () =>
  fc.assert(
    fc.property(profiles(200), fc.constantFrom(...RANKINGS), (drawn, order) => {
      const rows = [...new Map(drawn.map((row) => [String(row), row])).values()];
      const contest = new Contest(rows.map((violations) => ({ parse: '', overt: '', violations })));
      expect(rows[contest.winner(order)]).toEqual(winnerOf(rows, order));
    }),
  ));

test('twenty free choices are too many, but not once restrictions settle most of them', () => {
  const tables = upTo(20).map((t) => [0, 1].map((i) => upTo(40).map((c) => Number(c === 2 * t + i))));
  expect(() => rankedTypology(problemOf(tables))).toThrow('the limit is 200,000 languages');
  const settled = upTo(15).map((t) => [2 * t, 2 * t + 1]);
  expect(rankedTypology(problemOf(tables, settled)).languages).toHaveLength(2 ** 5);
});

test('a decision graph picks the winner of every ranking, and of equal values ranks the first higher', () =>
  fc.assert(
    fc.property(profiles(25), profiles(30), (rows, draws) => {
      const sieve = Sieve.of(tableOf(rows));
      const graph = new DecisionGraph();
      for (const values of draws) {
        const winner = graph.winner(graph.nodeOf(sieve), Float64Array.from(values));
        const order = upTo(SIZE).sort((a, b) => values[b] - values[a]);
        expect(sieve.contenders[winner].violations).toEqual(winnerOf(rows, order));
      }
    }),
  ));

test('among many rows, the informative ones are those that no single other outdoes', () =>
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.nat(2), { minLength: 9, maxLength: 9 }), { maxLength: 150, size: 'max' }),
      (losers) => {
        const rows = losers.map((loser) => compare(upTo(9).fill(1), loser));
        const entails = (a, b) => a.w.every((c) => b.w.includes(c)) && b.l.every((c) => a.l.includes(c));
        const isOutdone = (row, i) =>
          rows.some((other, j) => entails(other, row) && (j < i || !entails(row, other)));
        expect(informative(rows)).toEqual(rows.filter((row, i) => row.l.length > 0 && !isOutdone(row, i)));
      },
    ),
  ));

test('among many rows, what is necessary and what is needed agree with all rankings', () =>
  fc.assert(
    fc.property(profiles(100), fc.subarray(upTo(SIZE)), (losers, gone) => {
      const topOf = ({ w, l }, order) => order.find((c) => w.includes(c) || l.includes(c));
      const wins = (order) => (row) => row.w.includes(topOf(row, order));
      const rows = losers.map((loser) => compare(upTo(SIZE).fill(1), loser)).filter(wins(upTo(SIZE)));
      const fitting = RANKINGS.filter((order) => rows.every(wins(order)));
      expect(necessaryPairs(rows, SIZE)).toEqual(
        upTo(SIZE)
          .flatMap((a) => upTo(SIZE).map((b) => [a, b]))
          .filter(([a, b]) => fitting.every((order) => order.indexOf(a) < order.indexOf(b))),
      );
      expect(isNeeded(gone, Columns.of(rows, SIZE))).toBe(
        !RANKINGS.some((order) => rows.every(wins(order.filter((c) => !gone.includes(c))))),
      );
    }),
  ));
