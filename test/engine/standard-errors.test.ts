import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { program } from '../support/programs';
import { analyse, drawn, json, lines } from '../support/service';

const fit = (text, options) => json('learn', text, { learner: 'maxent', ...options });
const choice = (header, first, second) =>
  lines(`| /a/ | freq | ${header} |`, `| x | ${first} |`, `| y | ${second} |`, '');

test('one weight has the error of a log odds, √(1/a + 1/b)', async () => {
  const { standardErrors, intervals } = await fit(choice('A', '70 | ', '30 | *'));
  const error = Math.sqrt(1 / 70 + 1 / 30);
  expect(standardErrors.A).toBeCloseTo(error, 8);
  expect(intervals.A[1]).toBeCloseTo(Math.log(70 / 30) + 1.959964 * error, 5);
});

test('a prior adds its precision', async () => {
  const { values, standardErrors } = await fit(choice('A', '70 | ', '30 | *'), { sigma: 0.5 });
  const p = 1 / (1 + Math.exp(values.A));
  expect(standardErrors.A).toBeCloseTo((100 * p * (1 - p) + 4) ** -0.5, 8);
});

test('a weight at a bound, one that is not unique and one that runs away have none, and the rest keep theirs', async () => {
  const text = [
    choice('A', '70 | ', '30 | *'),
    choice('Zero', '30 | ', '70 | *'),
    choice('Twin | Other', '60 | | ', '40 | * | *'),
    choice('Far', '9 | ', '0 | *'),
  ]
    .map((table, t) => table.replace('/a/', `/a${t}/`))
    .join('');
  expect(await fit(text)).toMatchObject({
    standardErrors: {
      A: expect.closeTo(Math.sqrt(1 / 70 + 1 / 30), 7),
      Zero: null,
      Twin: null,
      Other: null,
      Far: null,
    },
    atBound: ['Zero'],
  });
  const { rows } = (await drawn('table', 'learn', text, { learner: 'maxent' })).find(
    ({ columns }) => columns[0] === 'Constraint',
  );
  expect(
    Object.fromEntries(rows.map(({ cells }) => [cells[0], cells[2].text ?? cells.slice(1).join(' ')])),
  ).toEqual({
    A: '0.85 0.22 0.42 to 1.27',
    Zero: 'at a bound',
    Twin: 'not unique',
    Other: 'not unique',
    Far: 'runs to infinity',
  });
});

test('weights that restrict: presses together are at a bound', async () => {
  const text = `restrict: A >> B\n${choice('A', '60 | ', '40 | *')}${choice('B', '90 | ', '10 | *').replace('/a/', '/b/')}`;
  expect(await fit(text)).toMatchObject({ atBound: ['A', 'B'], standardErrors: { A: null, B: null } });
});

const ROWS = [
  [
    [41, 0, 1, 0],
    [12, 1, 0, 0],
    [7, 0, 0, 2],
  ],
  [
    [9, 2, 0, 1],
    [30, 0, 2, 0],
    [4, 1, 1, 1],
  ],
  [
    [55, 0, 0, 1],
    [21, 1, 1, 0],
    [0, 3, 0, 0],
  ],
];
const COUNTS = ROWS.map((rows, t) =>
  lines(`| /i${t}/ | freq | A | B | C |`, ...rows.map((row, r) => `| c${r} | ${row.join(' | ')} |`)),
).join('\n');

test.skipIf(!program('Rscript'))('the weights and errors are those of R’s glm', async () => {
  const table = ROWS.flatMap((rows, t) => rows.map((row) => `i${t} ${row.join(' ')}`)).join('\n');
  const script = `d <- read.table(file("stdin"), col.names = c("input", "n", "A", "B", "C"))
m <- glm(n ~ input + A + B + C, poisson, d, control = list(epsilon = 1e-14))
cat(sprintf("%.10f", coef(summary(m))[c("A", "B", "C"), 1:2]))`;
  const numbers = execFileSync('Rscript', ['--vanilla', '-e', script], {
    input: `${table}\n`,
    encoding: 'utf8',
  })
    .split(' ')
    .map(Number);
  const { values, standardErrors } = await fit(COUNTS, { negative: true });
  [...'ABC'].forEach((name, c) => {
    expect(values[name]).toBeCloseTo(-numbers[c], 6);
    expect(standardErrors[name]).toBeCloseTo(numbers[3 + c], 6);
  });
});

test('every prediction is in the CSV, and no cell starts a formula', async () => {
  const many = Array.from({ length: 20 }, (_, t) =>
    choice('A', '3 | ', '1 | *').replace('/a/', `=${t}`),
  ).join('');
  const rows = (await analyse('learn', many, { learner: 'maxent' })).output().trim().split('\r\n');
  expect([rows.length, ...rows.slice(0, 3)]).toEqual([
    41,
    'input,output,frequency,observed,predicted',
    `"'=0",x,3,0.75,0.75`,
    `"'=0",y,1,0.25,0.25`,
  ]);
});

test('a saved hierarchy has few digits', async () => {
  const offers = (
    await drawn('actions', 'learn', choice('A', '70 | ', '30 | *'), { learner: 'maxent' })
  ).flatMap(({ actions }) => actions);
  expect(offers.find(({ kind }) => kind === 'files').files[0].text).toBe('reading: weights\n\nA = 0.847\n');
});
