/** Law 3: an edit keeps the rest. */
import { describe, expect, test } from 'vitest';
import { cached } from '../../server/src/engine/lists';
import { formatOfName } from '../../server/src/formats/document';
import { format, realigned } from '../../server/src/formats/edits/grid';
import { mentionAt } from '../../server/src/formats/edits/mentions';
import { candidateAt, rename, renameCandidate } from '../../server/src/formats/edits/rename';
import { isError } from '../../server/src/formats/finding';
import { afterEnter, afterTab, typed } from '../../server/src/formats/tableau/typing';
import { editTable, formatCounted, paste, TABLE_EDITS } from '../../server/src/service';
import { edited } from '../support/lsp-client';
import { applyEdits, parse, sourcesOf } from '../support/service';
import { examplesOf, sampled, unlessRefused, withMutations, withText } from './examples';

const read = ({ path }, text) => parse(text, formatOfName(path));
const isRow = (line = '') => line.startsWith('|') && !/^[|:\s-]*-[|:\s-]*$/.test(line);
const isHeader = (lines, line) =>
  isRow(lines[line]) && !lines[line - 1]?.startsWith('|') && !lines[line].startsWith("| '");
const cellsIn = (line) =>
  [...line.matchAll(/(?<=\|)( ?)([^|]*?) *(?=\|)/g)].map(({ index, 1: gap, 2: text }) => ({
    text,
    start: index + gap.length,
    end: index + gap.length + text.length,
  }));

/** Every pair that follows from the chains of a line, worked out from its text alone. */
function entailed(text, key) {
  const [, line = ''] = new RegExp(`^${key}: (.*)`, 'm').exec(text) ?? [];
  const chains = line
    .split(';')
    .map((chain) =>
      chain.split('>>').map((tier) => tier.split(/,(?![^([]*[)\]])/).map((name) => name.trim())),
    );
  const below = new Map(chains.flat(2).map((name) => [name, new Set()]));
  for (const chain of chains)
    chain
      .slice(1)
      .forEach((tier, i) => chain[i].forEach((high) => tier.forEach((low) => below.get(high).add(low))));
  for (const lows of below.values())
    for (const low of lows) below.get(low).forEach((lower) => lows.add(lower));
  return [...below].flatMap(([high, lows]) => [...lows].map((low) => [key, high, low]));
}

/** What a file says, as facts that each name their row and their column. Empty cells and zeros say nothing. */
function factsOf(example, text) {
  const file = read(example, text);
  if (file.kind === 'paradigms')
    return file.rows.flatMap(({ gloss, cells }) =>
      cells.flatMap((cell, c) => (cell ? [['mark', gloss, file.columns[c].name, cell.text ?? cell]] : [])),
    );
  const names = file.constraints.map(({ text: name }) => name);
  const rows = file.tables.flatMap(({ input, written }) =>
    written.flatMap(({ candidate: { parse: form, overt, violations }, letters, frequency, winner }) => [
      ['row', input.text, form, overt === form ? '' : overt, frequency ?? ''],
      ...(winner ? [['winner', input.text, form]] : []),
      ...violations.flatMap((marks, c) => (marks ? [['mark', input.text, form, names[c], marks]] : [])),
      ...letters.map(({ constraint, letter }) => ['mark', input.text, form, names[constraint], letter]),
    ]),
  );
  return [
    ...rows,
    ...(file.values?.values ?? []).flatMap((weight, c) => (weight ? [['weight', names[c], weight]] : [])),
    ...(file.faithfulness ?? []).map((c) => ['faithfulness', names[c]]),
    ...entailed(text, 'ranking'),
    ...entailed(text, 'restrict'),
  ];
}

const known = new Map();

/**
 * Asserts that an edit has changed only what it is for.
 * @param mayDiffer picks the facts that it may add or take away.
 * @param spelled gives each old name its new spelling.
 */
function expectKept(example, after, what, { mayDiffer = undefined, spelled = (name) => name } = {}) {
  const rest = (facts) => facts.filter((fact) => !mayDiffer?.(fact)).map((fact) => fact.join(' · '));
  const before = cached(known, example, () => factsOf(example, example.text)).map((fact) =>
    fact.map(spelled),
  );
  const message = `${what} in ${example.title} gave\n${after}`;
  expect(rest(factsOf(example, after)).sort(), message).toEqual(rest(before).sort());
  expect(read(example, after).findings.filter(isError), message).toEqual([]);
}

