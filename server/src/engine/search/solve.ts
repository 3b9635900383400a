import { unlessSpent } from '../effort';
import type { Datum } from '../ot/model';
import { inPhase } from '../progress';
import { rankingFor, type Space } from './rankings';
import { Rivals } from './rivals';

type Order = readonly number[];

export type Solution =
  | { readonly kind: 'ranking'; readonly order: Order }
  /** No ranking explains these data together. If `minimal`, one does as soon as any of them is dropped. */
  | { readonly kind: 'conflict'; readonly data: readonly Datum[]; readonly minimal: boolean }
  | { readonly kind: 'undecided' };

/** So many data are always tried first and in their order, so that a conflict is sought near the top of the file. */
const HEAD = 100;

/**
 * A total ranking that explains every datum, or a proof that there is none. It searches on a few data at a time,
 * adding one that the last ranking gets wrong, so most data are only ever evaluated.
 * @param likely orders to try before any other. They must keep the restrictions.
 */
export function solve(
  data: readonly Datum[],
  space: Space,
  rivals = new Rivals(),
  likely: readonly Order[] = [],
): Solution {
  return unlessSpent(
    () => solved(data, space, rivals, likely),
    () => ({ kind: 'undecided' }) as const,
  );
}

function solved(data: readonly Datum[], space: Space, rivals: Rivals, likely: readonly Order[]): Solution {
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
  const head = data.slice(0, HEAD);
  let tail = data.slice(HEAD);
  /** The tail is taken up where it was left, so that a long list is gone through about once and not once for each error. */
  const wrongUnder = (order: Order): Datum | undefined => {
    const isWrong = (datum: Datum): boolean => !core.includes(datum) && !rivals.explains(datum, order);
    const early = head.find(isWrong) ?? tail.find((datum) => rivals.suspects.has(datum) && isWrong(datum));
    if (early) return early;
    let tried = 0;
    for (const datum of inPhase('Trying a ranking on the data', tail)) {
      tried++;
      if (!isWrong(datum)) continue;
      tail = [...tail.slice(tried), ...tail.slice(0, tried)];
      return datum;
    }
    return undefined;
  };
  for (;;) {
    likely = likely.filter((each) => core.slice(-1).every((datum) => rivals.explains(datum, each)));
    const order = likely.at(0) ?? rankingOver(core);
    if (order === 'undecided') return { kind: 'undecided' };
    if (order === 'none') break;
    const wrong = wrongUnder(order);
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

/** An order for all the data but some, which it may or may not explain. */
export interface Regularity {
  /** Nothing if the exceptions are too many, or the search stopped at its limit. */
  readonly order?: Order;
  readonly exceptions: readonly Datum[];
}

/**
 * Sets aside one datum of each conflict, until a ranking explains the rest.
 * @param blamed picks that datum. If another one comes up in a second conflict, it takes the place of the first pick.
 */
export function solveAllBut(
  most: number,
  data: readonly Datum[],
  space: Space,
  rivals = new Rivals(),
  blamed = (conflict: readonly Datum[]): Datum | undefined => conflict.at(-1),
): Regularity {
  let aside: { exception: Datum; conflict: readonly Datum[] }[] = [];
  const confirmed = new Set<Datum>();
  for (;;) {
    const exceptions = aside.map(({ exception }) => exception);
    if (exceptions.length > most) return { exceptions };
    const solution = solve(
      data.filter((datum) => !exceptions.includes(datum)),
      space,
      rivals,
    );
    if (solution.kind === 'ranking') return { order: solution.order, exceptions };
    if (solution.kind === 'undecided') return { exceptions };
    const conflict = solution.data;
    // An exception at the top of a list conflicts with one regular word after another.
    const again = conflict.find(
      (datum) => !confirmed.has(datum) && aside.some((each) => each.conflict.includes(datum)),
    );
    const exception = again ?? blamed(conflict);
    if (!exception) return { exceptions };
    if (again) {
      confirmed.add(again);
      aside = aside.filter((each) => !each.conflict.includes(again));
    }
    aside.push({ exception, conflict });
  }
}
