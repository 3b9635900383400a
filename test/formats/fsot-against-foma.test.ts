import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { apply, countStrings, shortestStrings } from '../../server/src/engine/fst/strings';
import { compileGrammar } from '../../server/src/formats/fsot/compile';
import { readGrammar } from '../../server/src/formats/fsot/read';
import { scratch } from '../support/files';
import { program } from '../support/programs';

const SYMBOLS = ['a', 'b', 'tʰ'];
const INPUTS = [0, 1, 2, 3].flatMap((length) =>
  Array.from({ length }).reduce(
    (all) => all.flatMap((input) => SYMBOLS.map((symbol) => [...input, symbol])),
    [[]],
  ),
);

const one = (...choices) =>
  fc.oneof(...choices.map((choice) => (typeof choice === 'string' ? fc.constant(choice) : choice)));
const joined = (...parts) => fc.tuple(...parts.map((part) => one(part))).map((texts) => texts.join(''));

/** Expressions that are mostly without brackets, so that precedence is tested too. */
function acceptor(depth) {
  const atom = one(...SYMBOLS, '?', '0', '{ab}', '"a"', '\\a', 'V');
  if (depth === 0) return atom;
  const inner = acceptor(depth - 1);
  return one(
    atom,
    joined(inner, one(' ', ' | ', ' & ', ' - '), inner),
    joined('[', inner, ']', one('*', '+', '^2', '^<3', '^>1', '^{1,2}')),
    joined(atom, one(' *', ' +')),
    joined(one('~', '$', '\\'), '[', inner, ']'),
    joined(one('~', '$ '), atom, ' ', inner),
    joined('(', inner, ')'),
    joined('[', inner, '] / ', one('a', 'b', '[a b]')),
    joined('Twice(', inner, ')'),
  );
}

// No target is a complement: foma 0.10 lets `\b (->) x` rewrite b itself.
const filled = one('a', 'b', 'tʰ', 'V', '?', 'a b', 'a+', 'a (b)', '[a | a b]', 'a a', 'b a* b');
const context = joined(
  one('', '.#.', '.#. a', '[.#. | b]', acceptor(1)),
  ' _ ',
  one('', '.#.', 'b .#.', '[a | .#.]', acceptor(1)),
);
const contexts = one('', joined(' || ', context), joined(' || ', context, ' , ', context));
const result = one('b', '0', 'tʰ a', '[a | b]', 'a ... b', '... tʰ', 'b ...');
const change = joined(filled, one(' -> ', ' (->) '), result);
const rule = one(
  joined(change, contexts),
  joined(filled, ' @-> ', result, contexts),
  joined('[..]', one(' -> ', ' (->) '), one('b', 'a tʰ'), contexts),
  joined(change, ' , ', change, contexts),
  joined(change, ' || ', context, ' ,, ', change, contexts),
);

function transducer(depth) {
  const simple = one(
    joined(one('a', 'b', '0', '?', 'V', '{ab}'), ' : ', one('a', 'tʰ', '0', '{ab}', '?')),
    joined('[', acceptor(1), ' .x. ', acceptor(1), ']'),
    joined('[', rule, ']'),
    joined('[', acceptor(1), ']'),
  );
  if (depth === 0) return simple;
  const inner = transducer(depth - 1);
  return one(
    joined(inner, one(' ', ' | ', ' .o. ', ' .P. ', ' .O. '), inner),
    joined('[', inner, ']', one('*', '.i', '.u', '.l', '^2')),
    joined('$[', inner, ']'),
  );
}

/** Outputs are cut to our symbols and to a length, so that both programs can list them. */
const script = (expression, keyword) =>
  `define V a | tʰ;\ndefine Twice(X) X X;\n${keyword} [a | b | tʰ]* .o. [${expression}] .o. [a | b | tʰ]^<6;\n`;

function ours(expression) {
  const file = readGrammar(script(expression, 'define Result').split('\n'));
  expect(file.findings).toEqual([]);
  const fst = compileGrammar(file).machines.get(file.statements.at(-1));
  return INPUTS.flatMap((input) => {
    const outputs = apply(fst, input);
    return shortestStrings(outputs, Number(countStrings(outputs))).map(
      (output) => `${input.join('')}\t${output.join('')}`,
    );
  }).sort();
}

function theirs(expression) {
  const cwd = scratch({ 'test.foma': `${script(expression, 'regex')}save stack test.bin\n` });
  // foma 0.10 crashes on about one expression in a hundred, which then proves nothing either way.
  fc.pre(spawnSync('foma', ['-q', '-f', 'test.foma'], { cwd }).signal === null);
  const input = INPUTS.map((symbols) => `${symbols.join('')}\n`).join('');
  const lines = execFileSync('flookup', ['-i', 'test.bin'], {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
  }).split('\n');
  return [...new Set(lines.filter((line) => line !== '' && !line.endsWith('+?')))].sort();
}

describe.skipIf(!program('foma'))('random expressions give the outputs that foma gives', () => {
  test.each([
    ['acceptors', acceptor(3)],
    ['replacements', rule],
    ['transducers', transducer(2)],
  ])('%s', (_, expressions) => {
    fc.assert(
      fc.property(expressions, (expression) => void expect(ours(expression)).toEqual(theirs(expression))),
    );
  });
});
