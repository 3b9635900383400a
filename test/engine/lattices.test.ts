import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Front } from '../../server/src/engine/grammar/front';
import { END, SILENT } from '../../server/src/engine/grammar/graph';
import { Lattice } from '../../server/src/engine/grammar/lattice';
import { optimaOf } from '../../server/src/engine/grammar/optima';
import { pathsOf } from '../../server/src/engine/grammar/paths';
import { Weight } from '../../server/src/engine/grammar/weight';
import { System } from '../../server/src/engine/grammar/system';
import { summed, weighted } from '../../server/src/engine/ot/hierarchy';
import { compileGrammar } from '../../server/src/formats/fsot/compile';
import { readGrammar } from '../../server/src/formats/fsot/read';
import { best, permutations, refinements, upTo } from '../support/brute-force';
import { json, lines } from '../support/service';

/** What Gen may do besides copying: what it reads and writes. D, I and X stand for a deletion, insertion and change. */
const CHANGES = [
  { rule: 'a:b', reads: 'a', writes: 'b' },
  { rule: 'b:a 0:X', reads: 'b', writes: 'aX' },
  { rule: 'a:c 0:c', reads: 'a', writes: 'cc' },
  { rule: 'c:a', reads: 'c', writes: 'a' },
  { rule: 'b:0', reads: 'b', writes: '' },
  { rule: 'a:D', reads: 'a', writes: 'D' },
  { rule: '0:a 0:I', reads: '', writes: 'aI' },
  { rule: '0:b 0:I', reads: '', writes: 'bI' },
];
const CONSTRAINTS = [
  { rule: 'counts a', marks: /a/g },
  { rule: 'counts b', marks: /b/g },
  { rule: 'counts c', marks: /c/g },
  { rule: 'counts X', marks: /X/g },
  { rule: 'counts D', marks: /D/g },
  { rule: 'counts a a', marks: /a(?=a)/g },
  { rule: 'counts [a | b] c', marks: /[ab]c/g },
  { rule: 'counts b .#.', marks: /b$/g },
  { rule: 'counts .#. a', marks: /^a/g },
  { rule: 'marks a -> ... "@" || _ ?* b', marks: /a(?=.*b)/g },
];
const DEP = { rule: 'counts I', marks: /I/g };

const grammars = fc.record({
  changes: fc.subarray(CHANGES, { minLength: 2 }),
  constraints: fc.shuffledSubarray(CONSTRAINTS, { minLength: 1, maxLength: 3 }).map((own) => [...own, DEP]),
});
const inputs = (maxLength) => fc.string({ unit: fc.constantFrom(...'abc'), minLength: 1, maxLength });
const textOf = ({ changes, constraints }) =>
  lines(
    `gen [a | b | c | ${changes.map(({ rule }) => rule).join(' | ')}]*;`,
    'surface D | I | X -> 0;',
    ...constraints.map(({ rule }, c) => `constraint C${c} ${rule};`),
  );
const latticeOf = (grammar, input) =>
  new System(compileGrammar(readGrammar(textOf(grammar).split('\n'))).grammar).candidatesOf([...input]);

/** The candidates with at most one insertion in each gap. Under these constraints, a second gains nothing. */
function enumerated({ changes, constraints }, input) {
  const options = (read) => [
    read,
    ...changes.filter(({ reads }) => reads === read).map(({ writes }) => writes),
  ];
  const parses = ['', ...[...input].flatMap((symbol) => [symbol, ''])].reduce(
    (starts, read) => starts.flatMap((start) => options(read).map((more) => start + more)),
    [''],
  );
  return [...new Set<string>(parses)].map((parse) => ({
    parse,
    overt: parse.replace(/[DIX]/g, ''),
    marks: constraints.map(({ marks }) => parse.match(marks)?.length ?? 0),
  }));
}

const marksOf = ({ marks }) => marks;
const distinct = (items) => [...new Set(items.map(String))].sort();
const strataOf = (levels) =>
  distinct(levels).map((level) => upTo(levels.length).filter((c) => String(levels[c]) === level));
const parsesOf = (lattice) => lattice.shortest(10_000).map(({ parse }) => parse);
const makeVast = () => vi.spyOn(Lattice.prototype, 'isVast', 'get').mockReturnValue(true);
const numbers = (most) => fc.array(fc.nat(most), { minLength: 4, maxLength: 4 });

