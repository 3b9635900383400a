/** What a request says when its effort runs out. The doors are given small budgets, so nothing here is slow or timed. */
import { beforeEach, expect, test, vi } from 'vitest';

const scale = vi.hoisted(() => ({ edges: (usual) => usual, room: Infinity }));

vi.mock('../../server/src/service/requests', async (original) => {
  const real = await original<typeof import('../../server/src/service/requests')>();
  const scaled = (effortOf) => (sources) => {
    const effort = effortOf(sources);
    const ofNothing = effortOf({ main: { text: '' }, linked: {}, given: {} });
    return { ...effort, edges: scale.edges(effort.edges, ofNothing.edges), room: { edges: scale.room } };
  };
  return {
    ...real,
    effortOfCheck: scaled(real.effortOfCheck),
    effortOfAnalysis: scaled(real.effortOfAnalysis),
  };
});

/** The service with nothing cached. */
function freshService() {
  vi.resetModules();
  return import('../support/service');
}

beforeEach(() => void Object.assign(scale, { edges: (usual) => usual, room: Infinity }));

const HEAD = ['segments: ipa', 'define: *FinalVoice = [-sonorant, +voice] #'];
const RANKED = [...HEAD, 'ranking: *FinalVoice, Max, Dep >> Ident(voice) >> Onset, NoCoda'];
const UNRANKED = [...HEAD, 'constraints: *FinalVoice, Max, Dep, Ident(voice), Onset, NoCoda'];
const DEVOICING = ['/bad/ -> [bat]', '/badu/ -> [badu]', '/kilogɹamad/ -> [kilogɹamat]'];
const listOf = (...lines) => ({ 'a.otdata': lines.join('\n') });

const FILES = {
  'a ranked list': listOf(...RANKED, ...DEVOICING),
  'a list with a wrong winner': listOf(...RANKED, ...DEVOICING, '/mud/ -> [mud]'),
  'a list with a conflict': listOf(...UNRANKED, ...DEVOICING, '/mud/ -> [mud]'),
  'stress words': listOf('H1 L', 'L1 L L', 'L1 L H L L L L L L L'),
  'tableaux with segments': 'examples/sounds/russian.tableau',
  'a serial list': listOf('derivation: serial', ...RANKED, ...DEVOICING.slice(0, 2)),
};
const BUDGETS = [0, 300, 3000, 10_000, 30_000, 100_000, 300_000];

test.each(Object.entries(FILES))('a check of %s that is cut off claims nothing false', async (_, file) => {
  const whole = await (await freshService()).findings(file);
  const { findings, brief } = await freshService();
  let cut = 0;
  for (const edges of BUDGETS) {
    scale.edges = () => edges;
    const all = brief(await findings(file));
    const decided = all.filter((each) => !each.endsWith('undecided'));
    if (decided.length < all.length) cut++;
    expect(brief(whole), `${edges}`).toEqual(
      decided.length < all.length ? expect.arrayContaining(decided) : all,
    );
  }
  expect(cut).toBeGreaterThan(0);
  // The searches that were cut off have left nothing half made.
  scale.edges = (usual) => usual;
  expect(await findings(file)).toEqual(whole);
});

test.each(['eval', 'arguments', 'typology', 'contenders', 'tableaux'])(
  '%s gives its whole result or is refused',
  async (id) => {
    const file = listOf(...RANKED, ...DEVOICING.slice(0, 2));
    const whole = await (await freshService()).json(id, file);
    const { json } = await freshService();
    const refusals = [];
    for (const edges of [...BUDGETS, 1e9]) {
      scale.edges = () => edges;
      const result = await json(id, file).catch(({ message }) => void refusals.push(message));
      if (result) expect(result, `${edges}`).toEqual(whole);
    }
    expect(refusals.length).toBeGreaterThan(0);
    expect(refusals.length).toBeLessThanOrEqual(BUDGETS.length);
    for (const message of refusals) expect(message).toContain('stopped at its limit');
  },
);

