import { expect, test } from 'vitest';
import { footing } from '../../server/src/engine/derivations/footing';
import { System } from '../../server/src/engine/grammar/system';
import { stressGrammarFile } from '../../server/src/formats/fsot/built-in';
import { serialGrammarOf } from '../../server/src/formats/fsot/compile';

const grammar = serialGrammarOf(stressGrammarFile());
const system = new System(grammar);
const stepsFrom = (form) =>
  footing((weights) => system.candidatesOf([...weights]))
    .candidatesOf(form)
    .all();

test('a step keeps the old feet, adds at most one, and makes any of them the main one', () => {
  expect(stepsFrom('L H').map(({ parse }) => parse)).toEqual(['L H', '(L1) H', '(L1 H)', '(L H1)', 'L (H1)']);
  expect(stepsFrom('L (H2) L').map(({ parse }) => parse)).toEqual([
    'L (H1) L',
    '(L1) (H2) L',
    '(L2) (H1) L',
    'L (H1) (L2)',
    'L (H2) (L1)',
  ]);
});

test('the grammar’s constraints judge a word that has no foot', () => {
  const [{ violations }] = stepsFrom('L H L L');
  const marksOf = (name) => violations[grammar.constraints.findIndex((each) => each.name === name)];
  const expected = { 'Hd(PrWd)': 1, parse: 4, wsp: 1, 'main-left': 0, afl: 0, 'Lapse-at-Peak': 3 };
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, marksOf(name)]))).toEqual(expected);
});
