/** Jobs that take a shorter way where the rivals are many must get the answers of the long way. */
import { describe, expect, test } from 'vitest';
import { best, permutations, upTo } from '../support/brute-force';
import { drawn, json, study, words } from '../support/service';

const HEAD = ['segments: ipa', 'define: *FinalVoice = [-sonorant, +voice] #'];
const NAMES = ['*FinalVoice', 'Max', 'Dep', 'Ident(voice)', 'NoCoda'];
const LIST = [...HEAD, `constraints: ${NAMES.join(', ')}`];
const DATA = ['/bad/ -> [bat]', '/tap/ -> [tap]', '/da/ -> [da]'];

describe('the proving rivals', () => {
  const file = words(...LIST, ...DATA);
  const fed = (options) => drawn('table', 'feed', file, options).then(([{ rows }]) => rows);

  test('are fewer rows, and the order that explain finds for them ends in a ranking that fits', async () => {
    expect((await fed({ rivals: 'proving' })).length).toBeLessThan((await fed({})).length);
    const options = { learner: 'cd', rivals: 'proving' };
    const { orders, mostUpdates } = await json('explain', file, options);
    const end = await json('feed', file, { ...options, rows: orders.most.join(' ') });
    expect([end.converged, end.updates]).toEqual([true, mostUpdates]);
    const ranking = `ranking: ${end.strata.map((stratum) => stratum.join(', ')).join(' >> ')}`;
    const { results } = await json('eval', words(...HEAD, ranking, ...DATA));
    expect(results.map(({ winners }) => [...new Set(winners.map(({ overt }) => overt))])).toEqual([
      ['bat'],
      ['tap'],
      ['da'],
    ]);
  });

  test.each(['explain', 'feed'])('are not passed off by %s as all', async (id) => {
    const warns = async (rivals) =>
      (await drawn('text', id, file, { rivals })).some(({ text }) => text.includes('may fare otherwise'));
    expect([await warns('proving'), await warns('contenders')]).toEqual([true, false]);
  });
});

test('the last of many runs on a long list is the run that its seed gives alone', async () => {
  const syllable = (k) => 'ptkbdgmn'[k % 8] + 'aiu'[(k >> 3) % 3];
  const data = upTo(210).map((n) => {
    const stem = syllable(n) + syllable(Math.floor(n / 24));
    return `/${stem}${['', 'd', 't'][n % 3]}/ -> [${stem}${['', 't', 't'][n % 3]}]`;
  });
  const file = words(...LIST, ...data);
  const alone = await json('learn', file, { learner: 'calibrated', seed: 8 });
  const { runs } = await json('learn', file, { learner: 'calibrated', seed: 1, runs: 8 });
  expect(runs.at(-1)).toEqual(alone);
  const { rules } = await json('compare', file, { seed: 8, runs: 1 });
  expect(rules.find(({ learner }) => learner === 'calibrated').updates.median).toBe(alone.updates);
});

test('the copies of vast levels have the winners of their contenders', async () => {
  const others = 'Agree(voice), Onset, *Complex, Ident(place), Ident(nasal), Agree(place)';
  const { problem } = await study(
    words(
      ...HEAD,
      `level: stem = Max, Dep, Ident(voice), Ident(place), Ident(nasal) >> *FinalVoice, NoCoda`,
      `level: word = *FinalVoice >> Max, Dep >> Ident(voice) >> NoCoda, ${others}`,
      '/ɛkspidənʃbɹæŋglomuv/',
    ),
  );
  const { candidates } = problem.tableaux.at(-1);
  expect(candidates.isVast).toBe(true);
  const all = upTo(problem.constraints.length);
  const top = ['*FinalVoice@word', 'Max@word', 'Max@stem', 'NoCoda@word'].map((name) =>
    problem.constraints.indexOf(name),
  );
  for (const first of permutations(top)) {
    const order = [...first, ...all.filter((c) => !first.includes(c))];
    const [expected] = best(
      candidates.rivals(),
      order.map((c) => [c]),
      ({ violations }) => violations,
    );
    const found = candidates.best(order.map((c) => ({ constraints: [c] }))).example();
    expect(found.violations).toEqual(expected.violations);
  }
});

test('a typology of derivations that passes its effort says how far it came', async () => {
  const file = words(...LIST, 'derivation: serial', '/bad/', '/tabd/');
  const { count } = await json('typology', file);
  const stops = await Promise.allSettled(
    [0.002, 0.005, 0.01, 0.02, 0.05].map((effort) => json('typology', file, { effort })),
  );
  const counts = stops.flatMap((stop) => /at least (\d+).*--effort/.exec(stop.reason?.message)?.[1] ?? []);
  expect(counts).not.toEqual([]);
  for (const found of counts) expect(Number(found)).toBeLessThanOrEqual(count);
  for (const { value } of stops) if (value) expect(value.count).toBe(count);
});

test('the arguments of derivations are refused, and not cut short, when their effort runs out', async () => {
  const file = words(...LIST, 'derivation: serial', ...DATA);
  expect((await json('arguments', file)).necessary).toContainEqual(['*FinalVoice', 'Ident(voice)']);
  await expect(json('arguments', file, { effort: 1e-5 })).rejects.toThrow(/too many ways.*--effort/);
});
