import { expect, test } from 'vitest';
import { goesWith, sketched } from '../../server/src/engine/paradigms/sketches';
import { NOTHING } from '../../server/src/engine/paradigms/model';
import { ConstraintSpace } from '../../server/src/engine/paradigms/workshop';
import { comparerFor } from '../../server/src/engine/phonology/constraints/alike';
import { documentOf } from '../../server/src/service';
import { problemSet } from '../../server/src/service/study/paradigms/problem-set';
import { forbiddenBy } from '../../server/src/service/study/paradigms/stock';
import { sampled } from '../laws/examples';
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
  const { vocabulary, segments } = (await setFor(sounds)).setup;
  const [first, second] = [one, other].map((text) => vocabulary.tried(text));
  expect(first.length * second.length).toBeGreaterThan(0);
  expect([comparerFor(segments)(first, second), comparerFor(segments)(second, first)]).toEqual([
    expected,
    expected,
  ]);
});

test('the name of an invented constraint gives its definition back', async () => {
  const { setup, stock } = await setFor('pbtdnsaiu');
  const workshop = new ConstraintSpace(stock());
  const codes = ['b', 'p', 'a'].map((name) => stock().inventory.findIndex((each) => each.name === name));
  const links = [codes.slice(0, 2), [codes[0], NOTHING], [NOTHING, codes[2]]];
  const proposals = workshop.framesFor(links.map((link) => workshop.licenceFor(link))).flatMap((frame, f) =>
    sampled([...Array(200).keys()], 60, `frames ${f}`).map((n) =>
      sketched(
        frame,
        sampled(frame.atoms, Infinity, `${f} ${n}`)
          .slice(0, 1 + (n % 3))
          .reduce((atoms, atom) => (goesWith(atom, atoms) ? [...atoms, atom] : atoms), []),
      ),
    ),
  );
  const withoutText = (definition) =>
    JSON.stringify(definition, (key, value) => (key === 'text' ? undefined : value));
  const readable = proposals.filter(({ text }) => setup.vocabulary.tried(text));
  expect(readable.length).toBeGreaterThan(300);
  expect(
    readable
      .filter(
        ({ name, text }) =>
          withoutText(forbiddenBy(name, setup)) !== withoutText(setup.vocabulary.tried(text)),
      )
      .map(({ name, text }) => `${name} = ${text}`),
  ).toEqual([]);
});