/** The example with weights and rankings in each of the ways that they can be written. */
function dressed(example) {
  const sheet = read(example, example.text);
  if (sheet.kind !== 'tableaux') return [];
  const names = sheet.constraints.map(({ text }) => text);
  const without = (key) => example.text.replace(new RegExp(`^${key}: .*\n`, 'm'), '');
  const set = (key, value) => withText(example, `${key}: ${value}\n${without(key)}`, `(${key}: ${value})`);
  const links = names.slice(1).map((name, c) => `${names[c]} >> ${name}`);
  const weighed = (where, name) => {
    const bare = read(example, without('weights'));
    const lines = [...bare.lines];
    for (const { columns, written, lastLine } of bare.tables.filter(({ written }) => written.length > 0)) {
      const cells = columns.map((c) => (typeof c === 'number' ? c + 1.5 : c === 'candidate' ? name : ''));
      const row = `| ${cells.join(' | ')} |`;
      if (where === 'first') lines[written[0].span.line] = `${row}\n${lines[written[0].span.line]}`;
      else lines[lastLine] += `\n${row}`;
    }
    return withText(example, lines.join('\n'), `(a row of weights ${where})`);
  };
  return [
    weighed('first', 'weight'),
    weighed('last', 'wt'),
    set('weights', names.map((name, c) => `${name} = ${c + 0.25}`).join(', ')),
    set('ranking', links.join('; ')),
    set('ranking', links.toReversed().slice(0, 3).join('; ')),
    set('restrict', links.join('; ')),
    set('restrict', names.join(' >> ')),
    withText(example, example.text.replace(/^\|-.*\n/gm, ''), '(no rules)'),
  ];
}

const ORIGINALS = examplesOf('tableaux', 'paradigms').filter(({ text }) => /^\|/m.test(text));
const FILES = ORIGINALS.flatMap((example) => [...withMutations(example, 3), ...dressed(example)]).filter(
  (example) => !read(example, example.text).findings.some(isError),
);

/** The cells of a file's tables, each with its place. */
const cellsOfFile = ({ text }) =>
  text
    .split('\n')
    .flatMap((row, line, lines) =>
      row.startsWith('|')
        ? cellsIn(row).map((cell, column) => ({ ...cell, line, column, inHeader: isHeader(lines, line) }))
        : [],
    );

/** Tries some cells of every file. A trial gives false where the edit was refused, and most must not be. */
async function atCells(salt, { count, least, where = undefined }, trial) {
  let compared = 0;
  for (const example of FILES) {
    const cells = cellsOfFile(example).filter((cell) => where?.(cell, example) ?? true);
    for (const cell of sampled(cells, count, salt + example.title))
      compared += Number((await trial(example, cell)) !== false);
  }
  expect(compared).toBeGreaterThanOrEqual(least);
}

const isTableau = (_, { kind }) => kind === 'tableaux';
const headerOf = ({ text }, { line }) => {
  const lines = text.split('\n');
  return cellsIn(lines.findLast((_, at) => at <= line && isHeader(lines, at))).map((cell) => cell.text);
};

test('every example with a table is tried, in several dresses', () => {
  expect(ORIGINALS.length).toBeGreaterThanOrEqual(16);
  expect(ORIGINALS.filter((example) => !FILES.includes(example))).toEqual([]);
  expect(FILES.length).toBeGreaterThan(8 * ORIGINALS.length);
});

describe('a table command', () => {
  /** What each command is for. Any other may change nothing that the file says. */
  const isNew = (example, after) => {
    const [old, now] = [example.text, after].map((text) =>
      factsOf(example, text).filter(([kind]) => kind === 'row'),
    );
    const added = now.filter((row) => !old.some((other) => other.join() === row.join()));
    return ([, input, form]) => added.some((row) => row[1] === input && row[2] === form);
  };
  const isCountedNow = ({ text }, [kind, , form]) =>
    kind === 'mark' && /^(segments|grammar):/m.test(text) && text.includes(form);
  const PURPOSES = {
    countMarks: (example) => (fact) => isCountedNow(example, fact),
    writeTableau: (example, after) => (fact) => isNew(example, after)(fact) || fact[0] === 'winner',
    makeWinner: (example, _, cell) => (fact) =>
      fact[0] === 'winner' && headerOf(example, cell).includes(fact[1]),
    removeConstraint: (example, _, cell) => (fact) => fact.includes(headerOf(example, cell)[cell.column]),
    sortColumns: (example) => (fact) =>
      isCountedNow(example, fact) || (fact[0] === 'ranking' && !/^ranking:/m.test(example.text)),
  };
  const DEPENDS_ON_CURSOR = ['addCandidate', 'makeWinner', 'moveLeft', 'moveRight', 'removeConstraint'];

  test.each(TABLE_EDITS)('$title', ({ id, prompt }) => {
    const count = DEPENDS_ON_CURSOR.includes(id) ? 4 : 1;
    return atCells(id, { count, least: 10 * count, where: isTableau }, async (example, cell) => {
      const name = prompt && (/how many/i.test(prompt) ? '3' : 'Novel');
      const request = { edit: id, name, position: { line: cell.line, character: cell.start } };
      const result = await unlessRefused(async () => editTable(await sourcesOf(example.files), request));
      if (!result) return false;
      const after = applyEdits(example.text, result.edits ?? []);
      if (id.startsWith('insert'))
        return expect(factsOf(example, after)).toEqual(
          expect.arrayContaining(factsOf(example, example.text)),
        );
      const mayDiffer = PURPOSES[id]?.(example, after, cell);
      return expectKept(example, after, `${id} at ${cell.line + 1}:${cell.start + 1}`, { mayDiffer });
    });
  });
});

