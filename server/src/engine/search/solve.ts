import type { Effort } from '../effort';
import type { Datum } from '../ot/model';
import { Prospect } from './prospect';
import { rankingFor, type Space } from './rankings';

export type Solution =
  | { readonly kind: 'ranking'; readonly order: readonly number[] }
  /** No ranking explains these data together. If `minimal`, one does as soon as any of them is dropped. */
  | { readonly kind: 'conflict'; readonly data: readonly Datum[]; readonly minimal: boolean }
  | { readonly kind: 'undecided' };

/**
 * A total ranking that explains every datum, or a proof that there is none. It searches on a few data at a time,
 * adding one that the last ranking gets wrong, so most data are only ever evaluated.
 */
export function solve(data: readonly Datum[], space: Space, effort: Effort): Solution {
  const core: Datum[] = [];
  for (;;) {
    const order = rankingFor(core, space, effort);
    if (order === 'undecided') return { kind: 'undecided' };
    if (order === 'none') {
      const { needed, minimal } = shrink(core, space, effort);
      return { kind: 'conflict', data: data.filter((datum) => needed.includes(datum)), minimal };
    }
    const wrong = data.find((datum) => !Prospect.of(datum).winsUnder(order));
    if (!wrong) return { kind: 'ranking', order };
    core.push(wrong);
  }
}

function shrink(
  core: readonly Datum[],
  space: Space,
  effort: Effort,
): { needed: readonly Datum[]; minimal: boolean } {
  let needed = core;
  let minimal = true;
  for (const datum of core.toReversed()) {
    const rest = needed.filter((other) => other !== datum);
    const order = rankingFor(rest, space, effort);
    if (order === 'none') needed = rest;
    else if (order === 'undecided') minimal = false;
  }
  return { needed, minimal };
}
