/** Data that win only beside a form that sounds otherwise. */
import { winners } from '../../engine/eval/evaluate';
import { Lattice } from '../../engine/grammar/lattice';
import { groupBy } from '../../engine/lists';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import type { Candidate, Candidates, Datum } from '../../engine/ot/model';
import type { Study } from './study';

export interface Tie {
  readonly datum: Datum;
  readonly winner: Candidate;
  /** Nothing where it is a form that Gen does not make. */
  readonly rival?: Candidate;
}

function heardOtherThan(group: Candidates, overts: readonly string[]): Candidate | undefined {
  if (!(group instanceof Lattice)) return group.rivals().find(({ overt }) => !overts.includes(overt));
  const others = group.heardOtherThan(overts);
  return others.isEmpty ? undefined : others.example();
}

/**
 * Forms that are attested for one input are meant to tie. Stress words of one shape are not, since they are different words.
 * @param hierarchy a total ranking, or weights.
 */
export function tiesUnder(hierarchy: Hierarchy, data: readonly Datum[], study: Study): Tie[] {
  return [...groupBy(data, ({ tableau }) => tableau)].flatMap(([{ candidates }, own]) => {
    const [group] = winners(candidates, hierarchy);
    const differs = group?.differInSound();
    return own.flatMap((datum): Tie[] => {
      const meant = study.wordOf?.(datum)?.syllables ? [datum] : own;
      const rival = differs
        ? heardOtherThan(
            group,
            meant.map(({ overt }) => overt),
          )
        : undefined;
      if (!group || !(rival ?? datum.hasUnseenRivals)) return [];
      const heard = datum.among?.(group) ?? group.heardAs(datum.overt);
      return heard.isEmpty ? [] : [{ datum, winner: heard.example(), rival }];
    });
  });
}
