/** What the search for winners alone can prove, against all the rankings of small tables. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onPart, unlessSpent } from '../../server/src/engine/effort';
import { certify, Conditions } from '../../server/src/engine/ot/certificate';
import { searchContenders } from '../../server/src/engine/ot/contenders';
import { compare } from '../../server/src/engine/ot/erc';
import { permutations, upTo } from '../support/brute-force';
import { tableOf, winnerOf } from '../support/profiles';

const SIZE = 6;
const ORDERS = permutations(upTo(SIZE));

const profiles = fc.uniqueArray(fc.array(fc.nat(2), { minLength: SIZE, maxLength: SIZE }), {
  minLength: 2,
  maxLength: 25,
  size: 'max',
  selector: String,
});
const meets = (order, { w, l }) => !l.includes(order.find((c) => w.includes(c) || l.includes(c)));

test('a candidate beats its certified rivals under just the rankings that make it the winner', () => {
  let [winning, bounded] = [0, 0];
  fc.assert(
    fc.property(profiles, fc.nat(), fc.boolean(), (all, n, canWin) => {
      const own = canWin ? winnerOf(all, ORDERS[n % ORDERS.length]) : all[n % all.length];
      const rivals = certify({ violations: own }, tableOf(all)).rivals.map(({ violations }) => violations);
      const fitting = ORDERS.filter((order) => winnerOf(all, order) === own);
      expect(ORDERS.filter((order) => winnerOf([own, ...rivals], order) === own)).toEqual(fitting);
      if (fitting.length > 0) winning++;
      else bounded++;
    }),
  );
  expect(Math.min(winning, bounded)).toBeGreaterThan(5);
});

test('a proof that is cut off is never called whole', () => {
  let [cut, whole] = [0, 0];
  fc.assert(
    fc.property(profiles, fc.nat(), fc.nat(12), (all, n, cases) => {
      const own = winnerOf(all, ORDERS[n % ORDERS.length]);
      const { rivals, isWhole } = certify({ violations: own }, tableOf(all), undefined, cases);
      const winsAmong = (some) => ORDERS.filter((order) => winnerOf(some, order) === own);
      if (!isWhole) return void cut++;
      whole++;
      expect(winsAmong([own, ...rivals.map(({ violations }) => violations)])).toEqual(winsAmong(all));
    }),
  );
  expect(Math.min(cut, whole)).toBeGreaterThan(5);
});

test('winners that share their conditions are proved together', () => {
  fc.assert(
    fc.property(fc.array(profiles, { minLength: 2, maxLength: 4 }), fc.nat(), (tables, n) => {
      const winners = tables.map((all) => winnerOf(all, ORDERS[n % ORDERS.length]));
      const conditions = new Conditions(SIZE);
      const rows = tables.flatMap((all, t) =>
        certify({ violations: winners[t] }, tableOf(all), conditions).rivals.map(({ violations }) =>
          compare(winners[t], violations),
        ),
      );
      expect(ORDERS.filter((order) => rows.every((row) => meets(order, row)))).toEqual(
        ORDERS.filter((order) => tables.every((all, t) => winnerOf(all, order) === winners[t])),
      );
    }),
    { numRuns: 50 },
  );
});

test('the search for contenders finds each winner of a ranking once, and only such if it is cut off', () => {
  let cut = 0;
  fc.assert(
    fc.property(profiles, fc.nat(3000), (all, edges) => {
      const expected = [...new Set(ORDERS.map((order) => winnerOf(all, order).join()))].sort();
      const foundWithin = (limit) => {
        const found = [];
        const search = () =>
          searchContenders(tableOf(all), SIZE, (group) => found.push(group.example().violations.join()));
        unlessSpent(
          () => onPart(Infinity, limit, search),
          () => cut++,
        );
        return found.sort();
      };
      expect(foundWithin(Infinity)).toEqual(expected);
      expect(expected).toEqual(expect.arrayContaining(foundWithin(edges)));
    }),
  );
  expect(cut).toBeGreaterThan(5);
});

test('a contender that one ranking in thousands picks is found too', () => {
  // The first candidate is beaten by the kth rival unless constraint k outranks constraint k + 1.
  const size = 8;
  const rare = upTo(size).map(() => 1);
  const rivals = upTo(size - 1).map((k) => rare.with(k, 2).with(k + 1, 0));
  const found = [];
  searchContenders(tableOf([rare, ...rivals]), size, (group) => found.push(group.example().violations));
  expect(winnerOf([rare, ...rivals], upTo(size))).toBe(rare);
  expect(found).toContain(rare);
});
