/** Each fix is offered where the user is, mends what it says, and leaves the bars in line. */
import { expect, test } from 'vitest';
import { candidateAt, renameCandidate } from '../../server/src/formats/edits/rename';
import { offered } from '../support/fixes';
import { applyEdits, edited, brief, findings, lines, parse, words } from '../support/service';

const TABLE = ['| /x/  | A | B |', '| -> a | * |   |', '| b    |   | * |'];
const MOVED = ['| /x/  | A | B |', '| a    | * |   |', '| -> b |   | * |'];
const OTHER = ['| /y/  | A | B |', '| -> c |   | * |', '| d    | * |   |'];

async function fixed(text, line, title) {
  const { fix } = (await offered(text, line)).find((each) => each.fix.title.startsWith(title));
  return applyEdits(text, fix.edits);
}

test.each([
  [['ranking: A >> B', ...TABLE], 2, 'Make b the winner', ['ranking: A >> B', ...MOVED]],
  [['ranking: A >> B', ...TABLE], 3, 'Make b the winner', ['ranking: A >> B', ...MOVED]],
  [['ranking: A >> B', ...TABLE], 2, 'Learn the ranking anew', ['ranking: B >> A', ...TABLE]],
  [['ranking: A >> B', ...TABLE], 0, 'Learn the ranking anew', ['ranking: B >> A', ...TABLE]],
  [[...TABLE, '', ...OTHER], 1, 'Make b the winner', [...MOVED, '', ...OTHER]],
  [[...TABLE, '', ...OTHER], 6, 'Make b the winner of /x/', [...MOVED, '', ...OTHER]],
  [['| /x/ | A | B |', '| a | * | |', '| b | | * |'], 2, 'Make b the winner', MOVED],
  [
    [...TABLE, '', '| /z/ | A |', '| -> e | |'],
    4,
    'Add the missing',
    [...TABLE, '', '| /z/  | A | B |', '| -> e |   |   |'],
  ],
  [[TABLE[0], '| -> a | *', TABLE[2]], 1, 'Add 1 empty cell', TABLE],
  [[TABLE[0], '| -> a | * | | |', TABLE[2]], 1, 'Remove the empty', TABLE],
  [[TABLE[0], '| -> a | * | — |', TABLE[2]], 1, 'Empty the cell', TABLE],
  [[TABLE[0], TABLE[1], '', '', TABLE[2]], 4, 'Remove the blank line', TABLE],
  [[...TABLE, TABLE[2]], 3, 'Remove this row', TABLE],
  [['B >> A', '', ...TABLE], 0, 'Make it the ranking', ['ranking: B >> A', '', ...TABLE]],
  [['ranking: B,', '  A', ...TABLE], 1, 'Join', ['ranking: B, A', ...TABLE]],
  [
    ['/x/\tA\tB', '-> a\t*\t', 'b\t\t*'],
    1,
    'Make a table',
    [TABLE[0], '|------|---|---|', ...TABLE.slice(1)],
  ],
])('%j, on line %i: %s', async (before, line, title, after) =>
  expect(await fixed(lines(...before), line, title)).toBe(lines(...after)),
);

test('a list with primary stress only is offered its cure on the error', async () => {
  const list = [
    'taL.taL.taL.taL.ta1L.taL',
    'taL.taL.ta1L.taL',
    'taL.ta1H.taL',
    'taH.taL.taH.ta1L.taL',
    'taL.taL.ta1H',
  ];
  const errors = await findings(words(...list), 'incompatible', 'unexplainable');
  expect(new Set(errors.map(({ fixes }) => fixes[0].title))).toEqual(new Set(['Add “secondary: unmarked”']));
  expect(brief(await findings(words(applyEdits(list.join('\n'), errors[0].fixes[0].edits))))).toEqual([]);
});

function edit(id, text, line, character, name) {
  const { edits } = edited(id, text, { position: { line, character }, name });
  return applyEdits(text, edits);
}

test('a column moves in every tableau, with its marks', () => {
  expect(edit('moveRight', lines(...TABLE, '', ...OTHER), 2, 9)).toBe(
    lines(
      '| /x/  | B | A |',
      '| -> a |   | * |',
      '| b    | * |   |',
      '',
      '| /y/  | B | A |',
      '| -> c | * |   |',
      '| d    |   | * |',
    ),
  );
  expect(() => edit('moveLeft', lines(...TABLE), 2, 9)).toThrow(/already the first/);
  expect(() => edit('moveLeft', lines(...TABLE), 2, 3)).toThrow(/Put the cursor/);
});

test('a constraint is removed from the settings too', () =>
  expect(
    edit(
      'removeConstraint',
      lines('ranking: B >> A', 'faithfulness: A', 'restrict: B >> A', 'weights: A = 1, B = 2', ...TABLE),
      5,
      9,
    ),
  ).toBe(lines('ranking: B', 'weights: B = 2', '| /x/  | B |', '| -> a |   |', '| b    | * |')));

test('a constraint that some tableaux lack is added to those', () =>
  expect(edit('addConstraint', lines(...TABLE, '', '| /z/ | A |'), 0, 0, 'B')).toBe(
    lines(...TABLE, '', '| /z/ | A | B |'),
  ));

test('a candidate is renamed, and keeps its hand', () => {
  const text = lines(...TABLE);
  const name = candidateAt(parse(text), { line: 1, character: 5 });
  expect(applyEdits(text, renameCandidate(parse(text), name, 'p|q'))).toContain('| -> p\\|q |');
  expect(() => renameCandidate(parse(text), name, 'weight')).toThrow(/not be read as a candidate/);
  expect(() => renameCandidate(parse(text), name, '☞ z')).toThrow(/winner’s mark/);
});
