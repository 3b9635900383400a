/** Ordinary jobs whose work could grow much faster than their input. The times are CPU time on one core, with the start. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { englishList } from './english-lists';
import { agree, file, folder, measure, number, otlab, row } from './measure';

/** Runs a command and prints its row. A refusal has no JSON. */
function timed(work, args, [seconds, megabytes = Infinity], { mayRefuse = false, repeats = 3 } = {}) {
  const run = measure(process.execPath, ['dist/cli.js', ...args, '--jobs', '1'], { mayRefuse, repeats });
  row(
    work,
    `${number(run.cpu)} s, ${Math.round(run.memory)} MB${run.status === 2 ? '; refused' : ''}`,
    `${seconds} s${megabytes < Infinity ? `, ${megabytes} MB` : ''}`,
    run.cpu <= seconds && run.memory <= megabytes,
  );
  return { ...run, json: args.includes('--json') && run.status < 2 ? JSON.parse(run.stdout) : undefined };
}

const isAbove = (strata, high, low) =>
  strata.findIndex((each) => each.includes(high)) < strata.findIndex((each) => each.includes(low));

const dataIn = (text) =>
  [...text.matchAll(/^(\/.*\/) -> \[(.*)\]/gm)].map(([, input, output]) => ({ input, output }));

function fiveWords() {
  const text = englishList({ words: 5, constraints: 40, hasDiacritics: true });
  const path = file('five.otdata', text);
  const run = (name, [command, ...flags], target = [3, 300], options = {}) =>
    timed(`Five words and 40 constraints: \`${name}\``, [command, path, ...flags, '--json'], target, options);

  agree(run('arguments', ['arguments']).json.basis.length > 0, '`arguments` found none');
  agree(run('tableaux', ['tableaux']).json.results.length > 0, '`tableaux` printed none');
  const printed = run('convert', ['convert', '--to', 'latex']).json.text;
  agree(printed.match(/\\label\{tab:/g).length === 5, '`convert` did not print five tableaux');
  const { logLikelihood } = run('maxent', ['learn', '--learner', 'maxent']).json;
  agree(logLikelihood > -0.1, '`maxent` does not fit data that a ranking fits');
  const { json, stderr } = run('typology', ['typology'], [5], { mayRefuse: true });
  agree(
    json ? json.languages.length > 0 : /at least|too large/i.test(stderr),
    `\`typology\` said: ${stderr}`,
  );
}

function serialRefusal() {
  const text = `segments: ipa
derivation: serial
ranking: Max >> *VoicedObstruent >> Ident(voice)
/${'ba'.repeat(16)}/ -> [${'pa'.repeat(16)}]`;
  const { json } = timed(
    'Refusing a serial derivation of 65,536 forms',
    ['check', file('wide.otdata', text), '--json'],
    [2],
  );
  agree(json.diagnostics[0].message.includes('branches into more than'), '`check` did not refuse it');
}

function exception() {
  const text = `${englishList({ words: 5000, isRanked: false })}/blɪgɪd/ -> [blɪgɪd] 'exception'\n`;
  const args = ['check', file('exception.otdata', text), '--json'];
  const { json } = timed('`check` of 5,000 words with one exception and no ranking', args, [8, 400]);
  agree(json.conflict.includes(text.trimEnd().split('\n').length), 'the exception is not in the conflict');
}

function learning() {
  const args = ['learn', file('long.otdata', englishList({ words: 20_000 })), '--json'];
  const { json } = timed('`learn` from 20,000 words', args, [15, 500], { repeats: 1 });
  agree(json.converged && isAbove(json.strata, '*FinalVoice', 'Ident(voice)'), '`learn` found no devoicing');
}

function wordFile() {
  const text = englishList({ words: 2000 });
  const path = join(folder, 'words.docx');
  timed('2,000 words as `.docx`', ['convert', file('words.otdata', text), '-o', path], [10, 500]);
  const xml = strFromU8(unzipSync(readFileSync(path))['word/document.xml']);
  const inputs = new Set(xml.match(/(?<=>)\/[^/<]+\//g));
  agree(
    dataIn(text).every(({ input }) => inputs.has(input)),
    'a word is not in the Word file',
  );
}

function vowellessWord() {
  const text = englishList({ words: 50_000 });
  const data = dataIn(text);
  const run = otlab(['eval', file('all.otdata', text), '--jobs', 1], { repeats: 1 });
  const sayable = data.filter(({ output }) => /[ɑæʌəɔaɛɚeɪioʊu]/.test(output));
  const { results } = run.json;
  agree(
    results.length === sayable.length &&
      sayable.every(({ output }, i) => results[i].winners.some(({ overt }) => overt === output)),
    '`eval` does not give just the words that have a vowel',
  );
  const rate = data.length / run.cpu;
  row(
    `\`eval\` of 50,000 words, ${data.length - sayable.length} of them with no vowel`,
    `${number(rate)} words/s (${number(run.cpu)} s, ${Math.round(run.memory)} MB)`,
    '5,000 words/s',
    rate >= 5000,
  );
}

export function growth() {
  for (const part of [fiveWords, serialRefusal, exception, learning, wordFile, vowellessWord]) part();
}