afterEach(() => vi.restoreAllMocks());

describe.each(['searched', 'written out'])('a lattice that is %s', (way) => {
  function prepared(grammar, input) {
    const lattice = latticeOf(grammar, input);
    if (way === 'written out') expect(lattice.isVast).toBe(false);
    return lattice;
  }

  test('has the winners that enumeration finds, under strata that sum', () =>
    fc.assert(
      fc.property(grammars, inputs(3), numbers(2), (grammar, input, levels) => {
        const strata = strataOf(levels.slice(0, grammar.constraints.length));
        const expected = best(enumerated(grammar, input), strata, marksOf);
        const winners = prepared(grammar, input).best(summed(strata));
        expect(distinct(parsesOf(winners))).toEqual(distinct(expected.map(({ parse }) => parse)));
        expect(winners.count()).toBe(BigInt(expected.length));
      }),
    ));

  test('has them under weights', () =>
    fc.assert(
      fc.property(grammars, inputs(3), numbers(4), (grammar, input, drawn) => {
        const weights = grammar.constraints.map((_, c) => (drawn[c] + 1) / 4);
        const penalty = ({ marks }) => [marks.reduce((total, count, c) => total + count * weights[c], 0)];
        const expected = best(enumerated(grammar, input), [0], penalty);
        const winners = prepared(grammar, input).best([weighted(weights)]);
        expect(distinct(parsesOf(winners))).toEqual(distinct(expected.map(({ parse }) => parse)));
      }),
    ));

  test('has the winners of every refinement of the strata', () =>
    fc.assert(
      fc.property(grammars, inputs(3), numbers(1), (grammar, input, levels) => {
        const strata = strataOf(levels.slice(0, grammar.constraints.length));
        const all = enumerated(grammar, input);
        const expected = refinements(strata).flatMap((order) => best(all, order, marksOf));
        const found = prepared(grammar, input).optima(strata).flatMap(parsesOf);
        expect(found.sort()).toEqual(distinct(expected.map(({ parse }) => parse)));
      }),
    ));
});

describe('contenders', () => {
  test('are the profiles that win under some ranking', () =>
    fc.assert(
      fc.property(grammars, inputs(3), (grammar, input) => {
        const all = enumerated(grammar, input);
        const expected = permutations(upTo(grammar.constraints.length)).map(
          (order) => best(all, order, marksOf)[0].marks,
        );
        const found = latticeOf(grammar, input).contenders();
        expect(found.map(({ violations }) => String(violations)).sort()).toEqual(distinct(expected));
        for (const { parse, overt, violations } of found)
          expect(all).toContainEqual({ parse, overt, marks: violations });
      }),
    ));

  test('are found with all their paths in a lattice so rich that it is swept from both ends', () => {
    const [size, places] = [30, 6];
    const weights = fc.array(fc.constantFrom(0, 0, 0, 1, 2), { minLength: size, maxLength: size });
    // Each place has two states that lead to each other, and to both states of the next.
    const steps = upTo(2 * places).flatMap((from) => [
      [from, from ^ 1],
      ...(from < 2 * places - 2 ? [(from | 1) + 1, (from | 1) + 2] : [END, END]).map((to) => [from, to]),
    ]);
    const canWin = (own, rivals, open = upTo(size)) => {
      const c = open.find((each) => rivals.every((rival) => rival[each] >= own[each]));
      if (c === undefined) return open.length === 0;
      const tied = rivals.filter((rival) => rival[c] === own[c]);
      return canWin(own, tied, open.toSpliced(open.indexOf(c), 1));
    };
    const profilesOf = (edges, end, state = 0, before?) =>
      state === end
        ? [upTo(size).map(() => 0)]
        : edges
            .filter(({ from, to }) => from === state && to !== before)
            .flatMap(({ to, weight }) =>
              profilesOf(edges, end, to, state).map((rest) => rest.map((marks, c) => marks + weight[c])),
            );
    fc.assert(
      fc.property(fc.noBias(fc.tuple(...steps.map(() => weights))), (drawn) => {
        const edges = steps.map(([from, to], e) => ({ from, to, weight: drawn[e] }));
        const paths = pathsOf((state, visit) => {
          for (const { from, to, weight } of edges) if (from === state) visit(to, Weight.of(weight), SILENT);
        });
        const all = profilesOf(edges, END);
        const found = optimaOf(paths, [upTo(size)], Array(size).fill(0));
        for (const optimum of found)
          expect(distinct(profilesOf(optimum.paths().edges, paths.end))).toEqual([
            String(optimum.violations),
          ]);
        expect(found.flatMap((own) => profilesOf(own.paths().edges, paths.end).map(String)).sort()).toEqual(
          all
            .filter((own) => canWin(own, all))
            .map(String)
            .sort(),
        );
      }),
      { numRuns: 3, endOnFailure: true },
    );
  });
});

