import { readFileSync } from 'node:fs';
import { comparative, english, tableaux, unmarked } from './inputs';
import { stressLanguages } from './languages';
import { agree, corpus, cost, file, measure, number, otlab, row } from './measure';

function within(work, run, seconds, megabytes = Infinity) {
  row(
    work,
    cost(run),
    `${seconds} s${megabytes < Infinity ? `, ${megabytes} MB` : ''}`,
    run.wall <= seconds && run.memory <= megabytes,
  );
}

function tenfold(work, call, small, large) {
  const [one, ten] = [small, large].map((path) => otlab([call[0], path, ...call.slice(1)]));
  const [time, memory] = [ten.cpu / one.cpu, ten.memory / one.memory];
  row(
    `Ten times the input: ${work}`,
    `${number(time)} × the time, ${number(memory)} × the memory (${cost(ten)})`,
    '12 ×',
    Math.max(time, memory) <= 12,
  );
}

function twoCores(work, call, target = 1.8) {
  const [one, two] = [1, 2].map((jobs) => otlab([...call, '--jobs', jobs]));
  agree(one.stdout === two.stdout, `${work} on one core and on two`);
  row(
    `Two cores: ${work}`,
    `${number(one.wall / two.wall)} × one core (${cost(two)})`,
    `${target} ×`,
    one.wall / two.wall >= target,
  );
  return two;
}

export function cores() {
  twoCores('`--runs 100` of `rip-gla`', [
    'learn',
    'examples/dutch.otdata',
    '--learner',
    'rip-gla',
    '--runs',
    100,
    '--max-data',
    300_000,
  ]);
  const lexicon = english();
  const run = twoCores(
    '`cophonologies` of English',
    ['cophonologies', file('english.otdata', lexicon.join(''))],
    1.6,
  );
  const { classes, p, bound } = run.json;
  within(
    `\`cophonologies\` of ${lexicon.length.toLocaleString('en')} English words: ${classes.length} classes, P = ${p.toFixed(4)}, at most ${bound.toFixed(4)}`,
    run,
    10,
    500,
  );
}

function typologies() {
  const wide = file('wide.tableau', unmarked(1, 2000));
  const run = otlab(['typology', wide]);
  const work = '`typology` of one tableau, 2,000 × 20';
  within(`${work}: ${run.json.count.toLocaleString('en')} languages`, run, 5);
  within(
    `${work}, as text with ranking conditions`,
    measure(process.execPath, ['dist/cli.js', 'typology', wide]),
    5,
  );
  const vast = file('vast.tableau', unmarked(10, 200));
  const refused = measure(process.execPath, ['dist/cli.js', 'typology', vast], { mayRefuse: true });
  agree(refused.stderr.includes('too large'), '`typology` did not refuse ten tableaux of 200 × 20');
  within('Refusing the `typology` of ten tableaux, 200 × 20 each', refused, 3);
}

export function scaling() {
  const [small, large] = [1, 10].map((scale) =>
    file(`${scale}.tableau`, tableaux(4000 * scale, 334 * scale, false)),
  );
  for (const call of [['check'], ['learn'], ['eval'], ['convert', '--to', 'otsoft']])
    tenfold(`\`${call[0]}\`, from 4,000 candidates`, call, small, large);
  tenfold(
    '`arguments`, from 200 tableaux',
    ['arguments'],
    ...[200, 2000].map((tables) => file(`${tables}.tableau`, tableaux(10 * tables, tables, false))),
  );
  typologies();
  const lexicon = english();
  const lists = [lexicon.filter((_, i) => i % 10 === 0), lexicon].map((words, i) =>
    file(`${i}.otdata`, words.join('')),
  );
  tenfold(
    '`eval`, from 11,600 words',
    ['eval', '--hierarchy', 'examples/hierarchies/dutch-a.hierarchy'],
    ...lists,
  );
}

export function explaining() {
  const runs = ['gla', 'cd', 'calibrated'].flatMap((learner) =>
    [1, 2, 3].map((seed) =>
      otlab(['explain', file('rows.tableau', comparative(15, 50, seed)), '--learner', learner], {
        repeats: 1,
      }),
    ),
  );
  agree(
    runs.every(({ json }) => json.reachable !== null),
    '`explain` left a question open',
  );
  within(
    '`explain` on 15 constraints × 50 rows: the slowest of nine',
    runs.sort((a, b) => b.wall - a.wall)[0],
    2,
  );
}

export function realFiles() {
  within(
    '`arguments` of Finnish, 3,820 candidates × 76',
    otlab(['arguments', corpus('vesik/Finnish_wdel.txt')]),
    2,
  );
  const inputs = file('inputs.otdata', stressLanguages()[0].replace(/[12]/g, '').replace(/[[\]]/g, '/'));
  const typology = otlab(['typology', inputs, '--constraints', 'tesar-smolensky']);
  within(
    `\`typology\` of the 62 stress inputs: ${typology.json.count.toLocaleString('en')} languages`,
    typology,
    3,
    300,
  );
  const wugs = corpus('maxent-ot/sample_hu_wug.txt');
  within(
    '`maxent` on 1,703 Hungarian wug trials',
    otlab(['learn', wugs, '--learner', 'maxent'], { repeats: 11 }),
    0.5,
  );
  const lines = readFileSync(wugs, 'utf8').trimEnd().split('\n');
  tenfold(
    '`maxent` on those trials',
    ['learn', '--learner', 'maxent'],
    wugs,
    file('wugs.txt', [...lines.slice(0, 2), ...new Array(10).fill(lines.slice(2)).flat()].join('\n')),
  );
}
