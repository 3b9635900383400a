import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Evaluator, WindowMarks } from '../../server/src/engine/paradigms/evaluator';
import { codedGen } from '../../server/src/engine/paradigms/gens';
import { NO_SEGMENT, phonesOf } from '../../server/src/engine/induction/space/phones';
import { Onsets } from '../../server/src/engine/induction/space/onsets';
import { windowsOf, windowsOfInput } from '../../server/src/engine/induction/space/windows';
import { ConstraintSpace } from '../../server/src/engine/induction/space/space';
import { documentOf } from '../../server/src/service';
import { problemSet } from '../../server/src/service/study/paradigms/problem-set';
import { sourcesOf } from '../support/service';

/** Every division of a form into syllables whose onsets inside the word are simple or listed. */
function divisions(form, clusters, isFirst = true) {
  const [, onset, vowel, rest] = /^([^a]*)(a)(.*)$/.exec(form) ?? [];
  if (!vowel || (!isFirst && onset.length > 1 && !clusters.includes(onset))) return [];
  const run = rest.indexOf('a');
  if (run < 0) return [[form]];
  return Array.from({ length: Math.max(1, run) }, (_, coda) =>
    divisions(rest.slice(coda), clusters, false).map((more) => [
      onset + vowel + rest.slice(0, coda),
      ...more,
    ]),
  ).flat();
}

const inCodas = (pattern) => (syllables) =>
  syllables.flatMap((each) => each.split('a')[1].match(pattern) ?? []).length;
const COUNTS = {
  '*VoicedCoda': inCodas(/b/g),
  '*ClusterCoda': inCodas(/.(?=.)/g),
  '*LateralCoda': inCodas(/l/g),
  'Ident(voice)': (_, steps) => steps.filter((step) => ['bp', 'pb'].includes(step)).length,
  'Max(C)': (_, steps) => steps.filter(({ length }) => length === 1).length,
};
const STEPS = { a: ['aa'], l: ['ll', 'l'], b: ['bb', 'bp', 'b'], p: ['pp', 'pb', 'p'] };

test('the solver’s fast evaluator finds the winners of brute force under constraints on codas', async () => {
  const sources = await sourcesOf({ 'a.paradigm': "| | a | b |\n| 'x' | bal | pal |" });
  const stock = problemSet(documentOf(sources.main), sources).stock();
  const space = new ConstraintSpace(stock);
  const coded = (text) =>
    phonesOf([...text].map((name) => stock.inventory.findIndex((each) => each.name === name)));
  const [b, p] = [...coded('bp')].map((each) => each.charCodeAt(0));
  const all = [...stock.usual, space.licenceFor([b, p]), space.licenceFor([b, NO_SEGMENT])];
  let changed = 0;
  fc.assert(
    fc.property(
      fc.stringMatching(/^[bpl]{0,2}a[bpl]{0,3}(a[bpl]{0,2})?$/),
      fc.subarray(['bl', 'pl', 'pbl', 'lb']),
      fc.shuffledSubarray(Object.keys(COUNTS), { minLength: 5 }),
      (input, clusters, names) => {
        const profiles = [...input]
          .reduce((some, each) => some.flatMap((steps) => STEPS[each].map((step) => [...steps, step])), [[]])
          .flatMap((steps) => {
            const form = steps.map((step) => step.slice(1)).join('');
            return divisions(form, clusters).map((syllables) => ({
              form,
              marks: names.map((name) => COUNTS[name](syllables, steps)).join(''),
            }));
          });
        const [least] = profiles.map(({ marks }) => marks).sort();

        const order = names.map((name) => all.find((each) => space.named(each).name === name));
        const onsets = new Onsets(stock.inventory, clusters.map(coded));
        const evaluator = new Evaluator(order, codedGen(stock, order, []), onsets, new WindowMarks());
        const slots = windowsOfInput(['', coded(input), '']);
        const links = evaluator.better(slots, 1e9).at(-1);
        const windows = windowsOf(slots, links, onsets);
        const form = links.map(([, to]) => stock.inventory[to]?.name ?? '').join('');
        expect(order.map(({ isViolated }) => windows.filter(isViolated).length).join('')).toBe(least);
        expect(profiles).toContainEqual({ form, marks: least });
        changed += Number(form !== input);
      },
    ),
    { numRuns: 300 },
  );
  expect(changed).toBeGreaterThan(50);
});
