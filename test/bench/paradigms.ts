import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folder, number, otlab, row } from './measure';

const SOURCE = resolve('../shared/paradigms');

const plain = (text) => text.normalize('NFC').replaceAll('ɡ', 'g');
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function solved({ name, gold_stems: gold }) {
  const list = join(folder, `${name}.otdata`);
  const { json, wall } = otlab(['solve', join(SOURCE, `${name}.paradigm`), '-o', list], { repeats: 1 });
  const answers = gold.split(' ').map((each) => each.split('|').map(plain));
  return {
    ...json,
    wall,
    isGold:
      json.solved &&
      json.stems.length === answers.length &&
      json.stems.every((stem, s) => answers[s].includes(plain(stem))),
    passes:
      json.solved &&
      otlab(['check', list], { repeats: 1 }).json.diagnostics.every(({ severity }) => severity !== 'error'),
  };
}

/** The textbook problems of Ellis and others (2022), which are kept outside the repository. */
export function paradigms() {
  if (!existsSync(SOURCE)) return row('paradigms', 'skipped: it needs ../shared/paradigms');
  const [keys, ...lines] = readFileSync(join(SOURCE, 'EXPECTED.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const all = lines.map((cells) => solved(Object.fromEntries(keys.map((key, k) => [key, cells[k]]))));
  const [whole, gold, passing] = ['solved', 'isGold', 'passes'].map((key) => all.filter((each) => each[key]));
  const sizes = whole.map(({ constraints }) => constraints.length);
  const marked = all.filter(({ reasons }) => reasons.some((reason) => reason.startsWith('The sounds of')));
  const [hidden, predicted, concatenated] = ['hidden', 'predicted', 'concatenated'].map((key) =>
    all.reduce((total, { heldOut }) => total + (heldOut?.[key] ?? 0), 0),
  );
  const percent = (count) => `${Math.round((100 * count) / hidden)}%`;
  const times = all.map(({ wall }) => wall);
  row(
    `Every form explained, of ${all.length}`,
    `${whole.length}, with a median of ${median(sizes)} constraints; ${sizes.filter((size) => size > 15).length} take over 15`,
    '42',
    whole.length >= 42,
  );
  row('And every stem as in the key', `${gold.length}`, '25', gold.length >= 25);
  row('Problems with unexplained stress or tone', `${marked.length}`);
  row(
    `Hidden forms predicted, of ${hidden}`,
    `${percent(predicted)}; plain concatenation ${percent(concatenated)}`,
    '70%',
    predicted >= 0.7 * hidden,
  );
  row('The median time', `${number(median(times))} s`, '5 s', median(times) <= 5);
  row('The longest time', `${number(Math.max(...times))} s`, '30 s', Math.max(...times) <= 30);
  row('Solved lists that pass `check`', `${passing.length}`, 'all', passing.length === whole.length);
}