test('a suggestion that is cut off leaves open whether a constraint is needed', async () => {
  const file = listOf('L1 L', 'L1 L L', 'L1 L L L L L L L L L');
  const needs = new Set();
  for (const edges of [...BUDGETS, 1e9]) {
    const { json } = await freshService();
    scale.edges = () => edges;
    const result = await json('suggest', file, { effort: 1 }).catch(({ message }) => {
      expect(message).toContain('stopped at its limit');
    });
    if (result) needs.add(result.needed);
  }
  expect(needs).toEqual(new Set([null, false]));
});

test('a search with a limit of its own does not hide that its lattices ran out', async () => {
  const { charge, isSpent, spending, unlessSpent, upTo } = await import('../../server/src/engine/effort');
  const isSpentAfter = (edges) =>
    spending({ steps: 10, edges: 10 }, () => {
      upTo(5, () =>
        unlessSpent(
          () => charge(edges),
          () => undefined,
        ),
      );
      return isSpent();
    });
  expect([15, 16].map(isSpentAfter)).toEqual([false, true]);
});

test('checking a derivation spends the request’s steps, and running out of them is no fault of the derivation', async () => {
  const { sourcesOf } = await freshService();
  const { OutOfEffort, spending } = await import('../../server/src/engine/effort');
  const { meets } = await import('../../server/src/engine/derivations/learn');
  const { fromOrder } = await import('../../server/src/engine/ot/hierarchy');
  const { draftDerivations } = await import('../../server/src/service/study/load');
  const { entries, space } = draftDerivations(await sourcesOf(FILES['a serial list']));
  const isMetOn = (effort) =>
    spending(effort, () => meets(entries[0].goal, space, [fromOrder([0, 1, 2, 3, 4, 5])], 'all'));
  const ample = { steps: 1e9, edges: 1e9, room: { edges: 1e9 } };
  expect(() => isMetOn({ ...ample, edges: 0 })).toThrow(OutOfEffort);
  expect(() => isMetOn({ ...ample, steps: 1 })).toThrow(OutOfEffort);
  expect(isMetOn(ample)).toBe(true);
  expect(ample.steps).toBeLessThan(1e9);
});

const syllables = [...'ptkbdgmnsl'].flatMap((onset) => [...'aiu'].map((vowel) => onset + vowel));
const manyWords = (count) =>
  syllables.flatMap((a) => syllables.map((b) => `/${a}${b}lad/ -> [${a}${b}lat]`)).slice(0, count);

test('each word of a list brings the effort that it takes, so no list is too long', async () => {
  const { json } = await freshService();
  scale.edges = (usual, ofNothing) => usual - ofNothing;
  const file = listOf(...RANKED, ...manyWords(300));
  expect(await json('check', file)).toMatchObject({ consistent: true, diagnostics: [] });
  expect((await json('eval', file)).results.filter(({ score }) => score === 3)).toHaveLength(300);
  expect((await json('learn', file)).converged).toBe(true);
});

test('one exception in a long list is offered its own clone, and none that lists all the other words', async () => {
  const { findings } = await freshService();
  const [{ fixes }] = await findings(listOf(...UNRANKED, ...manyWords(25), '/mud/ -> [mud]'), 'incompatible');
  expect(fixes.map(({ title }) => title).filter((title) => title.startsWith('Clone'))).toEqual([
    'Clone Ident(voice) for mud',
  ]);
});

test('lattices that have no room to keep their edges give the same results', async () => {
  const results = async ({ json }) => [
    await json('learn', FILES['a list with a conflict']),
    await json('arguments', FILES['stress words']),
    await json('contenders', FILES['a ranked list']),
  ];
  const whole = await results(await freshService());
  scale.room = 0;
  expect(await results(await freshService())).toEqual(whole);
});

test('requests that await each keep to their own effort', async () => {
  const { spend, spendingInTurn, stepsLeft } = await import('../../server/src/engine/effort');
  const request = (steps, fails = false) =>
    spendingInTurn({ steps, edges: 0 }, async () => {
      spend(1);
      await new Promise((resume) => setTimeout(resume));
      if (fails) throw new Error('failed');
      spend(1);
      return stepsLeft();
    }).catch(({ message }) => message);
  expect(await Promise.all([request(10), request(5, true), request(100)])).toEqual([8, 'failed', 98]);
});
