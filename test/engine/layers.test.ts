/** Adds a kind of structure to Gen from outside, by one row, and checks the result against a brute force. */
import { describe, expect, test } from 'vitest';
import { CONSONANT, conjoined, VOWEL } from '../../server/src/engine/phonology/constraints/definition';
import { isViolable } from '../../server/src/engine/phonology/violable';
import { Changes } from '../../server/src/engine/phonology/features/changes';
import { STRUCTURES } from '../../server/src/engine/phonology/gen/layers/table';
import { genSpecFor } from '../../server/src/engine/phonology/gen/spec';
import { SegmentPhonology } from '../../server/src/engine/phonology/phonology';
import { FEET, FEET_BY_ACCENTS } from '../support/toy-feet';

const inventory = [...'ptkaiu'].map((name) => ({
  name,
  features: new Map([['syllabic', 'aiu'.includes(name) ? '+' : '-']]),
}));

function read(typed) {
  const soundsIn = (text) =>
    [...text.matchAll(/(\.?)([(ˈ]*)(\w)(\)?)/g)].map(([, dot, before, letter, after], i) => ({
      segment: inventory.find(({ name }) => name === letter),
      opens: typed.includes('.') ? i === 0 || dot === '.' : undefined,
      prosody: before + after,
    }));
  return { morphemes: typed.split('-').map((text, m) => ({ sounds: soundsIn(text), isRoot: m === 0 })) };
}

const [C, V] = [CONSONANT, VOWEL].map((members) => ({ kind: 'class', members }));
const ELEMENTS = { C, V, X: { kind: 'choice', of: [[C], [V]] }, 'C*': { kind: 'repeat', of: [C] } };
const clause = (more) => [{ focus: [], left: [], right: [], domains: [], ...more }];
const pattern = (text) =>
  clause({ focus: text.split(' ').map((boundary) => ELEMENTS[boundary] ?? { kind: 'boundary', boundary }) });

const count = (text, regex) => text.match(regex)?.length ?? 0;
const soundsOf = (parse) => parse.replace(/[.()ˈ]/g, '');
const unfooted = (parse) =>
  parse
    .replace(/\(.*?\)/g, '')
    .split('.')
    .filter(Boolean);

