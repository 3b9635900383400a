import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agree, file, folder, measure, number, otlab, peer, row, seeded } from './measure';

const WORDS = 200_000;

/** The counting script with its six filters replaced by those of another bound. */
function countingScript(bound) {
  const filters = Array.from({ length: bound + 1 }, (_, i) => ` .O. ~[$x]^${bound + 1 - i}`).join('');
  return file(
    'counting.foma',
    readFileSync(peer('stress-counting.foma'), 'utf8').replace(
      /\[{7}Cands.*/,
      () => `[[Cands .o. Con]${filters}] .o. [x -> 0];`,
    ),
  );
}

export function againstFoma() {
  const stress = [peer('stress.fsot'), '--hierarchy', peer('stress.hierarchy')];
  const syllables = [
    peer('syllables.fsot'),
    '--hierarchy',
    file('syllables.hierarchy', 'Onset >> NoCoda >> Max >> Dep'),
  ];
  const workloads = [
    [
      'stress by counting to 5',
      () => peer('stress-counting.foma'),
      [...stress, '--evaluator', 'counting', '--bound', 5],
      'LH',
    ],
    ['stress by matching', () => peer('stress-matching.foma'), [...stress, '--precision', 1], 'LH'],
    ['syllables by matching', () => peer('syllables.foma'), [...syllables, '--precision', 1], 'CV'],
    [
      'stress by counting to 15',
      () => countingScript(15),
      [...stress, '--evaluator', 'counting', '--bound', 15],
    ],
  ];
  const saved = join(folder, 'saved.bin');
  for (const [work, script, flags, symbols] of workloads) {
    const repeats = symbols ? 3 : 1;
    const theirs = measure(
      'foma',
      ['-q', '-l', script(), '-e', `save stack ${saved}`, '-e', 'print size', '-s'],
      { repeats },
    );
    const ours = otlab(['compile', ...flags], { repeats });
    const size = `${ours.json.states} states, ${ours.json.arcs} arcs`;
    agree(theirs.stdout.includes(size), `the size of the transducer for ${work}`);
    const { cpu } = ours;
    row(
      `Compiling ${work} (${size}), with our check of exactness`,
      `${number(theirs.cpu / cpu)} × foma: ${number(cpu)} against ${number(theirs.cpu)} s; ${Math.round(ours.memory)} against ${Math.round(theirs.memory)} MB`,
      '1 ×',
      cpu <= theirs.cpu,
    );
    if (!symbols) continue;

    const random = seeded(1);
    const input = Array.from(
      { length: WORDS },
      () => `${Array.from({ length: 10 }, () => symbols[random(2)]).join('')}\n`,
    ).join('');
    const flookup = measure('flookup', ['-i', saved], { input });
    const applied = otlab(['compile', ...flags, '--apply', file('words.txt', input)]);
    const pairs = (lines) => [...new Set(lines)].sort().join('\n');
    agree(
      pairs(
        applied.json.lookups.flatMap(({ input: word, outputs }) =>
          outputs.map((output) => `${word}\t${output}`),
        ),
      ) === pairs(flookup.stdout.split('\n').filter(Boolean)),
      `the outputs of ${work}`,
    );
    const [rate, theirRate] = [applied.cpu - ours.cpu, flookup.cpu].map((seconds) => WORDS / seconds);
    row(
      `Look-up in ${work}`,
      `${number(rate / theirRate)} × foma: ${number(rate)} against ${number(theirRate)} words/s; ${Math.round(applied.memory)} against ${Math.round(flookup.memory)} MB`,
      '1 ×',
      rate >= theirRate,
    );
  }
}
