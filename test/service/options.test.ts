/** The options in force are exactly those shown. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { actionsIn } from '../../server/src/protocol';
import { ANALYSES, analysisById, inEditorWords, LEARNER_OPTIONS, LEARNERS } from '../../server/src/service';
import { read } from '../support/files';
import { answer, json, lines } from '../support/service';

const FILES = {
  'a.tableau': read('examples/voicing.tableau'),
  'a.hierarchy': 'Ident >> *Voice >> IdentOnset',
  'prior.txt': 'IdentOnset\t0\t1\nIdent\t0\t1\n*Voice\t0\t1',
};

/** A value for each option, none of them its default. */
const SET = {
  from: 'a.hierarchy',
  order: 'cyclic',
  seed: '7',
  effort: '9',
  noise: '1',
  plasticity: '0.5',
  finalPlasticity: '0.2',
  rule: 'calibrated',
  promotion: '1.5 l/w',
  parser: 'eip',
  sigma: '3',
  mu: '1',
  prior: 'prior.txt',
  priorConvention: 'variance',
  negative: 'true',
  without: 'Ident',
  folds: '2',
  restarts: '2',
  runs: '2',
};

test('every option of the learners is tried here', () =>
  expect([...Object.keys(SET), 'maxData', 'constraints'].sort()).toEqual(
    [...Object.keys(LEARNER_OPTIONS.shape), 'runs'].sort(),
  ));

describe.each(LEARNERS.map((learner) => [learner.id, learner]))('after a switch to %s', (id, learner) => {
  test('each option is shown and in force, or else gone without a trace', async () => {
    const spy = vi.spyOn(learner, 'learn');
    onTestFinished(() => spy.mockRestore());
    const base = { learner: id, maxData: '40' };
    const clean = await answer('learn', FILES, base);
    for (const [key, value] of Object.entries(SET)) {
      const result = await answer('learn', FILES, { ...base, [key]: value });
      const { options, controls } = result.report ?? result.form;
      const shown = controls.find((control) => control.key === key);
      if (shown) expect([options[key], shown.value]).toEqual([value, value]);
      else expect(result).toEqual(clean);
    }
    const received = new Set(spy.mock.calls.flatMap(([{ options }]) => Object.keys(options)));
    expect(learner.options).toEqual(expect.arrayContaining([...received]));
  });
});

test('a promotion that was set for calibrated does not make demotion fail on Pater’s tableau', async () => {
  const { report } = await answer('learn', 'examples/pater.tableau', {
    learner: 'demote-minimal',
    promotion: '1.5 l/w',
  });
  expect(report.blocks[0].text).toMatch(/^Converged/);
  const fed = await answer('feed', 'examples/pater.tableau', {
    learner: 'demote-minimal',
    promotion: '1',
    rows: '1',
  });
  expect(fed.report.options).toEqual({ learner: 'demote-minimal', rows: '1' });
});

test.each([
  ['learn', { learner: 'demote-minimal', promotion: '1' }, 'demote-minimal cannot use --promotion.'],
  ['learn', { learner: 'noisy-hg', promotion: '1' }, 'noisy-hg cannot use --promotion.'],
  ['learn', { noise: '2' }, 'rcd cannot use --noise.'],
  ['learn', { learner: 'gla', versus: 'cd', runs: '2' }, 'cannot go with --versus'],
  ['feed', { learner: 'cd', promotion: '1' }, 'cd cannot use --promotion.'],
  ['phonotactics', { promotion: '1' }, 'cannot use --promotion.'],
  ['eval', { bound: '2', hierarchy: 'a.hierarchy' }, 'cannot use --bound.'],
])('the command line refuses %s with %j', (id, options, message) =>
  expect(json(id, FILES, options)).rejects.toThrow(message),
);

test('an option with its value is named by its box in the editor', () =>
  expect(inEditorWords('Raise --effort, or use --rivals proving for a few.', analysisById('convert'))).toBe(
    'Raise the “Effort” box, or use “proving” in the “Rivals” box for a few.',
  ));

test('a faulty option is refused in the words of its box, which stays to be mended', async () => {
  const { refusal, form } = await answer('learn', FILES, { learner: 'gla', promotion: 'lots' });
  expect(refusal).toMatch(/^The “Promotion” box is an amount such as/);
  expect(form.controls).toContainEqual(expect.objectContaining({ key: 'promotion', value: 'lots' }));
});

test('a file that is gone blocks only a learner that starts from it, and its box stays', async () => {
  expect((await answer('learn', FILES, { learner: 'rcd', from: 'gone' })).report.options).toEqual({
    learner: 'rcd',
  });
  expect((await answer('eval', FILES, { hierarchy: 'gone' })).form.controls).toMatchObject([
    { key: 'hierarchy', value: 'gone' },
  ]);
});

test('weights that were set in the panel lapse when the file’s line or constraints change', async () => {
  const file = (weights, name = 'B') =>
    lines(`weights: ${weights}`, '', `| /x/ | A | ${name} |`, '| -> a | | * |', '| b | * | |');
  const options = { weights: 'A = 5, B = 1' };
  const { controls } = (await answer('eval', file('A = 2'), options)).report;
  const bases = Object.fromEntries(controls.map(({ key, basis }) => [key, basis]));
  const kept = async (text) => (await answer('eval', text, options, bases)).report.options;
  expect(await kept(`${file('A = 2')}| c | * | * |`)).toEqual(options);
  expect(await kept(file('A = 3'))).toEqual({});
  expect(await kept(file('A = 2', 'C'))).toEqual({});
});

test('weights are written with the digits that matter', async () => {
  const text = lines('| /x/ | freq | A |', '| a | 3 | |', '| b | 1 | * |');
  const { report } = await answer('learn', text, { learner: 'maxent' });
  // The optimum is ln 3 = 1.0986…
  expect(actionsIn(report.blocks)[0]).toMatchObject({ key: 'weights', value: 'A = 1.1' });
});

test('every flag in a message of the service stands for a box, or is for the command line alone', () => {
  const folders = ['engine', 'formats', 'service'].map((name) => join('server/src', name));
  const messages = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => readFileSync(path, 'utf8').match(/['`][^'`\n]*--[a-z]{2}.*/g) ?? [])
    .filter((text) => !/^.--[a-z]+` /.test(text));
  expect(messages.length).toBeGreaterThan(20);
  const reworded = (text) =>
    ANALYSES.reduce((words, analysis) => inEditorWords(words, analysis), text.replace(/['`]/g, ' '));
  expect(messages.map(reworded).filter((text) => /--[a-z]/.test(text))).toEqual([]);
});
