/** The solver's engine, on typed tables. A file is read only to get the segments and the usual constraints. */
import { describe, expect, test } from 'vitest';
import { isSpent, upTo } from '../../server/src/engine/effort';
import { fromOrder } from '../../server/src/engine/ot/hierarchy';
import { CheckedGuess } from '../../server/src/engine/paradigms/checked';
import { heldOut } from '../../server/src/engine/paradigms/held-out';
import { proposing, ranking } from '../../server/src/engine/paradigms/methods';
import { Metric } from '../../server/src/engine/paradigms/metric';
import { NO_SEGMENT, phonesOf } from '../../server/src/engine/induction/space/phones';
import { Onsets } from '../../server/src/engine/induction/space/onsets';
import { searched } from '../../server/src/engine/paradigms/search';
import { segmentations } from '../../server/src/engine/paradigms/segmentation';
import { goesWith, narrowed } from '../../server/src/engine/induction/space/templates';
import { linksIn, windowsOf, windowsOfInput } from '../../server/src/engine/induction/space/windows';
import { ConstraintSpace } from '../../server/src/engine/induction/space/space';
import { Random } from '../../server/src/engine/math/random';
import { nameFor, writeDefinition } from '../../server/src/formats/segments/write-definition';
import { documentOf } from '../../server/src/service';
import { problemSet } from '../../server/src/service/study/paradigms/problem-set';
import { forbiddenBy } from '../../server/src/service/study/paradigms/stock';
import { sourcesOf } from '../support/service';

async function tableOf(...rows) {
  const text = ['| | sg | pl |', ...rows.map((row, r) => `| 'w${r}' | ${row.replace(' ', ' | ')} |`)].join(
    '\n',
  );
  const sources = await sourcesOf({ 'a.paradigm': text });
  const set = problemSet(documentOf(sources.main), sources);
  const { inventory } = set.paradigms;
  const coded = (letters) =>
    phonesOf([...letters].map((name) => inventory.findIndex((each) => each.name === name)));
  const named = (...names) => names.map((name) => ({ name, definition: set.setup.vocabulary.tried(name) }));
  return { ...set, coded, named, metric: new Metric(inventory) };
}

/** Final devoicing. The stems are what the plural shows. */
const DEVOICING = [
  'rat rada',
  'rat rata',
  'lop loba',
  'sup supa',
  'mik miga',
  'nok noka',
  'dom doma',
  'bil bila',
];
const STEMS = ['rad', 'rat', 'lob', 'sup', 'mig', 'nok', 'dom', 'bil'];
const DEVOICE = '[-sonorant, +voice] #';

test('forms are cut before the suffix that they share', async () => {
  const { paradigms, metric } = await tableOf(...DEVOICING);
  const [cuts] = segmentations(paradigms, metric);
  expect(paradigms.forms.map((form) => cuts.get(form))).toEqual(paradigms.forms.map(() => [0, 3]));
});

describe('the search for a lexicon', () => {
  test('finds the voiced stems, and a grammar that devoices a new one', async () => {
    const { paradigms, metric, stock, spell, coded } = await tableOf(...DEVOICING);
    const method = proposing(paradigms, stock());
    const analysis = searched(paradigms, metric, method.learner);
    expect(analysis.lexicon.map(spell)).toEqual([...STEMS, '', '', '', 'a']);
    const { checked, ranking: found, invented } = method.check(analysis);
    expect([checked.forms.length, invented]).toEqual([16, []]);
    const outputs = (suffix) =>
      checked.outputs(['', coded('bog'), coded(suffix)], found).map(({ overt }) => overt);
    expect([outputs(''), outputs('a')]).toEqual([['bok'], ['boga']]);
  });

  test('ranks constraints that are given', async () => {
    const { paradigms, metric, spell, named } = await tableOf(...DEVOICING);
    const method = ranking(paradigms, named('Ident(voice)', DEVOICE));
    const analysis = searched(paradigms, metric, method.learner);
    expect(analysis.lexicon.slice(0, 8).map(spell)).toEqual(STEMS);
    const { checked, ranking: found } = method.check(analysis);
    expect(found.strata.map((stratum) => stratum.map((c) => checked.phonology.names[c]))).toEqual([
      [DEVOICE],
      ['Ident(voice)'],
    ]);
  });

  test('claims only the forms that win, when it has no effort at all', async () => {
    const { paradigms, metric, stock, spell } = await tableOf(...DEVOICING);
    const method = proposing(paradigms, stock());
    const [analysis, isCut] = upTo(0, () => [searched(paradigms, metric, method.learner), isSpent()]);
    const { checked, ranking: found } = method.check(analysis);
    expect(isCut).toBe(true);
    expect(checked.forms.length).toBeGreaterThan(0);
    for (const { input, form } of checked.words)
      expect(checked.outputs(input, found).map(({ overt }) => overt)).toEqual([spell(form.phones)]);
  });

  test('predicts every hidden form where nothing alternates', async () => {
    const { paradigms, metric, stock } = await tableOf('pat pata', 'kim kima', 'lus lusa', 'nor nora');
    const learner = () => proposing(paradigms, stock()).learner;
    expect(heldOut(paradigms, metric, learner, new Random(1))).toEqual({
      hidden: 4,
      predicted: 4,
      concatenated: 4,
    });
  });
});