describe('gradient alignment', () => {
  /** Each step of a candidate: what it reads, if anything, and what it writes. */
  const STEPS = [
    { rule: 'a', reads: 'a', writes: 'a' },
    { rule: 'b', reads: 'b', writes: 'b' },
    { rule: 'a:b', reads: 'a', writes: 'b' },
    { rule: 'a 0:X', reads: 'a', writes: 'aX' },
    { rule: 'b:c 0:X', reads: 'b', writes: 'cX' },
    { rule: '0:Y b', reads: 'b', writes: 'Yb' },
  ];
  const PATTERNS = ['a', 'b', 'X', 'Y', 'a X', 'b b', 'X Y', 'a [a | b]', 'b .#.'];
  const alignments = fc.array(
    fc.record({ edge: fc.constantFrom('left', 'right'), pattern: fc.constantFrom(...PATTERNS) }),
    { minLength: 3, maxLength: 3 },
  );
  const words = fc.string({ unit: fc.constantFrom(...'ab'), minLength: 2, maxLength: 5 });

  /** X and Y are inserted, so only the small letters beside a match stand for input symbols. */
  const marksOn = (parse, { edge, pattern }) =>
    [...parse.matchAll(new RegExp(`(?=(${pattern.replace(/[ |]/g, '').replace('.#.', '$')}))`, 'g'))]
      .map(({ index, 1: match }) =>
        edge === 'left' ? parse.slice(0, index) : parse.slice(index + match.length),
      )
      .join('')
      .replace(/[XY]/g, '').length;

  function both(aligned, input) {
    const text = [
      `gen [${STEPS.map(({ rule }) => rule).join(' | ')}]*;`,
      ...aligned.map(({ edge, pattern }, c) => `constraint C${c} aligns ${edge} ${pattern};`),
      'constraint Plain counts a;',
    ];
    const parses = [...input].reduce(
      (starts, read) =>
        starts.flatMap((start) =>
          STEPS.filter(({ reads }) => reads === read).map(({ writes }) => start + writes),
        ),
      [''],
    );
    return {
      lattice: new System(compileGrammar(readGrammar(text)).grammar).candidatesOf([...input]),
      all: parses.map((parse) => ({
        parse,
        marks: [...aligned.map((each) => marksOn(parse, each)), parse.split('a').length - 1],
      })),
    };
  }

  test('gives each candidate a mark for each input symbol between a match and the edge', () =>
    fc.assert(
      fc.property(alignments, words, (aligned, input) => {
        const { lattice, all } = both(aligned, input);
        expect(distinct(lattice.all().map(({ parse, violations }) => [parse, violations]))).toEqual(
          distinct(all.map(({ parse, marks }) => [parse, marks])),
        );
      }),
      { numRuns: 40, seed: 1 },
    ));

  test('gives the winners and contenders that enumeration finds', () =>
    fc.assert(
      fc.property(alignments, words, numbers(2), (aligned, input, levels) => {
        const { lattice, all } = both(aligned, input);
        const strata = strataOf(levels);
        expect(distinct(parsesOf(lattice.best(summed(strata))))).toEqual(
          distinct(best(all, strata, marksOf).map(({ parse }) => parse)),
        );
        expect(distinct(lattice.contenders().map(({ violations }) => violations))).toEqual(
          distinct(permutations(upTo(4)).map((order) => best(all, order, marksOf)[0].marks)),
        );
      }),
      { numRuns: 40, seed: 1 },
    ));
});

