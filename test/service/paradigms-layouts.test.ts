import { describe, expect, test } from 'vitest';
import { read } from '../support/files';
import { analyse, applyEdits, fault, findings, json, lines, parse } from '../support/service';

/** The headings, and then each row as its gloss and its forms. */
function tableIn(text) {
  const { columns, rows } = parse(text, 'ot-paradigm');
  return [
    columns.map(({ name }) => name).join(),
    ...rows.map(({ gloss, cells }) => [gloss, ...cells.map((cell) => cell?.text ?? cell ?? '')].join()),
  ];
}
const notesOn = async (text) =>
  (await findings({ 'a.paradigm': text })).map(
    ({ span, code, message }) => `${span.line + 1} ${code} ${message}`,
  );

const ROWS = ['bread,xlep,xleba', 'corpse,trup,trupa', 'garden,sat,sada'];
const LONG = ROWS.flatMap((row) => {
  const [gloss, sg, pl] = row.split(',');
  return [
    [gloss, 'sg', sg],
    [gloss, 'pl', pl],
  ];
});
const long = (write) => LONG.map((cells) => write(...cells));

describe('a stem a row', () => {
  test.each([
    ['a title in two cells', ['Problem 3,Russian,', 'gloss,sg,pl', ...ROWS], /^1 title/],
    ['a title with a comma', ['Russian nouns, from a grammar', ',sg,pl', ...ROWS], /^1 title/],
    ['a title that fills the row', ['Problem 3,Russian,Week 2', ',sg,pl', ...ROWS], /^1 title/],
    [
      'a title in a table',
      ['| Russian nouns | | |', ...[',sg,pl', ...ROWS].map((row) => `|${row.replaceAll(',', ' | ')}|`)],
      /^1 title/,
    ],
    ['an unknown heading over the glosses', ['Bedeutung,sg,pl', ...ROWS], /Column 1 is read as glosses/],
    ['no cell over the glosses', ['"sg","pl"', ...ROWS], /^$/],
  ])('%s', async (_, all, note) => {
    expect(tableIn(lines(...all))).toEqual(['sg,pl', ...ROWS]);
    expect((await notesOn(lines(...all))).join()).toMatch(note);
  });

  test.each([
    ['no header', ROWS],
    ['a title and no header', ['Russian nouns,,', ...ROWS]],
    ['the glosses last', ROWS.map((row) => row.replace(/(\w+),(.*)/, '$2,$1'))],
  ])('%s', async (_, all) => {
    expect(tableIn(lines(...all))).toEqual(['column 1,column 2', ...ROWS]);
    expect((await notesOn(lines(...all))).join()).toMatch(/has no header.*read as glosses/);
  });

  test('English glosses are told from Dutch forms', () => {
    const rows = read('examples/paradigms/dutch.paradigm')
      .split('\n')
      .slice(3)
      .join('\n')
      .replaceAll("'", '');
    expect(tableIn(rows).slice(0, 3)).toEqual(['column 1,column 2', 'bed,bɛt,bɛdə', 'cap,pɛt,pɛtə']);
  });

  test('a first column of forms stays one, however much they alternate', () => {
    expect(tableIn(lines('a,b', 'lut,lodi', 'vus,vozi', 'ruk,rogi', 'dom,domi'))[1]).toBe(',lut,lodi');
    expect(tableIn(lines('base,past', 'go,wɛnt', 'bi,wʌz'))[1]).toBe(',go,wɛnt');
  });

  test('a form that is also the name of a case makes no header', () =>
    expect(tableIn(lines('fact,dat,dada', ...ROWS))[1]).toBe('fact,dat,dada'));

  test('numbered rows may have bare glosses', () =>
    expect(tableIn(lines(...ROWS.map((row, r) => `${r + 1},${row}`)))[1]).toBe('1 bread,xlep,xleba'));

  test('a header in two rows is one', () =>
    expect(tableIn(lines(',singular,,plural,', ',nom,gen,nom,gen', 'dog,sat,sada,sadi,sadof'))).toEqual([
      'singular nom,singular gen,plural nom,plural gen',
      'dog,sat,sada,sadi,sadof',
    ]));

  test.each(['#DEF#', '#MISSING#', 'NA', 'N/A', 'n/a', '#N/A', 'NULL', '—', '*'])(
    '%s is an empty cell',
    async (mark) => {
      const text = read(fault('defective.paradigm')).replace('#DEF#', mark);
      expect(tableIn(text)[2]).toBe('milk,map,');
      expect(await notesOn(text)).toEqual([]);
    },
  );

  test('na is a form', () => expect(tableIn(lines(',sg,pl', 'eye,na,nan'))[1]).toBe('eye,na,nan'));
});

