import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { winners } from '../../server/src/engine/eval/evaluate';
import { Table } from '../../server/src/engine/eval/table';
import { compare } from '../../server/src/engine/ot/erc';
import { chainsOf, fromChains, fromPairs, holds, pairsIn } from '../../server/src/engine/ot/partial-order';
import {
  applyEdits,
  brief,
  drawn,
  edited,
  findings,
  json,
  lines,
  printed,
  tableaux,
  words,
} from '../support/service';

const ALL = [0, 1, 2, 3, 4];
const permutations = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((first) =>
        permutations(items.filter((each) => each !== first)).map((rest) => [first, ...rest]),
      );
const ORDERS = permutations(ALL);
const meeting = (pairs) =>
  ORDERS.filter((order) => pairs.every(([a, b]) => order.indexOf(a) < order.indexOf(b)));
const bestUnder = (order, rows) =>
  order.reduce((left, c) => left.filter((marks) => left.every((other) => marks[c] <= other[c])), rows);

const pairs = fc
  .tuple(fc.constantFrom(...ORDERS), fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 8 }))
  .map(([order, some]) => some.filter(([a, b]) => a < b).map(([a, b]) => [order[a], order[b]]));
const rows = fc.uniqueArray(fc.array(fc.nat(2), { minLength: 5, maxLength: 5 }), {
  minLength: 2,
  maxLength: 6,
  selector: String,
});
const lineOf = (some) =>
  `ranking: ${[...some.map(([a, b]) => `C${a + 1} >> C${b + 1}`), ...ALL.map((c) => `C${c + 1}`)].join('; ')}\n`;

describe('against every order that meets the pairs', () => {
  test('the winners and the conditions that hold are the same', () =>
    fc.assert(
      fc.property(pairs, rows, (some, all) => {
        const order = fromPairs(some, ALL, 5);
        const table = new Table(all.map((violations) => ({ parse: '', overt: '', violations })));
        expect(new Set(winners(table, order).map((group) => group.example().violations))).toEqual(
          new Set(meeting(some).flatMap((each) => bestUnder(each, all))),
        );
        expect(holds(compare(all[0], all[1]), order)).toBe(
          meeting(some).every((each) => bestUnder(each, all.slice(0, 2))[0] === all[0]),
        );
      }),
      { numRuns: 300 },
    ));

  test('its chains say the same', () =>
    fc.assert(
      fc.property(pairs, (some) => {
        const again = fromChains(chainsOf(fromPairs(some, ALL, 5)), 5);
        expect([again.strata.flat().length, meeting(pairsIn(again))]).toEqual([5, meeting(some)]);
      }),
      { numRuns: 300 },
    ));

  test('a file has an error just where one of them picks another winner', () =>
    fc.assert(
      fc.asyncProperty(pairs, rows, async (some, all) => {
        const sorted = [...new Set([...bestUnder(meeting(some)[0], all), ...all])];
        const found = await findings(lineOf(some) + tableaux([sorted]), 'wrong-winner', 'syntax');
        expect(found.length === 0).toBe(meeting(some).every((each) => bestUnder(each, all)[0] === sorted[0]));
      }),
      { numRuns: 200 },
    ));

  test('the line that the arguments write picks the winners', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...ORDERS),
        fc.array(rows, { minLength: 1, maxLength: 3 }),
        async (order, tables) => {
          const sorted = tables.map((all) => [...new Set([...bestUnder(order, all), ...all])]);
          const [{ value }] = (await drawn('actions', 'arguments', tableaux(sorted))).at(-1).actions;
          const written = value.split('; ').flatMap((chain) =>
            chain
              .split(' >> ')
              .map((tier) => tier.split(', ').map((name) => name[1] - 1))
              .flatMap((tier, i, all) => tier.flatMap((a) => (all[i + 1] ?? []).map((b) => [a, b]))),
          );
          expect(meeting(written).length).toBeGreaterThan(0);
          for (const each of meeting(written))
            for (const all of sorted) expect(bestUnder(each, all)[0]).toBe(all[0]);
        },
      ),
      { numRuns: 60 },
    ));
});

const TWO = ['| /a/ | A | B | C | D |', '| -> x | | * | | * |', '| y | * | | | * |', '| z | | * | * | |'];

test('a line is solid just where the left column outranks the right', async () => {
  const [{ columns }] = await printed(lines('ranking: A >> B; C >> D', ...TWO));
  expect(columns.map(({ name, isTied }) => (isTied ? `:${name}` : name))).toEqual(['A', 'B', ':C', 'D']);
});

test('a pair that the chains leave open is named', async () => {
  const [{ message }] = await findings(lines('ranking: A >> D; C >> B', ...TWO), 'wrong-winner');
  expect(message).toBe(
    'The ranking line can pick y for /a/, not x: B prefers y, and the line does not put A above it.',
  );
});

test('a cycle is an error', async () =>
  expect((await findings(lines('ranking: A >> B; B >> C >> A', ...TWO), 'syntax'))[0].message).toMatch(
    /form a cycle/,
  ));

test('a ! is misplaced only where no order puts it', async () => {
  const withRow = (row) =>
    lines('ranking: A >> B; C >> D', '| /a/ | A | B | C | D |', '| -> x | | | | |', row);
  expect(brief(await findings(withRow('| y | * | | *! | |'), 'misplaced-fatal'))).toEqual([]);
  expect(brief(await findings(withRow('| y | * | *! | | |'), 'misplaced-fatal'))).toEqual([
    '4 misplaced-fatal',
  ]);
});

test('removing a constraint and converting keep the chains', async () => {
  const text = lines('ranking: A >> B; C >> D', ...TWO);
  expect((await json('convert', text, { to: 'tableau' })).text).toContain('ranking: A >> B; C >> D\n');
  const { edits } = edited('removeConstraint', text, { position: { line: 1, character: 12 } });
  expect(applyEdits(text, edits)).toContain('ranking: A; C >> D\n');
});

test('with segments, every candidate counts, and the cure keeps the other chains', async () => {
  const list = (ranking) => words('segments: ipa', `ranking: ${ranking}`, '/pat/ -> [pa]', '/a/ -> [a]');
  expect(await findings(list('NoCoda >> Max; Dep >> Max >> Onset'), 'wrong-winner')).toEqual([]);
  const open = list('NoCoda >> Max; Dep >> Max; Dep >> Onset');
  const [{ span, fixes }, ...rest] = await findings(open, 'wrong-winner');
  expect([span.line, rest]).toEqual([3, []]);
  expect(await findings(words(applyEdits(open['test.otdata'], fixes[0].edits)), 'wrong-winner')).toEqual([]);
});

test('the fatal mark is the one that decides in every order', async () => {
  const text = lines(
    'ranking: A >> B; C >> D',
    '| /x/ | A | B | C | D |',
    '| -> a | | | | * |',
    '| b | * | | * | |',
  );
  expect((await printed(text))[0].rows[1]).toMatchObject({ cells: ['*', '', '*!', ''], shadedFrom: 3 });
});

test('a serial derivation is held to every order too', async () => {
  const list = words(
    'segments: ipa',
    'derivation: serial',
    'ranking: *d# >> Max >> Dep; *d# >> Ident(voice) >> NoCoda',
    '/bad/ -> [bat]',
  );
  expect(brief(await findings(list, 'wrong-winner'))).toEqual(['4 wrong-winner']);
});