describe('a front of over 512 members', () => {
  const SIZE = 6;
  // The 720 orders of the counts 0 to 5 each win under one ranking. With a mark more, each is bounded by its own order.
  const winners = permutations(upTo(SIZE));
  const bounded = winners.map((marks, i) => marks.with(i % SIZE, marks[i % SIZE] + 1));

  test.each([[[upTo(SIZE)]], [[[4], [0, 1, 2, 3, 5]]]])(
    'keeps all that win under the strata %j, and drops others',
    (strata) => {
      const [profiles] = fc.sample(fc.shuffledSubarray([...bounded, ...winners], { minLength: 1440 }), {
        numRuns: 1,
        seed: 1,
      });
      const members = profiles.map((violations) => ({ violations }));
      const front = new Front(strata);
      for (const member of members) front.add(member);
      const winning = new Set(refinements(strata).map((order) => best(profiles, order)[0]));
      expect(members.map(({ violations }) => front.fateOf(violations))).toEqual(
        members.map((member) => winning.has(member.violations) && member),
      );
      expect(front['members'].length).toBeLessThan(members.length);
    },
  );
});

describe('where lattices are vast, and rivals come from errors', () => {
  const languages = fc
    .tuple(
      grammars,
      fc.uniqueArray(inputs(3), { minLength: 2, maxLength: 5 }),
      fc.shuffledSubarray(upTo(4), { minLength: 4 }),
    )
    .map(([grammar, words, order]) => {
      const target = order.filter((c) => c < grammar.constraints.length);
      const data = words.flatMap((input) => {
        const all = enumerated(grammar, input);
        const [winner, tied] = best(all, target, marksOf);
        return tied || !winner.overt ? [] : [{ input, all, winner }];
      });
      return { grammar, data };
    })
    .filter(({ data }) => data.some(({ input, winner }) => winner.parse !== input));

  function learn(learner, grammar, data, heard) {
    makeVast();
    const files = {
      'd.otdata': lines(
        'grammar: g.fsot',
        'faithfulness: C0',
        ...data.map(({ input, winner }) => `/${input}/ -> ${winner[heard]}`),
      ),
      'g.fsot': heard === 'overt' ? textOf(grammar) : textOf(grammar).replace(/surface.*/, ''),
    };
    return json('learn', files, { learner });
  }

  test.each([
    ['rcd', 'parse'],
    ['bcd', 'parse'],
    ['lfcd', 'parse'],
    ['edcd', 'parse'],
    ['exact', 'overt'],
  ])('%s gives a ranking that picks the data', (learner, heard) =>
    fc.assert(
      fc.asyncProperty(languages, async ({ grammar, data }) => {
        const { converged, strata, reading } = await learn(learner, grammar, data, heard);
        expect(converged).toBe(true);
        const tiers = strata.map((names) => names.map((name) => Number(name.slice(1))));
        for (const order of reading === 'sum' ? [tiers] : refinements(tiers))
          for (const { all, winner } of data)
            expect(best(all, order, marksOf).map((each) => each[heard])).toContain(winner[heard]);
      }),
      { numRuns: 30 },
    ),
  );

  test('rcd finds a ranking for arbitrary data just if there is one', () =>
    fc.assert(
      fc.asyncProperty(languages, fc.nat(), async ({ grammar, data: [first, ...rest] }, pick) => {
        const orders = permutations(upTo(grammar.constraints.length));
        const [winner, tied] = best(first.all, orders[pick % orders.length], marksOf);
        fc.pre(!tied && winner.parse !== '');
        const data = [{ ...first, winner }, ...rest];
        const fits = (order) => data.every((datum) => best(datum.all, order, marksOf).includes(datum.winner));
        expect((await learn('rcd', grammar, data, 'parse')).converged).toBe(orders.some(fits));
      }),
      { numRuns: 40 },
    ));

  test('hg gives weights under which each datum beats all of endlessly many rivals by 1', () =>
    fc.assert(
      fc.asyncProperty(
        languages.filter(({ grammar }) => grammar.changes.some(({ reads }) => reads === '')),
        async ({ grammar, data }) => {
          const { converged, values } = await learn('hg', grammar, data, 'parse');
          expect(converged).toBe(true);
          const penalty = ({ marks }) =>
            marks.reduce((total, count, c) => total + count * values[`C${c}`], 0);
          for (const { all, winner } of data) {
            const closest = Math.min(...all.filter((rival) => rival !== winner).map(penalty));
            expect(closest - penalty(winner)).toBeGreaterThan(1 - 1e-5);
          }
        },
      ),
      { numRuns: 30 },
    ));
});