describe('a header', () => {
  const FORMS = ['rat,rada', 'lak,laka', 'mat,mata', 'lap,laba'];
  const formsIn = (...all) => tableIn(lines(...all)).map((row, r) => (r > 0 ? row.replace(/.*?,/, '') : row));

  describe.each(['Alone,Suffixed', 'my,your', 'i,ii', 'alone,with -ə', 'sg,pl'])('%s', (header) => {
    test.each([
      ['no glosses', header, (row) => row],
      ['a comma after each row', `${header},`, (row) => `${row},`],
      ['glosses last', `${header},`, (row, r) => `${row},'w${r}'`],
      ['a speaker and a number', `speaker,id,gloss,${header}`, (row, r) => `AB,${r},w${r},${row}`],
      ['a source and its pages', `source,page,${header}`, (row, r) => `Field,${r % 2},${row}`],
      ['numbered sets', `gloss,no.,${header}`, (row, r) => `'set ${r >> 1}',${r % 2},${row}`],
      ['sets named once', `,no.,${header}`, (row, r) => `${r % 3 ? '' : `'set ${r}'`},${r},${row}`],
    ])('heads its forms, with %s', (_, top, write) =>
      expect(formsIn(top, ...FORMS.map(write))).toEqual([header, ...FORMS]),
    );
  });

  test.each(['\t', ''])('keeps its affixes where the glosses are last, and it ends in %j', (end) => {
    const rows = FORMS.map((row) => `${row.replace(',', '\t')}\t'w'`);
    const { columns } = parse(lines(`Alone /-∅/\tSuffixed /-u/${end}`, ...rows), 'ot-paradigm');
    expect(columns.map(({ name, suffix }) => `${name} ${suffix.text}`)).toEqual(['Alone ∅', 'Suffixed u']);
  });

  test('may be missing from a sheet with a comma after each row', () =>
    expect(tableIn(lines(...ROWS.map((row) => `${row},`)))).toEqual(['column 1,column 2', ...ROWS]));

  test.each([
    ['gloss,sg,pl', 'root,dat,dat'],
    ['gloss,sg,pl', 'root,du,dat'],
    ['gloss,sg,pl', 'word,dat,'],
    ['Bedeutung,Einzahl,Mehrzahl', 'root,dat,dat'],
  ])('%s does not take in the row %s', (top, row) =>
    expect(tableIn(lines(top, row, ...ROWS))).toEqual([top.replace(/.*?,/, ''), row, ...ROWS]),
  );

  test.each([
    ['Catalan adjectives, masculine and feminine', 'gloss'],
    ['Table 3. Catalan adjectives, masculine and feminine', 'English'],
    ['adjectives in the plural, from a grammar', 'gloss'],
  ])('is not the title %s', (title, corner) =>
    expect(tableIn(lines(title, `masc,fem,${corner}`, 'sek,segə,blind', 'mut,mudə,mute'))).toEqual([
      'masc,fem',
      'blind,sek,segə',
      'mute,mut,mudə',
    ]),
  );

  test('may name its columns by their glosses', async () => {
    const text = lines("| | 'my' | 'each other' |", "| 'see' | rat | rada |", "| 'cut' | lak | laka |");
    expect(tableIn(text)).toEqual(["'my','each other'", 'see,rat,rada', 'cut,lak,laka']);
    expect(await notesOn(text)).toEqual([]);
  });

  test('in two rows has a note', async () =>
    expect(await notesOn(lines(',present,past', ',1sg,1sg', ...ROWS))).toEqual([
      expect.stringMatching(/^2 read-as .*second half of the header/),
    ]));
});

describe('a problem set in two blocks', () => {
  const BESIDE = ["xlep,xleba,'bread',trup,trupa,'corpse'", "rot,roda,'kin',nos,nosa,'nose'"];

  test.each([
    [['nom,gen,,nom,gen,'], 'column 4, with “nom” and “gen” again'],
    [[], 'column 4'],
  ])('side by side is refused: %j', async (top, place) =>
    expect((await notesOn(lines(...top, ...BESIDE))).join()).toContain(
      `syntax A second table starts in ${place}.`,
    ),
  );

  test('headings may repeat over forms of one stem', async () =>
    expect(
      await notesOn(lines(',sg,pl,,sg,pl', 'dog,sat,sada,,sadu,sadof', 'kin,rot,roda,,rodu,rodof')),
    ).toEqual([]));

  test('one under the other is one table, once the sentence between is a comment', async () => {
    const text = lines('gloss,sg,pl', ROWS[0], 'Now consider these.', 'gloss,sg,pl', ...ROWS.slice(1));
    const [{ message, fixes }] = await findings({ 'a.paradigm': text }, 'syntax');
    expect(message).toContain('A comment starts with #');
    const mended = applyEdits(text, fixes[0].edits);
    expect(tableIn(mended)).toEqual(['sg,pl', ...ROWS]);
    expect(await notesOn(mended)).toEqual([expect.stringMatching(/^4 read-as .*repeats the header/)]);
  });
});

