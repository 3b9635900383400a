/** Law 1 for tables of paradigms: nothing typed is ignored, and what was not compared is not called explained. */
import { describe, expect, test } from 'vitest';
import { plainText } from '../../server/src/service';
import { analyse, json } from '../support/service';
import { examplesOf, optionsOf, sampled, unlessRefused, withMutations } from './examples';

const OPTIONS = optionsOf('solve', { effort: [0.01], seed: [7] });

const VOWEL = '[aeiouyæøœɐ-ɒɔəɛɜɤɨɪɯʉʊʌʏ]';
const vowels = () => new RegExp(VOWEL, 'g');
const PROSODY = /[\u0300-\u0302ˈˌ˥-˩]/g;

/** The same for all the ways to type one form. A stress mark is moved up to its vowel. */
const normal = (form) =>
  form
    .normalize('NFD')
    .replace(/[-√/[\]]/g, '')
    .replaceAll('\u0304', 'ː')
    .replace(new RegExp(`([ˈˌ])(.*?)(${VOWEL})`, 'g'), '$2$3$1')
    .replace(new RegExp(`(${VOWEL})((?:(?!${VOWEL}).)*?)([˥-˩]+)`, 'g'), '$1$3$2');
const soundsOf = (form) => normal(form).replace(PROSODY, '').replaceAll('.', '');
/** Each mark of stress or tone, with the number of its vowel. */
const marksOf = (form) =>
  [...normal(form).matchAll(PROSODY)].map(
    ({ 0: mark, index, input }) => `${input.slice(0, index).match(vowels())?.length}${mark}`,
  );

/** The test reads the examples' pipe tables for itself. */
function tableOf({ title, text }) {
  const lines = text.split('\n');
  const [header, ...rows] = lines
    .filter((line) => /^\|(?!-)/.test(line))
    .map((line) => line.split(/\s*\|\s*/).slice(1, -1));
  return { title, settings: lines.filter((line) => /^\w+:/.test(line)), header, rows };
}

const formsIn = ({ rows }) =>
  rows.flatMap((cells, row) =>
    cells.flatMap((form, at) => (at > 0 && form && form !== '?' ? [{ form, row, at }] : [])),
  );

const withForms = (table, change, what) => ({
  ...table,
  title: `${table.title} (${what})`,
  rows: table.rows.map((cells, row) =>
    cells.map((form, at) => (at > 0 && form && form !== '?' ? change(form, row, at) : form)),
  ),
});

/** Each gives the lines of a table, and the index of the line that has some cell. */
const LAYOUTS = {
  pipes: ({ header, rows }) => [
    [header, ...rows].map((cells) => `| ${cells.join(' | ')} |`),
    ({ row }) => row + 1,
  ],
  'a bare sheet': ({ rows }) => [rows.map((cells) => cells.join('\t').replaceAll("'", '')), ({ row }) => row],
  'a form a row': ({ header, rows }) => [
    [
      'lexeme,cell,phon_form',
      ...rows.flatMap(([gloss, ...forms]) => forms.map((form, c) => `${gloss},${header[c + 1]},${form}`)),
    ],
    ({ row, at }) => row * (header.length - 1) + at,
  ],
};

async function solved(table, options = {}, layout = 'pipes') {
  const [lines, indexOf] = LAYOUTS[layout](table);
  const files = { 'a.paradigm': [...table.settings, ...lines].join('\n') };
  const result = await unlessRefused(() => analyse('solve', files, options, true));
  if (!result) return undefined;
  const data = JSON.parse(JSON.stringify(result.json()));
  const names = (line) =>
    (data.readAs ?? []).some((note) =>
      [...note.matchAll(/^a\.paradigm:(\d+)|(?<=lines? [\d–, and]*)\b(\d+)(?:–(\d+))?/g)].some(
        ([, own, from = own, to = from]) => from <= line + 1 && line + 1 <= to,
      ),
    );
  return {
    data,
    names,
    blocks: result.report().blocks,
    list: result.output(),
    lineOf: (cell) => table.settings.length + indexOf(cell),
  };
}

const dataIn = (list) =>
  [...list.matchAll(/^(\/.*?\/) -> (\[.*?\])/gm)].map(([, input, form]) => ({ input, form }));

/** Holds every view to one verdict, and that verdict to the morphemes and the word list. Counts the explained forms. */
async function expectHonest(table, { data, blocks, list }) {
  const { title } = table;
  const forms = formsIn(table);
  const [{ rows }] = blocks.filter(({ kind }) => kind === 'paradigm');
  const explained = forms.filter(({ row, at }) => !rows[row].cells[at - 1].state);
  const left = forms.filter((each) => !explained.includes(each)).map(({ form }) => form);
  expect(data.unexplained, title).toEqual(left);
  expect(data.solved, title).toBe(left.length === 0);
  const terminal = plainText({ blocks }, (text) => text);
  expect(/explains (all|both|the form)|nothing alternates/.test(terminal), title).toBe(data.solved);
  expect(terminal.match(/unexplained\)/g) ?? [], title).toHaveLength(left.length);
  for (const form of left) expect(list, title).toContain(`# Unexplained: ${form},`);

  const files = { 'a.otdata': list };
  const { diagnostics } = await json('check', files);
  expect(
    diagnostics.filter(({ severity }) => severity === 'error'),
    title,
  ).toEqual([]);
  const { results } = await json('eval', files);
  for (const { form, row, at } of explained) {
    const { prefix, suffix } = data.affixes[at - 1];
    const input = prefix + data.stems[row] + suffix;
    const where = `${title}: /${input}/ → ${form}`;
    const listed = dataIn(list).filter((each) => normal(each.input) === normal(input));
    expect(
      listed.map((each) => normal(each.form)),
      where,
    ).toContain(normal(form));
    const { winners } = results.find((each) => soundsOf(each.input.split(' ')[0]) === soundsOf(input));
    expect([...new Set(winners.map(({ overt }) => soundsOf(overt)))], where).toEqual([soundsOf(form)]);
    // No constraint moves a mark, so the morphemes must bring each one.
    if (soundsOf(input).match(vowels())?.length === soundsOf(form).match(vowels())?.length)
      expect(marksOf(input), where).toEqual(marksOf(form));
    // No proposed constraint wants a syllable without a vowel, or a coda before one.
    for (const syllable of form.includes('.') ? soundsOf(form.replaceAll('.', ' ')).split(' ') : [])
      expect(syllable.match(vowels()), where).toHaveLength(1);
    expect(soundsOf(form.replaceAll('.', ' ')), where).not.toMatch(new RegExp(`(?!${VOWEL})\\S ${VOWEL}`));
  }
  return explained.length;
}

