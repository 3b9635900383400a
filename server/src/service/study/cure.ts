import { highest, type Erc } from '../../engine/ot/erc';
import { fromStrata, type Hierarchy } from '../../engine/ot/hierarchy';
import { settingEdit } from '../../formats/edits/settings';
import type { Document } from '../../formats/document';
import type { Fix } from '../../formats/finding';
import { some } from '../wording';
import { outranks, pairsIn, fromPairs, pairsOfChain } from '../../engine/ot/partial-order';
import { writeRanking } from './ranking-line';

/** What is known of the rankings that suit all of a file's data. */
export interface Fitting {
  readonly fits?: boolean;
  readonly order?: readonly number[];
}

/** How the ranking line must change for a winner to beat a rival, given a condition with some W. */
export function cureFor(
  { w, l }: Erc,
  claim: Hierarchy,
  names: readonly string[],
  document: Document,
  { fits, order }: Fitting = {},
): { advice: string; fixes: Fix[] } {
  // A W that is above all the L's in a ranking that fits is sure to break nothing else.
  const safe =
    fits && order ? w.filter((c) => l.every((other) => order.indexOf(c) < order.indexOf(other))) : [];
  const helpers = safe.length > 0 ? safe : w;
  const top = highest(helpers, claim.values);
  const sunk = l.filter((c) => !outranks(claim, top, c));
  const below = some(sunk.map((c) => names[c]));
  const advice = `rank ${some(
    helpers.map((c) => names[c]),
    'or',
  )} above ${below}`;
  if (fits === false)
    return {
      advice: `${advice}. But no ranking suits all the data, so a constraint is missing too`,
      fixes: [],
    };
  const edits = [settingEdit(document, 'ranking', writeRanking(demoted(sunk, top, claim), names))];
  return { advice, fixes: [{ title: `Rank ${names[top]} above ${below}`, edits }] };
}

function demoted(sunk: readonly number[], top: number, claim: Hierarchy): Hierarchy {
  const { strata, values, above } = claim;
  if (!above) {
    const tiers = strata
      .flatMap((stratum) => [stratum.filter((c) => !sunk.includes(c)), stratum.includes(top) ? sunk : []])
      .filter(({ length }) => length > 0);
    return fromStrata(tiers, values.length, 'any-order');
  }
  const kept = pairsIn(claim).filter(
    ([high, low]) => !sunk.includes(high) || (low !== top && !above[top].includes(low)),
  );
  return fromPairs([...kept, ...pairsOfChain([[top], sunk])], strata.flat(), values.length);
}