test('a guess fails on just the forms that a wrong ranking, or Gen, cannot give', async () => {
  const { paradigms, coded, named, spell } = await tableOf('rat rada', 'sup supa');
  const guess = (stems) =>
    new CheckedGuess(
      paradigms.forms.map((form) => ({
        cell: form,
        form,
        input: ['', coded(stems[form.row]), coded(form.column ? 'a' : '')],
      })),
      { constraints: named(DEVOICE, 'Ident(voice)') },
      paradigms,
    );
  const failures = (stems, order) =>
    [...guess(stems).failures(fromOrder(order))].map(([form, rival]) => [spell(form.phones), rival?.overt]);
  expect(failures(['rad', 'sup'], [0, 1])).toEqual([]);
  expect(failures(['rad', 'sup'], [1, 0])).toEqual([['rat', 'rad']]);
  expect(failures(['rat', 'sup'], [0, 1])).toEqual([['rada', 'rata']]);
  // No constraint counts a deletion, so Gen has none.
  expect(failures(['rad', 'supt'], [0, 1])).toEqual([
    ['sup', undefined],
    ['supa', undefined],
  ]);
});

describe('a constraint that is made from the templates', async () => {
  const { paradigms, stock, setup, coded, named } = await tableOf('pbtdnsaiuo pbtdnsaiuo');
  const { inventory } = paradigms;
  const space = new ConstraintSpace(stock());
  const [b, p, a] = [...coded('bpa')].map((each) => each.charCodeAt(0));
  const bases = [
    [b, p],
    [b, NO_SEGMENT],
    [NO_SEGMENT, a],
  ].map((link) => space.licenceFor(link));
  const random = new Random(1);
  const proposals = space.framesFor(bases).flatMap((frame) =>
    Array.from({ length: 60 }, (_, n) =>
      narrowed(
        frame,
        random
          .shuffle([...frame.atoms])
          .slice(0, 1 + (n % 3))
          .reduce((atoms, atom) => (goesWith(atom, atoms) ? [...atoms, atom] : atoms), []),
      ),
    ),
  );
  // The others have an empty class, such as [+high, +low], and so are never proposed.
  const readable = proposals.filter(({ definition }) => setup.vocabulary.tried(writeDefinition(definition)));

  test('is read back from its text and from its name', () => {
    expect(readable.length).toBeGreaterThan(400);
    const plain = (definition) => JSON.parse(JSON.stringify(definition));
    for (const { definition } of readable) {
      const [text, name] = [writeDefinition(definition), nameFor(definition)];
      expect(plain(setup.vocabulary.tried(text)), text).toEqual(plain(definition));
      expect(plain(forbiddenBy(name, setup)), name).toEqual(plain(definition));
    }
  });

  test('gives the same marks on windows as over Gen', () => {
    const letters = (count) =>
      coded(Array.from({ length: count }, () => random.pick([...'pbtdnsaiuo'])).join(''));
    const sample = random.shuffle(readable.filter(({ isOnCodas }) => !isOnCodas)).slice(0, 120);
    let violated = 0;
    for (const proposal of sample) {
      const words = Array.from({ length: 12 }, () => ({
        input: [letters(random.below(2)), letters(3), letters(random.below(3))],
      }));
      const constraints = [space.named(proposal), ...named('Ident(voice)', 'Max(C)', 'Dep(V)')];
      const checked = new CheckedGuess(words, { constraints, inserts: [inventory[a]] }, paradigms);
      for (const { input } of words) {
        // A consonant is deleted, a vowel inserted or an obstruent devoiced, or nothing happens.
        const [whole, at] = [input.join(''), random.below(3)];
        const phones = random.pick([
          whole,
          whole.slice(0, at) + whole.slice(at + 1),
          whole.slice(0, at) + coded('a') + whole.slice(at),
          whole.replace(coded('b'), coded('p')),
        ]);
        const candidate = checked.phonology.mostFaithful(
          checked.inputOf(input),
          checked.outputOf({ form: { phones } }),
        );
        if (!candidate) continue;
        const windows = windowsOf(
          windowsOfInput(input),
          linksIn(candidate, checked.phonology, inventory),
          new Onsets(inventory),
        );
        expect(
          windows.filter(proposal.isViolated).length,
          `${writeDefinition(proposal.definition)} on ${input.map((part) => [...part].map((each) => inventory[each.charCodeAt(0)].name).join('')).join('-')} → ${candidate.parse}`,
        ).toBe(candidate.violations[0]);
        violated += Math.sign(candidate.violations[0]);
      }
    }
    expect(violated).toBeGreaterThan(50);
  });
});
