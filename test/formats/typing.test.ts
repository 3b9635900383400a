import fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterEnter, afterBackspace, afterTab, typed } from '../../server/src/formats/tableau/typing';

/** Plays keys from the start of a text. ⇥ is Tab, ⇤ Shift+Tab and ⌫ Backspace. */
function play(text, keys) {
  const special = {
    '⇥': (now) => afterTab(now, 1),
    '⇤': (now) => afterTab(now, -1),
    '⌫': afterBackspace,
    '\n': afterEnter,
  };
  const first = { lines: text.split('\n'), line: 0, start: 0, end: 0 };
  return [...keys].reduce((now, key) => special[key]?.(now) ?? typed(now, key), first).lines;
}
const cells = (lines) =>
  lines.map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim())
      .join(),
  );

test.each([
  ['', '| /ta/⇥Max⇥Dep⇥⇥-> ta⇥⇥*⇥t⇥*', ['/ta/,Max,Dep', '-> ta,,*', 't,*,']],
  ['', '| /a/ | A | B |\n| x⇥*⇥**⇥y', ['/a/,A,B', 'x,*,**', 'y,,']],
  ['|/a/|A|\n|-|-|\n# note\n|x|*|', '⇥/b/⇥⇥z⇥⌫⇤⇤B', ['/b/,B', '-,-', '', 'z,']],
  ['| /a/ | A |\n| x | * |', '⇥⇥A | B⇥⇥⇥**\n| y⇥*', ['/a/,A,B', 'x,*,**', 'y,*,']],
  ['', '/a/⇥A⇥B⇥⇥-> x⇥*\ny⇥⇥*', ['/a/,A,B', '-> x,*,', 'y,,*']],
  ['| /a/ |', '⇥A⇥⇥x', ['/a/,A', 'x,']],
  ['| /a/ | A |', '⇥⇤⇤/b/', ['/b/,A']],
])('in %j, the keys %j', (text, keys, expected) => expect(cells(play(text, keys))).toEqual(expected));

test('no run of Tabs changes or loses what a cell holds', () => {
  const cell = fc.constantFrom('', ' ', 'ta', ' *! ', '-> a b', 'a\\|b', 'ɛ̃');
  const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 4 });
  const filled = (text) =>
    text
      .split(/(?<!\\)\||\n/)
      .map((each) => each.trim())
      .filter(Boolean);
  fc.assert(
    fc.property(table, fc.array(fc.constantFrom('⇥', '⇥', '⇤'), { maxLength: 30 }), (rows, keys) => {
      const text = rows.map((row) => `|${row.join('|')}|`).join('\n');
      expect(filled(play(text, keys).join('\n'))).toEqual(filled(text));
    }),
  );
});
