import { afterEach, expect, test } from 'vitest';
import { inPhase, mapInPhase, watchLoops } from '../../server/src/engine/progress';

afterEach(() => watchLoops());

function heard(): string[] {
  const told: string[] = [];
  watchLoops((loop) => told.push(loop ? `${loop.phase} ${loop.done}/${loop.total}` : 'end'));
  return told;
}

test('only the outermost loop of several items tells how far it is', () => {
  const told = heard();
  const sums = mapInPhase('alone', [10], (tens) =>
    mapInPhase('outer', [1, 2], (ones) => mapInPhase('inner', [0, 0], (_, i) => tens + ones + i)),
  );
  expect(sums.flat(2)).toEqual([11, 12, 12, 13]);
  expect(told).toEqual(['outer 0/2', 'outer 1/2', 'end']);
});

test('a loop that is left early makes way for the next', () => {
  const told = heard();
  for (const item of inPhase('broken', [1, 2])) if (item === 1) break;
  expect(() => mapInPhase('thrown', [1, 2], () => JSON.parse('?') as unknown)).toThrow();
  expect(told).toEqual(['broken 0/2', 'end', 'thrown 0/2', 'end']);
});
