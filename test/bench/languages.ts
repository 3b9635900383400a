import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { keepApart, node } from '../../scripts/bundling';
import { praat } from './against-praat';
import { agree, corpus, file, folder, measure, number, row } from './measure';

const SEEDS = 10;

/** The 124 stress languages of Tesar and Smolensky, each as its 62 overt forms. */
export function stressLanguages() {
  const rows = readFileSync(corpus('ts124/languages.tsv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));
  return [...new Set(rows.map(([language]) => language))].map((wanted) =>
    rows
      .filter(([language]) => language === wanted)
      .map(([, , overt]) => `${overt}\n`)
      .join(''),
  );
}

export async function languages() {
  const all = stressLanguages();
  await build({
    ...node,
    entryPoints: { languages: 'test/bench/languages-process.ts' },
    outdir: folder,
    plugins: [keepApart],
  });
  const outfile = join(folder, 'languages.js');
  const learn = (options, repeats) =>
    measure(
      process.execPath,
      [outfile, file('languages.json', JSON.stringify(all)), JSON.stringify(options)],
      { repeats },
    );

  const exact = learn({ learner: 'exact' }, 3);
  agree(Number(exact.stdout) === 124, 'exact did not learn all 124 languages');
  const theirs = all.reduce(
    (total, forms) =>
      total + praat('learn-overt.praat', [file('language.txt', forms), 'EDCD', 1000], { repeats: 1 }).cpu,
    0,
  );
  row(
    '`exact` on all 124 languages, against Praat’s 1,000 data of EDCD each',
    `${number(theirs / exact.cpu)} × Praat: ${number(exact.cpu)} against ${number(theirs)} s; ${Math.round(exact.memory)} MB`,
    '20 ×',
    theirs / exact.cpu >= 20,
  );

  row('Languages learned: `exact`', `${Number(exact.stdout)} of ${all.length}`, 'published: 47% to 96%');
  for (const [learner, extra, published] of [
    ['rip-cd', {}, 'RIP with EDCD, published: 46.94%'],
    ['rip-cd-ranked', {}],
    ['rip-cd-refined', {}],
    ['rip-gla', { parser: 'rip' }, 'RIP with the noisy GLA, published: 58.95%'],
    ['rip-gla', { parser: 'rrip' }],
    ['rip-gla', { parser: 'eip' }, 'EIP with weights, published: 93.95%'],
  ]) {
    const { stdout } = learn({ learner, ...extra, runs: SEEDS, maxData: 10_000 }, 1);
    row(
      `Languages learned over ${SEEDS} seeds: \`${learner}\`${extra.parser ? `, \`${extra.parser}\`, 10,000 data` : ''}`,
      `${number((100 * Number(stdout)) / 124 / SEEDS)}%`,
      published,
    );
  }
}
