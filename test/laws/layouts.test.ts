/** Law 7: the same data as tableaux and as a word list get the same verdict and the same offers. */
import { expect, test } from 'vitest';
import { isError } from '../../server/src/formats/finding';
import { applyEdits, findings, json, lines } from '../support/service';
import { examplesOf, sampled } from './examples';
import { asList, asTableaux, dataIn, mutationsOf, OPAQUE } from './layouts';

const LOSSES = ['wrong-winner', 'missing-candidate', 'bounded', 'unexplainable', 'not-generated'];
const FAULTS = [...LOSSES, 'incompatible', 'tie', 'variation'];
const UNREADABLE = ['syntax', 'unknown-constraint', 'uncounted'];

/** These change the data, or how one layout writes them. All other offers change the analysis, and must be the same. */
const OF_ONE_LAYOUT =
  /^(Add a row for|Make .* the winner|Make it a comment|Head the tableau|Count .* as |Add “secondary)/;

const repairsIn = (found) =>
  found
    .filter(({ code }) => FAULTS.includes(code))
    .flatMap(({ fixes = [] }) => fixes)
    .filter(({ title }) => !OF_ONE_LAYOUT.test(title));

/** What is said of a file, in terms that name neither lines nor layouts. */
async function verdictOn({ files, inputAt }, { ranking, settings }) {
  const found = await findings(files);
  if (found.some(({ code }) => UNREADABLE.includes(code))) return { isUnreadable: true };
  const { consistent } = await json('check', files);
  const inputsWith = (...codes) =>
    [
      ...new Set(found.filter(({ code }) => codes.includes(code)).map(({ span }) => inputAt(span.line))),
    ].sort();
  return {
    consistent,
    hasErrors: found.some(isError),
    // Of several conflicts, each layout may show another. Without a ranking line, only those tell which forms lose.
    losing: (ranking ?? settings.some((line) => line.startsWith('level:'))) ? inputsWith(...LOSSES) : [],
    tied: consistent === false ? [] : inputsWith('tie'),
    varying: inputsWith('variation'),
    offers: [...new Set(repairsIn(found).map(({ title }) => title.replace('Add the column', 'Add')))].sort(),
  };
}

const seen = new Map();
const count = (what) => seen.set(what, (seen.get(what) ?? 0) + 1);

async function compare(data) {
  const [ofList, ofTableaux] = [await verdictOn(asList(data), data), await verdictOn(asTableaux(data), data)];
  expect.soft(ofTableaux, data.title).toEqual(ofList);
  if (ofList.isUnreadable) return;
  count(data.kind);
  count(`consistent: ${ofList.consistent}`);
  for (const key of ['losing', 'tied', 'varying']) if (ofList[key].length > 0) count(key);
  for (const title of ofList.offers)
    count(
      title
        .split(' ')
        .slice(0, 2)
        .join(' ')
        .replace(/^(Rank|Clone) .*/, '$1'),
    );
}

const ALL = (await Promise.all(examplesOf('tableaux', 'words').map(dataIn))).filter(Boolean);

test.each(ALL)('$title, and slips in it, are judged alike in both layouts', async (data) => {
  const kinds = mutationsOf(data).filter(({ length }) => length > 0);
  for (const each of [data, ...kinds.flatMap((some) => sampled(some, 1, data.title))]) await compare(each);
});

test.each(OPAQUE)('$title is offered “$offer” in both layouts, and it leaves no error', async (data) => {
  await compare(data);
  for (const { files } of [asList(data), asTableaux(data)]) {
    const [[name, text]] = Object.entries(files);
    const fix = repairsIn(await findings(files)).find(({ title }) => title.startsWith(data.offer));
    expect(fix, name).toBeDefined();
    expect((await findings({ [name]: applyEdits(text, fix.edits) })).filter(isError), name).toEqual([]);
  }
});

test.each([
  ['segments', 'segments: ipa', ['Max', 'Ident(voice)'], { bad: 'bat', bada: 'bada' }],
  ['a grammar', 'grammar: grammars/syllables.fsot', ['Onset', 'Max', 'Dep'], { tak: 'ta', ta: 'ta' }],
  [
    'stress',
    'grammar: grammars/stress.fsot',
    ['FtBin', 'Trochee', 'Parse-Syl'],
    { LLL: 'L L1 L', LLLL: 'L2 L L1 L' },
  ],
])('with %s, both layouts are suggested the same constraints', async (kind, setting, constraints, pairs) => {
  const words = Object.entries(pairs).map(([input, output]) => ({ input, outputs: [output], rivals: [] }));
  const data = { kind, folder: 'examples', settings: [setting], constraints, words };
  const ofList = await json('suggest', asList(data).files);
  expect(ofList.suggestions.length).toBeGreaterThan(0);
  expect(await json('suggest', asTableaux(data).files)).toEqual(ofList);
});

test('the data that were compared are of every kind, and had every verdict and offer', () => {
  const wanted = lines(
    'segments, a grammar, stress, a derivation',
    'consistent: true, consistent: false, consistent: null, losing, tied, varying',
    'Rank, Clone, Add the, Add a, Go serial, Suggest a, Find weights, Find co-phonologies',
  );
  expect(
    wanted
      .trim()
      .split(/, |\n/)
      .filter((what) => !seen.has(what)),
  ).toEqual([]);
});
