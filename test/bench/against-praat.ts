import { readFileSync } from 'node:fs';
import which from 'which';
import { agree, file, measure, number, otlab, peer, row } from './measure';

const PRAAT = which.sync('praat_nogui', { nothrow: true }) ?? 'praat';
export const praat = (script, args, options) =>
  measure(PRAAT, ['--run', peer(script), ...args.map(String)], options);

/** Data per CPU second, with the start-up of a run on one datum taken off. */
function rate(run, data) {
  const [long, short] = [run(data), run(1)];
  return { ...long, rate: data / (long.cpu - short.cpu) };
}

const RIP_DATA = 1_500_000;

/** Data per CPU second of a whole command, its start-up included. */
const overall = (run) => ({ ...run, rate: RIP_DATA / run.cpu });

function report(work, ours, theirs, target) {
  const ratio = ours.rate / theirs.rate;
  row(
    work,
    `${number(ratio)} × Praat: ${number(ours.rate)} against ${number(theirs.rate)} data/s; ${Math.round(ours.memory)} against ${Math.round(theirs.memory)} MB`,
    `${target} ×`,
    ratio >= target,
  );
}

const NAMES = { FtNonfinal: 'footnonfinal', 'Main-L': 'main-left', 'Main-R': 'main-right' };

export function againstPraat() {
  const [grammar, pairs] = ['praat', 'praat-pairs'].map((to, i) => {
    const { text } = otlab(['convert', 'examples/pater.tableau', '--to', to], { repeats: 1 }).json;
    return file(
      ['pater.OTGrammar', 'pater.PairDistribution'][i],
      text.replace(/" \d+ \d+ 1$/gm, (values) =>
        i === 0 && /^" \d{2,}/.test(values) ? '" 100 100 1' : values,
      ),
    );
  });
  const ours = rate(
    (data) =>
      otlab(['learn', grammar, '--learner', 'stochastic-ot', '--plasticity', 0.1, '--max-data', data]),
    20_000_000,
  );
  const theirs = rate(
    (data) => praat('learn-pairs.praat', [grammar, pairs, 'Symmetric all', data]),
    2_000_000,
  );
  const right = ours.json.predictions
    .filter(({ observed }) => observed === 1)
    .reduce((total, { predicted }) => total + predicted / 4, 0);
  agree(
    Math.abs(right - Number(/fraction correct\t(.*)/.exec(theirs.stdout)[1])) < 0.05,
    'the share of Pater’s rows that the GLA gets right',
  );
  report('Noisy GLA on Pater’s pairs', ours, theirs, 5);

  const forms = file(
    'forms.otdata',
    `constraints: tesar-smolensky\n${readFileSync(peer('overt-forms.txt'), 'utf8')}`,
  );
  for (const [work, rule, flags] of [
    ['the GLA', 'Symmetric all', []],
    ['demotion', 'EDCD', ['--rule', 'cd', '--noise', 0, '--plasticity', 1]],
  ]) {
    const learned = overall(
      praat('learn-overt.praat', [peer('overt-forms.txt'), rule, RIP_DATA], { repeats: 1 }),
    );
    const values = learned.stdout
      .trim()
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split('\t'))
      .map(([name, value]) => `${NAMES[name] ?? name.replace('FootBin', 'footbin')} = ${value}`);
    const { results } = otlab(
      ['eval', forms, '--hierarchy', file('praat.hierarchy', `reading: sum\n${values.join('\n')}`)],
      { repeats: 1 },
    ).json;
    agree(
      learned.stdout.includes(`right\t${results.filter(({ score }) => score === 3).length} of 62`),
      'the forms that Praat’s last ranking gets right',
    );
    report(
      `RIP with ${work} on the 62 stress inputs: 1.5 million data, start-up included`,
      overall(otlab(['learn', forms, '--learner', 'rip-gla', ...flags, '--max-data', RIP_DATA])),
      learned,
      50,
    );
  }
}
