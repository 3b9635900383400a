import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../server/src/engine/refusal';
import { formatOfName } from '../server/src/formats/document';
import { splitLines } from '../server/src/formats/text';
import { annotate, complete, editTable, hover, outline, TABLE_EDITS } from '../server/src/service';
import { format } from '../server/src/formats/edits/grid';
import { mentionsOf } from '../server/src/formats/edits/mentions';
import { read } from './support/files';
import { mutations } from './support/mutations';
import { analyse, findings, parse, sourcesOf } from './support/service';

const sample = (path) => [path, read(path)];
const SAMPLES = {
  tableaux: ['voicing', 'conflict', 'pater', 'hidden-feet', 'variation', 'forgotten-candidate'].map((name) =>
    sample(`examples/${name}.tableau`),
  ),
  words: ['hebrew', 'dutch-ipa', 'syllables'].map((name) => sample(`examples/${name}.otdata`)),
  paradigms: [
    sample('examples/paradigms/dutch.paradigm'),
    ['a.paradigm', "constraints: *VV, Max\n,a /-∅/,b\n/ta/ 'x',ta,ta-n\n'y',?,tin"],
  ],
  hierarchies: [
    'gen oo (a xx b) oo c',
    '#0#\na\nb\n#1#\nc',
    'reading: weights\na = 1\n"b" = 2,5',
    '{a, b(c, d)} >>\n"e"',
  ].map((text) => ['a.hierarchy', text]),
  grammars: ['syllables', 'devoicing'].map((name) => sample(`examples/grammars/${name}.fsot`)),
  peers: [
    ...['reordered.txt', 'names-with-commas.csv'].map((name) => sample(`test/fixtures/cases/${name}`)),
    ['a.csv', 'UR,SR,p,HR,A,B\nx\n,y,1\n,,,(y),1,0\n,,,y(),0,1\n,z,0\n,,,z,0,0'],
    ['a.csv', '/x/,,A,B\ny,1,*,\nz,,,**'],
    ['a.txt', 'input\toutput\thidden\tprobability\tA\nx\ty\t(y)\t1\t0\nx\ty\ty\t1\t1'],
    [
      'a.OTGrammar',
      '"ooTextFile"\n"OTGrammar 2"\n<OptimalityTheory> 0\n2 "A" 1 1 1 "B" 2 2 1\n1 1 2\n1 "x" 2\n"a" 0 1\n"b" 1 0',
    ],
  ],
};

const orRefusal = (work) =>
  Promise.resolve()
    .then(work)
    .catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
const ANALYSES = [
  ['learn'],
  ['learn', { learner: 'calibrated', maxData: 50 }],
  ['learn', { learner: 'maxent', restarts: 1 }],
  ['eval'],
  ['arguments'],
  ['typology'],
  ['convert', { to: 'latex' }],
  ['contenders'],
];
const SLOW = { words: ANALYSES.slice(0, 4), paradigms: [['solve', { effort: 1 }], ['learn']] };

test.each(Object.keys(SAMPLES))(
  'damaged %s never crash a reader or a feature, and every span lies within its line',
  (kind) =>
    fc.assert(
      fc.asyncProperty(
        fc
          .constantFrom(...SAMPLES[kind])
          .chain(([name, text]) => fc.tuple(fc.constant(name), mutations(text))),
        fc.nat(15),
        fc.nat(30),
        async ([name, text], line, character) => {
          const [document, lines, files] = [
            parse(text, formatOfName(name)),
            splitLines(text),
            { [name]: text },
          ];
          const position = {
            line: line % lines.length,
            character: character % (lines[line % lines.length].length + 1),
          };
          const found = await findings(files);
          const edited =
            document.layout === 'pipes'
              ? await Promise.all(
                  TABLE_EDITS.map(({ id }) =>
                    orRefusal(async () => editTable(await sourcesOf(files), { edit: id, position })),
                  ),
                )
              : [];
          const placed = [
            ...found.flatMap((finding) => [
              finding,
              ...(finding.related ?? []),
              ...(finding.fixes ?? []).flatMap(({ edits }) => edits ?? []),
            ]),
            ...edited.flatMap((result) => result?.edits ?? []),
            ...[
              mentionsOf(document),
              outline(document),
              format(document),
              hover(document, position) ?? [],
              complete(document, position),
            ].flat(),
          ];
          expect(
            placed
              .map(({ span }) => span)
              .filter(
                ({ line: at, start, end }) => !(0 <= start && start <= end && end <= lines[at]?.length),
              ),
          ).toEqual([]);
          annotate(await sourcesOf(files));
          for (const [id, options] of SLOW[kind] ?? ANALYSES) {
            await orRefusal(async () => {
              const result = await analyse(id, files, options, true);
              JSON.stringify(
                [result.json(), result.report()],
                (_, value) => (typeof value === 'number' && expect(Number.isFinite(value)).toBe(true), value),
              );
            });
          }
        },
      ),
      { numRuns: Number(process.env.RUNS ?? (SLOW[kind] ? 25 : 120)) },
    ),
);
