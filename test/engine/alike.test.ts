import { expect, test } from 'vitest';
import { comparerFor } from '../../server/src/engine/phonology/alike';
import { documentOf } from '../../server/src/service';
import { problemSet } from '../../server/src/service/study/paradigms/problem-set';
import { sourcesOf } from '../support/service';

async function setFor(sounds) {
  const sources = await sourcesOf({ 'a.paradigm': `| | a | b |\n| 'x' | ${sounds} | ${sounds} |` });
  return problemSet(documentOf(sources.main), sources);
}

test.each([
  ['pbtdai', '[+voice, -continuant] / _ {C, #}', '[-sonorant, +voice] / _ {C, #}', true],
  ['pbtdzai', '[+voice, -continuant] / _ {C, #}', '[-sonorant, +voice] / _ {C, #}', false],
  ['pbtdai', '{b, d} #', '[C, +voice] / _ #', true],
  ['pbtdai', 'C C', 'C / C _', true],
  ['pbtdai', '[C, +voice] in coda', '[C, +voice] / _ {C, #}', false],
  ['pbtdai', 'C in coda', 'NoCoda', true],
  ['pbtdai', 'b', 'b in root', false],
  ['pbtdai', 'b C', 'b + C', false],
  ['teiou', 'Agree(back)', '[αback] [-αback] on V', true],
  ['teiou', 'Agree(back)', 'Agree(round)', true],
  ['teiouy', 'Agree(back)', 'Agree(round)', false],
  ['teiou', '[αback] [-αback] on V', '[V, αback] [V, -αback]', false],
  ['pbtdai', 'Ident(voice) / _ V', 'Ident(voice, [-sonorant]) / _ [+sonorant]', true],
  ['pbtdai', 'Ident(voice)', 'Ident(+voice)', false],
  ['pbtdai', 'Max(C)', 'Max([-sonorant])', true],
  ['pbtdai', 'Max(C)', 'Dep(C)', false],
  ['pbtdai', '[+nasal]', '[+lateral]', false],
])('over %s, “%s” and “%s”: %s', async (sounds, one, other, expected) => {
  const {
    vocabulary,
    language: { segments },
  } = (await setFor(sounds)).setup;
  const [first, second] = [one, other].map((text) => vocabulary.tried(text));
  expect(first.length * second.length).toBeGreaterThan(0);
  expect([comparerFor(segments)(first, second), comparerFor(segments)(second, first)]).toEqual([
    expected,
    expected,
  ]);
});