describe('a form a row', () => {
  test.each([
    [['Wort,Zahl,Laute,Ort'], '“Ort”'],
    [[], 'column 4'],
  ])('that is guessed names the columns that it sets aside: %j', async (top, name) => {
    const text = lines(...top, ...long((...cells) => `${cells.join()},Omsk`));
    expect(tableIn(text)).toEqual(['sg,pl', ...ROWS]);
    expect((await notesOn(text)).join()).toContain(`${name} is set aside`);
  });

  test('is three stems and two columns', async () => {
    const result = await json('solve', fault('long-format.paradigm'));
    expect(result).toMatchObject({
      solved: true,
      stems: ['dub', 'map', 'lid'],
      affixes: [
        { name: 'sg', suffix: '' },
        { name: 'pl', suffix: 'a' },
      ],
    });
    expect(result.readAs).toBeUndefined();
  });

  test.each([
    [
      'Paralex with more columns',
      'sg,pl',
      [
        'form_id,cell,lexeme,orth_form,phon_form',
        ...long((gloss, cell, form) => `${gloss}_${cell},${cell},${gloss},X,${form}`),
      ],
    ],
    [
      'Paralex with spelling alone',
      'sg,pl',
      ['lexeme,cell,phon_form,orth_form', ...long((gloss, cell, form) => `${gloss},${cell},,${form}`)],
    ],
    [
      'UniMorph',
      'N;SG,N;PL',
      long((gloss, cell, form) => `${gloss}\t${form}\tN;${cell.toUpperCase()}${cell === 'pl' ? '\n' : ''}`),
    ],
    [
      'UniMorph with its segments',
      'N|SG,N|PL',
      long((gloss, cell, form) => `${gloss}\t${form}\tN|${cell.toUpperCase()}\t${form}|`),
    ],
    [
      'the features in the middle',
      'N;SG,N;PL',
      long((gloss, cell, form) => `${gloss}\tN;${cell.toUpperCase()}\t${form}`),
    ],
    ['no header', 'sg,pl', long((...cells) => cells.join())],
    ['other headings', 'sg,pl', ['Wort;Zahl;Laute', ...long((...cells) => cells.join(';'))]],
    ['bars', 'sg,pl', ['| lemma | tag | IPA |', ...long((...cells) => `| ${cells.join(' | ')} |`)]],
    [
      'the inflections in turn',
      'sg,pl',
      [
        'lexeme,cell,form',
        ...long((...cells) => cells.join()).sort((a, b) => b.includes(',sg') - a.includes(',sg')),
      ],
    ],
  ])('%s', async (_, headings, all) => {
    expect(tableIn(lines(...all))).toEqual([headings, ...ROWS]);
    expect((await notesOn(lines(...all))).filter((note) => !/^1 read-as/.test(note))).toEqual([]);
  });

  test('a second form for a cell gets a row, and a phrase is left out, each with a note', async () => {
    const text = lines(
      'lexeme,cell,form',
      ...long((...cells) => cells.join()),
      'garden,pl,sadi',
      'go,sg,budet idti',
    );
    expect(tableIn(text).slice(3)).toEqual([ROWS[2], 'garden,,sadi', 'go,,']);
    expect(await notesOn(text)).toEqual([
      expect.stringMatching(/^8 .*variant/),
      expect.stringMatching(/^9 .*several words/),
    ]);
  });

  test('spaces part the segments, so two letters between them are an affricate', async () => {
    const text = lines(
      'lexeme,cell,phon_form',
      'a,sg,m aː tʃ',
      'a,pl,m aː dʒ a',
      'b,sg,tʃ ˈa t',
      'b,pl,tʃ ˈa t a',
      'c,sg,l i k',
      'c,pl,l i g a',
    );
    expect(await json('solve', { 'a.paradigm': text })).toMatchObject({
      solved: true,
      stems: ['maːd͡ʒ', 'ˈt͡ʃat', 'lig'],
    });
  });

  test('an unexplained form is named by its own line', async () => {
    const text = lines('lexeme,cell,form', ...long((...cells) => cells.join()), 'cat,sg,kót', 'cat,pl,kotá');
    expect((await analyse('solve', { 'a.paradigm': text })).output()).toContain('kotá, on line 9');
  });

  test('an inflection may be spelt in several ways, and a lexeme named once', () =>
    expect(tableIn(lines('lexeme,cell,form', 'a,sg,dup', ',pl,duba', 'b,SG,map', ',Pl.,mapa'))).toEqual([
      'sg,pl',
      'a,dup,duba',
      'b,map,mapa',
    ]));

  test('without lexemes, the message asks for them', async () =>
    expect(await notesOn(lines('cell,phon_form', 'sg,d u p', 'pl,d u b a'))).toEqual([
      expect.stringMatching(/^1 syntax .*“lexeme”/),
    ]));

  test('a whole lexicon is refused, with the limit', async () => {
    const text = Array.from({ length: 9000 }, (_, i) => `w${i >> 1}\tpata\tN;${i % 2 ? 'PL' : 'SG'}`).join(
      '\n',
    );
    expect(await notesOn(text)).toEqual([expect.stringContaining('at most 2,000 forms')]);
  });
});