test('Format Document', async () => {
  for (const example of FILES) {
    const crooked = example.text.replace(/ +\|/g, ' |');
    expectKept(example, applyEdits(crooked, format(read(example, crooked))), 'Format');
    if (!/^(segments|grammar):/m.test(example.text) || example.kind !== 'tableaux') continue;
    const after = applyEdits(example.text, formatCounted(await sourcesOf(example.files)));
    const typedRows = factsOf(example, example.text).filter(([kind]) => kind === 'mark');
    const mayDiffer = ([kind, input, form]) =>
      kind === 'mark' && !typedRows.some((row) => row[1] === input && row[2] === form);
    expectKept(example, after, 'Format, with counting,', { mayDiffer });
  }
});

test('rename', () =>
  atCells('rename', { count: 8, least: 200, where: isTableau }, async (example, { line, end }) => {
    const file = read(example, example.text);
    const position = { line, character: end };
    const [mention, candidate] = [mentionAt(file, position), candidateAt(file, position)];
    const old = (mention ?? candidate)?.text;
    const edits =
      old &&
      (await unlessRefused(() =>
        mention ? rename(file, mention, 'Novel') : renameCandidate(file, candidate, 'Novel'),
      ));
    if (!edits) return false;
    const after = applyEdits(example.text, realigned(file, edits));
    const mayDiffer = (fact) => !mention && (fact.includes(old) || fact.includes('Novel'));
    return expectKept(example, after, `Renaming ${old}`, {
      mayDiffer,
      spelled: (name) => (mention && name === old ? 'Novel' : name),
    });
  }));

const KEYS = { '⇥': (now) => afterTab(now, 1), '⇤': (now) => afterTab(now, -1), '⏎': afterEnter };
const play = ({ text, kind }, line, at, keys) =>
  [...keys]
    .reduce((now, key) => KEYS[key]?.(now) ?? typed(now, key), {
      kind,
      lines: text.split('\n'),
      line,
      start: at,
      end: at,
    })
    .lines.join('\n');

test.each(['⇥', '⇤', '⏎', '⇥⇥⇥⇥⇥⇥⇥⇥⇥⇥⇥⇥', '⇤⇤⇤⇤⇤⇤⏎⇥'])('the keys %s', (keys) =>
  atCells(keys, { count: 2, least: 300 }, (example, { line, start, end }) => {
    for (const at of [0, start, end])
      expectKept(example, play(example, line, at, keys), `${keys} at ${line + 1}:${at + 1}`);
  }),
);

describe('a name that is typed into a header', () => {
  const inHeader = ({ inHeader: is }) => is;
  const WAYS = [
    ['after a name', ({ end }) => end, ' | Novel'],
    ['before a name', ({ start }) => start, 'Novel | '],
    ['with a second one', ({ end }) => end, ' | Novel | Other'],
  ];
  const where = (way) => (cell) => inHeader(cell) && (cell.column > 0 || way !== 'before a name');

  test.each(WAYS.flatMap((way) => [...'⇥⇤⏎'].map((key) => [...way, key])))(
    '%s gets an empty column (%$)',
    (way, at, text, key) =>
      atCells(way + key, { count: 2, least: 300, where: where(way) }, (example, cell) =>
        expectKept(
          example,
          play(example, cell.line, at(cell), text + key),
          `“${text}${key}” at ${cell.text}`,
        ),
      ),
  );

  test('gets it from the one fix that names it, and from no Format Document', () =>
    atCells(
      'fix',
      { count: 3, least: 300, where: (cell, example) => inHeader(cell) && isTableau(cell, example) },
      (example, cell) => {
        const text = play(example, cell.line, cell.end, ' | Novel');
        const formatted = applyEdits(text, format(read(example, text)));
        const [fault] = read(example, formatted).findings.filter(isError);
        if (!fault) return expectKept(example, formatted, 'Format');
        const fix =
          fault.fixes.length === 1
            ? fault.fixes[0]
            : fault.fixes.find(({ title }) => title.includes('Novel'));
        return expectKept(example, applyEdits(formatted, fix.edits), fix.title);
      },
    ));
});

