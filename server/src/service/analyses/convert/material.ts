/** What every export of tableaux starts from. */

import { type Finding, readAs } from '../../../formats/finding';
import { type PlainSheet, plainSheetOf } from '../../../formats/writers/plain-sheet';
import { contenderSheet, distinctEntries } from '../../study/contenders';
import { type Study, type Entry, settled } from '../../study/study';
import { fittingRanking, type Fitting } from '../../views/fitting';

export interface Material {
  readonly study: Study;
  /** The same with all of Gen's candidates, where the tableaux have one. */
  readonly whole: Study;
  readonly sheet: PlainSheet;
  /** The entry of each of the sheet's tables. */
  readonly entries: readonly Entry[];
  /** The hierarchy that was given or that the file states, or else a ranking that fits. */
  readonly fit: () => Fitting;
}

export const ONLY_CONTENDERS =
  'Only the contenders are written. That is enough for rankings, and not for weights.';

export function materialOf(ranked: Study, isGiven = false): Material {
  const { document, hierarchy } = ranked;
  const study = ranked.rows ?? settled(ranked);
  const isList = document.kind === 'words';
  const own = isList ? contenderSheet({ ...study, hierarchy }) : plainSheetOf(document);
  let fitting: Fitting | undefined = hierarchy && { hierarchy, unranked: new Set() };
  return {
    study,
    get whole() {
      return ranked.rows ? settled(ranked) : study;
    },
    sheet: isGiven && !isList ? { ...own, hierarchy, claimed: hierarchy?.reading === 'any-order' } : own,
    entries: isList ? distinctEntries(study) : study.entries,
    fit: () => (fitting ??= fittingRanking(study, ranked.rows && settled(ranked))),
  };
}

/** The tableaux with winners that the ranking of an export does not speak for. */
export function unrankedIn({ entries, fit }: Material): Finding[] {
  const { hierarchy, unranked } = fit();
  return entries
    .filter(({ tableau, data }) => hierarchy && unranked.has(tableau) && data.length > 0)
    .map(({ text, span }) =>
      readAs(span, `${text} has no part in the ranking of this export, since its winners vary or conflict.`),
    );
}