const afterVowel = (mark) => (form) =>
  [...form.matchAll(vowels())].map(({ index }) => form.slice(0, index + 1) + mark + form.slice(index + 1));

/** Each gives the forms that are one change away. */
const CHANGES = {
  sound: (form) => [...form].map((letter, i) => [...form].with(i, letter === 'm' ? 'n' : 'm').join('')),
  acute: afterVowel('\u0301'),
  grave: (form) => afterVowel('\u0300')(form).map((each) => each.normalize()),
  macron: (form) => afterVowel('\u0304')(form).map((each) => each.normalize()),
  'stress mark': (form) => [`ˈ${form}`, `ˌ${form}`],
  'tone letter': (form) => [`${form}˥`],
  dot: (form) => [...form.slice(1)].map((_, i) => `${form.slice(0, i + 1)}.${form.slice(i + 1)}`),
  star: (form) => [`*${form}`],
  bracket: (form) => [`${form}(n)`, `${form}<n>`],
};

const dotted = (form) =>
  form.replace(new RegExp(`(?<=${VOWEL}.*)(?=(?!${VOWEL}).${VOWEL})|(?<=${VOWEL})(?=${VOWEL})`, 'g'), '.');
const accented = (form) => form.replace(new RegExp(VOWEL), '$&\u0301');

describe.each(examplesOf('paradigms').map((each) => [each.path, each]))('%s', (path, example) => {
  const table = tableOf(example);
  const dressed = [withForms(table, dotted, 'with dots'), withForms(table, accented, 'with accents')];

  test('every view tells the truth, under every option and after any slip', async () => {
    const slips = withMutations(example, 3).slice(1).map(tableOf);
    const cases = [
      ...OPTIONS.map((options) => [table, options]),
      [{ ...dressed[0], settings: ['constraints: NoCoda, Ident(voice)'] }, {}],
      ...[...dressed, ...slips.filter(({ header }) => header[0] === '')].map((each) => [each, {}]),
    ];
    let explained = 0;
    for (const [each, options] of cases) {
      const result = await solved(each, options);
      if (result) explained += await expectHonest(each, result);
    }
    expect(explained).toBeGreaterThan(4 * formsIn(table).length);
  });

  test.each(Object.keys(CHANGES))('a change of %s is read, or its line is named', async (kind) => {
    const layouts = sampled(Object.keys(LAYOUTS), Infinity, kind);
    const options = sampled(OPTIONS, Infinity, kind);
    const all = [table, ...dressed].flatMap((base) =>
      formsIn(base).flatMap((cell) =>
        CHANGES[kind](cell.form)
          .filter((form) => !/\.\.|\.\p{M}/u.test(form))
          .map((form) => ({ base, cell, form })),
      ),
    );
    let compared = 0;
    for (const [i, { base, cell, form }] of sampled(all, 3, path + kind).entries()) {
      const changed = withForms(
        base,
        (old, row, at) => (row === cell.row && at === cell.at ? form : old),
        `${form} for ${cell.form}, in ${layouts[i % layouts.length]}`,
      );
      const result = await solved(changed, options[i % options.length], layouts[i % layouts.length]);
      if (!result) continue;
      compared++;
      if (!/[*(<]/.test(form)) await expectHonest(changed, result);
      else expect(result.names(result.lineOf(cell)), changed.title).toBe(true);
    }
    expect(compared).toBeGreaterThan(1);
  });

  test.each([
    ['define: Unused = [+nasal] in coda'],
    ['define: Unused = Max / # _'],
    ['define: Unused = C V C V C'],
    ['class: Unused = [+nasal]'],
    ['define: Unused = [+nasal] #', 'constraints: Max, Ident(voice)'],
  ])('the line “%s” is used, or named', async (...settings) => {
    const result = await solved({ ...table, settings: [...settings, ...table.settings] });
    expect(result.data.strata.flat().includes('Unused') || result.names(0)).toBe(true);
  });

  test.each(OPTIONS)('a hidden form is not predicted without its marks: %o', async (options) => {
    const marks = ['\u0301', '\u0300', '\u0302'];
    const toned = withForms(table, (form, _, at) =>
      form.replace(new RegExp(VOWEL), `$&${marks[at - 1] ?? ''}`),
    );
    const misdivided = withForms(table, (form) => `${form[0]}.${form.slice(1)}`);
    for (const each of [toned, misdivided]) {
      const { data } = await solved(each, options);
      expect(data).toMatchObject({ solved: false, heldOut: { predicted: 0, concatenated: 0 } });
      expect(data.heldOut.hidden).toBeGreaterThan(0);
    }
  });
});