describe('a paste', () => {
  const block = (rows) => `${rows.map((row) => row.join('\t')).join('\r\n')}\r\n`;
  const repeated = (count, item) => Array.from({ length: count }, () => item);

  const rangeOf = ({ line, start, end }) => ({
    start: { line, character: start },
    end: { line, character: end },
  });
  const placement = (example, place, text) =>
    paste(read(example, example.text), { text, range: rangeOf(place) });

  /** The text after it. What the server leaves alone, the editor puts in as it is. */
  function pasted(example, place, text) {
    const placed = placement(example, place, text);
    const edit = placed?.range
      ? { range: placed.range, newText: placed.text }
      : { range: rangeOf(place), newText: text };
    return edited(example.text, [edit]);
  }
  const atStart = (cell) => ({ ...cell, end: cell.start });
  const isPasted = (fact) => fact.some((part) => /zu/.test(part));

  test.each([
    ['rows', (width) => ['zua', 'zub'].map((name) => [name, ...repeated(width - 1, '')])],
    ['a column of candidates', () => [['zua'], ['zub']]],
    ['rows that are too wide', (width) => [['zua', ...repeated(width + 1, '1')]]],
    [
      'a tableau',
      () => [
        ['/zu/', 'Novel', 'Other'],
        ['☞ zua', '', '*'],
        ['zub', '*!', ''],
      ],
    ],
    [
      'a sheet of paradigms',
      () => [
        ['', 'sg', 'pl'],
        ['zu', 'zua', 'zub'],
      ],
    ],
    [
      'prose with tabs',
      () => [
        ['See', 'page', 'three'],
        ['and', 'page', 'four', 'too'],
      ],
    ],
  ])('of %s adds to the file, or is refused', (what, rowsOf) =>
    atCells(what, { count: 3, least: 400 }, (example, cell) => {
      const text = block(rowsOf(headerOf(example, cell).length));
      const lines = example.text.split('\n');
      const below = lines.findIndex((row, at) => at > cell.line && row === '');
      const isPlain = (place) => place.line === below && !placement(example, place, text)?.range;
      const holdsForms =
        headerOf(example, cell)[cell.column] === 'overt' || (example.kind === 'paradigms' && cell.column > 0);
      // Forms that are pasted over forms replace them, and plain text on an empty line is the user's to mend.
      const places = [...(holdsForms ? [] : [atStart(cell)]), { line: below, start: 0, end: 0 }].filter(
        (place) => !isPlain(place),
      );
      for (const place of places)
        expectKept(example, pasted(example, place, text), `${what} at ${place.line + 1}:${place.start + 1}`, {
          mayDiffer: (fact) =>
            isPasted(fact) || (example.kind === 'paradigms' && ['See', ''].includes(fact[1])),
        });
      return places.length > 0;
    }),
  );

  test('of rows with their bars splits no row', () =>
    atCells('bars', { count: 3, least: 400 }, (example, cell) => {
      const row = (name) => `| ${name} |${' |'.repeat(headerOf(example, cell).length - 1)}\n`;
      const after = pasted(example, atStart(cell), row("'zua'") + row("'zub'"));
      expectKept(example, after, `Rows at ${cell.line + 1}:${cell.start + 1}`, { mayDiffer: isPasted });
    }));

  test.each([1, 2, 3, 40])('of %i rows of marks changes just the cells from the cursor on', (height) => {
    const where = (cell, example) =>
      isTableau(cell, example) &&
      read(example, example.text).tables.some(
        ({ columns, written }) =>
          typeof columns[cell.column] === 'number' && written.some(({ span }) => span.line === cell.line),
      );
    const isInBody = (cell, example) => cell.column > 0 && !cell.inHeader && isTableau(cell, example);
    return atCells(`marks ${height}`, { count: 4, least: 200, where: isInBody }, (example, cell) => {
      if (!where(cell, example)) return false;
      const { input, written, comparative } = read(example, example.text).tables.findLast(
        (table) => table.input.span.line < cell.line,
      );
      const mark = comparative ? 'W' : 7;
      const rows = written.filter(({ span }) => span.line >= cell.line).slice(0, height);
      const columns = headerOf(example, cell).slice(cell.column, cell.column + 2);
      const targets = rows.flatMap(({ candidate }) =>
        columns.map((name) => ['mark', input.text, candidate.parse, name]),
      );
      const after = pasted(example, cell, block(repeated(height, repeated(2, mark))));
      const fits = rows.length === height && columns.length === 2;
      const mayDiffer = (fact) => fits && targets.some((target) => target.join() === fact.slice(0, 4).join());
      expectKept(example, after, `Marks at ${cell.line + 1}:${cell.start + 1}`, { mayDiffer });
      if (fits)
        expect(factsOf(example, after)).toEqual(
          expect.arrayContaining(targets.map((target) => [...target, mark])),
        );
      return true;
    });
  });
});
