import { afterEach, expect, test, vi } from 'vitest';
import { node } from '../../scripts/bundling';
import { BUILT_IN_GRAMMARS, STRESS_GRAMMAR_TEXT } from '../../server/src/formats/fsot/built-in';
import { compileGrammar } from '../../server/src/formats/fsot/compile';
import { precompiled } from '../../server/src/formats/fsot/precompiled';
import { readGrammar } from '../../server/src/formats/fsot/read';
import { splitLines } from '../../server/src/formats/text';

const fileOf = (text) => readGrammar(splitLines(text));
const asInBundle = () => vi.stubGlobal('PRECOMPILED', JSON.parse(node.define!.PRECOMPILED));

afterEach(() => vi.unstubAllGlobals());

test.each([['stress', STRESS_GRAMMAR_TEXT], ...BUILT_IN_GRAMMARS])(
  'the bundle’s %s grammar is what its text compiles to',
  (_, text) => {
    asInBundle();
    const file = fileOf(text);
    expect({ ...precompiled(file) }).toEqual(compileGrammar(file));
  },
);

test('a changed copy of a built-in grammar is not taken for it', () => {
  asInBundle();
  expect(precompiled(fileOf(STRESS_GRAMMAR_TEXT.replace('"(" L Stress', '"(" H Stress')))).toBeUndefined();
});
