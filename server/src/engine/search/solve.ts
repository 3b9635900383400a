import { unlessSpent } from '../effort';
import type { Datum } from '../ot/model';
import { rankingFor, type Space } from './rankings';
import { Rivals } from './rivals';

export type Solution =
  | { readonly kind: 'ranking'; readonly order: readonly number[] }
  /** No ranking explains these data together. If `minimal`, one does as soon as any of them is dropped. */
  | { readonly kind: 'conflict'; readonly data: readonly Datum[]; readonly minimal: boolean }
  | { readonly kind: 'undecided' };

/**
 * A total ranking that explains every datum, or a proof that there is none. It searches on a few data at a time,
 * adding one that the last ranking gets wrong, so most data are only ever evaluated.
 */
export function solve(data: readonly Datum[], space: Space, rivals = new Rivals()): Solution {
  return unlessSpent(
    () => solved(data, space, rivals),
    () => ({ kind: 'undecided' }) as const,
  );
}

function solved(data: readonly Datum[], space: Space, rivals: Rivals): Solution {
  /** Data whose candidates are vast may have to meet further rivals before a ranking stands. */
  const rankingOver = (some: readonly Datum[]): ReturnType<typeof rankingFor> => {
    for (;;) {
      const order = rankingFor(
        some.map((datum) => rivals.narrowed(datum)),
        space,
      );
      if (typeof order === 'string' || some.every((datum) => rivals.explains(datum, order))) return order;
    }
  };
  const core: Datum[] = [];
  for (;;) {
    const order = rankingOver(core);
    if (order === 'undecided') return { kind: 'undecided' };
    if (order === 'none') break;
    const wrong = data.find((datum) => !core.includes(datum) && !rivals.explains(datum, order));
    if (!wrong) return { kind: 'ranking', order };
    core.push(wrong);
  }

  let needed = core;
  let minimal = true;
  for (const datum of core.toReversed()) {
    const rest = needed.filter((other) => other !== datum);
    const order = unlessSpent(
      () => rankingOver(rest),
      () => 'undecided',
    );
    if (order === 'none') needed = rest;
    else if (order === 'undecided') minimal = false;
  }
  return { kind: 'conflict', data: data.filter((datum) => needed.includes(datum)), minimal };
}
