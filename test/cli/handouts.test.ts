import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { otlab } from '../support/cli';
import { read, scratch } from '../support/files';
import { program } from '../support/programs';
import { lines } from '../support/service';

const HOSTILE = String.raw`\input{x} #panic("y") <b>&amp; $a^b$ ~ @z -- 'q' "r"`;
const LONG = lines(
  '| /long/ | NoCoda | Onset |',
  ...Array.from({ length: 70 }, (_, r) => `| row${r} | ${r} | |`),
);
const FILES = {
  'a.tableau': `${read('test/fixtures/handout.tableau')}\n(9) ${HOSTILE}\n| /a_#%/ | Onset |\n| -> [${HOSTILE}] | |\n| *x | * |\n\n${LONG}`,
};
const run = (cwd, name, ...args) => execFileSync(name, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const convert = (cwd, flags) => expect(otlab(`convert a.tableau ${flags}`, { cwd }).status).toBe(0);
const xelatex = (cwd, name) => run(cwd, 'xelatex', '-halt-on-error', '-interaction=batchmode', name);

const COMPILERS = {
  tex: [
    'xelatex',
    (cwd) => (xelatex(cwd, 'a.tex'), expect(read(cwd, 'a.log')).not.toMatch(/Missing character|Overfull/)),
  ],
  typ: ['typst', (cwd) => run(cwd, 'typst', 'compile', 'a.typ')],
  docx: [
    'soffice',
    (cwd) =>
      run(
        cwd,
        'soffice',
        `-env:UserInstallation=${pathToFileURL(join(cwd, 'profile'))}`,
        '--headless',
        '--convert-to',
        'pdf',
        'a.docx',
      ),
  ],
};

describe.skipIf(!program('pdftotext'))('compiled', () => {
  for (const [ending, [name, compile]] of Object.entries(COMPILERS))
    test.skipIf(!program(name))(
      `a .${ending} file prints all that was typed, as text and within the page`,
      { timeout: 120_000 },
      () => {
        const cwd = scratch(FILES, 'otlab-print-');
        convert(cwd, `--hasse -o a.${ending}`);
        compile(cwd);
        const text = run(cwd, 'pdftotext', '-raw', 'a.pdf', '-').replace(/\s/g, '');
        for (const part of [
          '(1)Codasdevoice',
          '‘wheel’',
          'a.☞rat',
          '*!W',
          '☹bɛt',
          'Tableau3:Twelve',
          'ʔɯ',
          HOSTILE.replaceAll(' ', ''),
          'row69',
          'Thedataprove',
        ])
          expect(text).toContain(part);
        const boxes = run(cwd, 'pdftotext', '-bbox', 'a.pdf', '-');
        const rightmost = Math.max(...[...boxes.matchAll(/xMax="([\d.]+)"/g)].map(([, x]) => Number(x)));
        expect(rightmost).toBeLessThan(Number(/<page width="([\d.]+)"/.exec(boxes)[1]) - 50);
      },
    );

  test.skipIf(!program('xelatex'))(
    'a LaTeX fragment needs just the packages that it names, and its tableaux can be cited',
    { timeout: 60_000 },
    () => {
      const cwd = scratch(FILES, 'otlab-print-');
      convert(cwd, '--fragment --hasse -o part.tex');
      const packages = read(cwd, 'part.tex')
        .match(/\\usepackage.*/g)
        .join('');
      const main = scratch(
        {
          'main.tex': String.raw`\documentclass{article}${packages}\begin{document}See \ref{tab:a:bɛd}.\input{${cwd}/part}\end{document}`,
        },
        'otlab-print-',
      );
      for (let pass = 0; pass < 2; pass++) xelatex(main, 'main.tex');
      expect(run(main, 'pdftotext', 'main.pdf', '-')).toContain('See 2.');
    },
  );

  test.skipIf(!program('typst'))('and so can those of a Typst fragment', () => {
    const cwd = scratch({ ...FILES, 'main.typ': 'See @tab:a:bɛd.\n#include "part.typ"' }, 'otlab-print-');
    convert(cwd, '--fragment -o part.typ');
    run(cwd, 'typst', 'compile', 'main.typ');
    expect(run(cwd, 'pdftotext', 'main.pdf', '-')).toContain('See 2.');
  });
});

test('a Word file has real tables, small capitals, subscripts, shading and dashed lines', () => {
  const cwd = scratch(FILES);
  convert(cwd, '-o a.docx');
  const xml = strFromU8(unzipSync(readFileSync(join(cwd, 'a.docx')))['word/document.xml']);
  expect(xml.match(/<w:tbl>/g)).toHaveLength(6);
  for (const part of ['<w:smallCaps/>', 'w:val="subscript"', 'w:fill="D9D9D9"', 'w:val="dashed"', '💣'])
    expect(xml).toContain(part);
  expect(otlab('convert a.tableau --to docx', { cwd })).toMatchObject({ status: 2, stdout: '' });
});

test('a page holds the user’s text as text', () => {
  const { stdout } = otlab('convert a.tableau --to html', { cwd: scratch(FILES) });
  expect([stdout.includes('<b>'), stdout.includes('&lt;b>&amp;amp;')]).toEqual([false, true]);
});

test.each([
  ['arguments examples/voicing.tableau', 'Hasse diagram'],
  ['typology examples/voicing.tableau', '/rad/'],
  ['learn examples/pater.tableau --learner calibrated', 'Learning path'],
  ['learn examples/voicing.tableau --learner maxent', 'Predicted against observed'],
])('%s -o writes a picture in black and white', (call, title) => {
  const path = join(scratch({}), 'a.svg');
  expect(otlab([...call.split(' '), '-o', path]).status).toBe(0);
  const svg = readFileSync(path, 'utf8');
  expect(svg).toMatch(/^<svg xmlns=/);
  expect(svg).toContain(title);
  expect(new Set(svg.match(/#\w+|rgb|var\(/g))).toEqual(new Set(['#000', '#fff']));
});

test('check gives each of several files a line, and goes on past one that is missing', () => {
  const call = 'check examples/voicing.tableau none.tableau examples/conflict.tableau';
  const { status, stdout } = otlab(call);
  expect([status, ...stdout.trim().split('\n')]).toEqual([
    1,
    'examples/voicing.tableau: No errors. Some ranking fits all the data.',
    expect.stringMatching(/^none.tableau: /),
    expect.stringMatching(/^examples\/conflict.tableau: 2 errors. No ranking fits all the data. Line \d+: /),
  ]);
  expect(JSON.parse(otlab(`${call} --json`).stdout).files.map(({ consistent }) => consistent)).toEqual([
    true,
    undefined,
    false,
  ]);
});
