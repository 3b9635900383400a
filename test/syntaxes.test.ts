import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { read } from './support/files';
import { findings } from './support/service';

await oniguruma.loadWASM(
  readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')).buffer,
);
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => JSON.parse(read(`syntaxes/${scope.split('.').at(-1)}.tmLanguage.json`)),
});

/** Each piece of the text that has a scope of its own, as "text scope". */
async function scopes(kind, text) {
  const grammar = await registry.loadGrammar(`source.ot.${kind}`);
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(
      (token) =>
        `${line.slice(token.startIndex, token.endIndex).trim()} ${token.scopes.at(-1).split('.').at(-2)}`,
    );
  });
}

test.each([
  [
    'tableau',
    'ranking: *C# >> B\n| /a/ | *C# |\n# note\n| a. ☞ x | *! |\n\n| /b/ | B |',
    [
      'ranking setting',
      '*C# constraint',
      '/a/ input',
      '# note number-sign',
      'a. ☞ x winner',
      '* marks',
      '! fatal',
      '/b/ input',
    ],
  ],
  ['otdata', 'hierarchy: a\nta:1L.kaH 12', ['hierarchy setting', '1 stress', 'H weight', '12 frequency']],
  ['hierarchy', '#0#\ngen oo (a xx b)', ['#0# stratum', 'oo word', 'b constraint']],
  [
    'fsot',
    'constraint *C# counts "#" .#.; # why',
    ['*C# constraint', '"#" double', '.#. language', '# why line'],
  ],
])('the %s grammar gives each part its scope', async (kind, text, expected) => {
  expect(await scopes(kind, text)).toEqual(expect.arrayContaining(expected));
});

test.each(['tableau', 'otdata', 'hierarchy', 'fsot'])(
  'each %s snippet can be read as it is inserted',
  async (kind) => {
    for (const { body } of Object.values(JSON.parse(read(`syntaxes/${kind}.snippets.json`)))) {
      const text = body.join('\n').replace(/\$\{\d:([^}]*)\}|\$\{\d\|([^,]*)[^}]*\}|\$\d/g, '$1$2');
      expect(await findings({ [`a.${kind}`]: text }, 'syntax')).toEqual([]);
    }
  },
);