/** Each definition, and its marks as read off a spelled parse. */
const CONSTRAINTS = {
  Max: [
    clause({ faithfulness: { family: 'Max' } }),
    (parse, input) => count(input, /\w/g) - soundsOf(parse).length,
  ],
  Onset: [pattern('. V'), (parse) => count(parse, /(^|\.)[(ˈ]*[aiu]/g)],
  '*CC': [pattern('C C'), (parse) => count(soundsOf(parse), /[ptk](?=[ptk])/g)],
  '*V+V': [
    pattern('V + V'),
    (parse, input) => count([...input].filter((each) => `-${parse}`.includes(each)).join(''), /[aiu]-[aiu]/g),
  ],
  'Parse-Syl': [pattern('˘ X'), (parse) => unfooted(parse).length],
  NonFinal: [pattern(') #'), (parse) => count(parse, /\)$/g)],
  '*FootFoot': [pattern(') ('), (parse) => count(parse, /\)\.\(/g)],
  '*Clash': [pattern('ˈ C* V C* ˈ X'), (parse) => count(parse, /ˈ[^.]*(?=\.\(?ˈ)/g)],
  'Onset & Parse-Syl': [
    conjoined([pattern('. V'), pattern('˘ X')], 'syllable'),
    (parse) => unfooted(parse).filter((syllable) => /^[aiu]/.test(syllable)).length,
  ],
};

function phonologyOf(names, feet = FEET) {
  const constraints = names.map((name) => ({ name, definition: CONSTRAINTS[name][0] }));
  const material = { inventory, inserts: [], changes: new Changes([]), clusters: [] };
  const spec = genSpecFor(
    constraints.map(({ definition }) => definition),
    material,
    { ...STRUCTURES, feet },
  );
  return new SegmentPhonology({ outputOf: read }, constraints, spec);
}

const subsequences = ([first, ...rest]) =>
  first ? subsequences(rest).flatMap((more) => [first + more, more]) : [''];

/** A syllable has one vowel. Only the first may have an onset of several consonants. */
function divisions(word, isFirst = true) {
  if (word === '') return [[]];
  const syllable = isFirst ? /^[ptk]*[aiu][ptk]*$/ : /^[ptk]?[aiu][ptk]*$/;
  return [...word]
    .map((_, i) => word.slice(0, i + 1))
    .filter((start) => syllable.test(start))
    .flatMap((start) => divisions(word.slice(start.length), false).map((rest) => [start, ...rest]));
}

function footings([one, two, ...rest]) {
  if (!one) return [[]];
  const before = (firsts, later) =>
    firsts.flatMap((first) => footings(later).map((more) => [first, ...more]));
  return [
    ...before([one, `(ˈ${one})`], [two, ...rest]),
    ...(two ? before([`(ˈ${one}.${two})`, `(${one}.ˈ${two})`], rest) : []),
  ];
}

/** No segment stands twice in an input, so a parse needs no subscripts. */
const parsesOf = (input) =>
  subsequences([...input.replace(/\W/g, '')])
    .flatMap((word) => divisions(word))
    .flatMap(footings)
    .map((parts) => parts.join('.'));

const spelled = (lattice) =>
  lattice
    .all()
    .map(({ parse }) => parse)
    .sort();

describe('a toy layer of feet', () => {
  const names = Object.keys(CONSTRAINTS);
  const phonology = phonologyOf(names);

  test.each(['tapkiu', 'ka-itup', 'pt', 'a'])(
    'gives /%s/ just the listed candidates, each with its marks',
    (input) => {
      const lattice = phonology.candidatesOf(read(input));
      const expected = parsesOf(input).map((parse) => [
        parse,
        names.map((name) => CONSTRAINTS[name][1](parse, input)),
      ]);
      expect(
        lattice
          .all()
          .map(({ parse, violations }) => [parse, violations])
          .sort(),
      ).toEqual(expected.sort());
      expect(lattice.count()).toBe(BigInt(expected.length));
      for (const candidate of lattice.all())
        expect(names.map((_, c) => phonology.system.lociOf(candidate, c).length)).toEqual(
          candidate.violations,
        );
    },
  );

  test.each([
    ['tapkiu', /[.()ˈ]/g],
    ['tap.ki.u', /[()ˈ]/g],
    ['tap.ˈki.u', /[()]/g],
    ['(tapki)u', /[.ˈ]/g],
    ['(ˈtapk).(i.ˈu)', /$/],
  ])('takes %s for all the parses that show so much', (typed, hidden) => {
    const expected = parsesOf('tapkiu').filter((parse) => parse.replace(hidden, '') === typed);
    expect(expected).not.toEqual([]);
    expect(spelled(phonology.parsesOf(read('tapkiu'), read(typed)))).toEqual(expected.sort());
  });

  test('is built only if a constraint names it, and then switches syllables on', () => {
    const candidates = (some) => spelled(phonologyOf(some).candidatesOf(read('tapi')));
    expect(candidates(['*CC'])).toEqual(['tapi']);
    expect(candidates(['NonFinal'])).toEqual(
      footings(['ta', 'pi'])
        .map((parts) => parts.join('.'))
        .sort(),
    );
  });

  test('adds four symbols to the alphabet', () => {
    const sizeOf = (some) =>
      new Set(
        phonologyOf(some)
          .grammar.surface.arcs.flat()
          .map(({ input }) => input),
      ).size;
    expect(sizeOf(['Max', 'Onset', 'NonFinal'])).toBe(sizeOf(['Max', 'Onset']) + 4);
  });

  test('has constraints that count as violable', () =>
    expect(names.filter((name) => !isViolable(CONSTRAINTS[name][0], phonology.spec))).toEqual([]));

  test('may be made for each input', () => {
    const byAccents = phonologyOf(names, FEET_BY_ACCENTS);
    for (const input of ['tapkiu', 'tˈapkiu', 'tˈapkˈiu'])
      expect(spelled(byAccents.candidatesOf(read(input)))).toEqual(
        parsesOf(input)
          .filter((parse) => count(parse, /\(/g) <= count(input, /ˈ/g))
          .sort(),
      );
    expect(() => byAccents.grammar).toThrow('made anew for each input');
  });
});

test('forms that differ in what a layer reads are kept apart, and other layers do not see that', () => {
  const footed = phonologyOf(['Parse-Syl'], FEET_BY_ACCENTS);
  const fewest = (input) =>
    footed
      .candidatesOf(footed.seen(read(input)))
      .best([{ constraints: [0] }])
      .example().violations;
  expect([fewest('pata'), fewest('ˈpata')]).toEqual([[2], [0]]);
  const prosodyOf = ({ morphemes }) => morphemes[0].sounds.map(({ prosody = '' }) => prosody).join('');
  expect(prosodyOf(phonologyOf(['Onset']).seen(read('ˈpata')))).toBe('');
});
