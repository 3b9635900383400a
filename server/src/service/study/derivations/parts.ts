/** The tableaux of a derivation as ordinary files: one for each level, and a last one of those that stand for whole derivations. */
import { cached, range } from '../../../engine/lists';
import { fromStrata } from '../../../engine/ot/hierarchy';
import { occurrencesOf } from '../../../formats/settings';
import type { Sheet } from '../../../formats/sheet/sheet';
import { slice } from '../../../formats/text';
import type { Sources } from '../sources';

const known = new WeakMap<Sources, readonly Sources[]>();

/** A level's line stands in for the ranking line. The constraints that it leaves out earn no marks there. */
function rankingAt(
  level: number,
  { levels, ranking, settings, constraints }: Sheet,
): Pick<Sheet, 'ranking' | 'settings'> {
  if (!levels) return { ranking, settings };
  const strata = levels[level]?.strata;
  if (!strata) return { settings };
  const { key, value } = occurrencesOf(settings.level)[level];
  const rest = range(constraints.length).filter((c) => !strata.flat().includes(c));
  return {
    ranking: fromStrata(rest.length > 0 ? [...strata, rest] : strata, constraints.length, 'any-order'),
    settings: {
      ...settings,
      ranking: { key, value: slice(value, value.text.indexOf('=') + 1), repeats: [] },
    },
  };
}

/** @param whole the main file as it is typed. */
export function sheetParts(whole: Sheet, sources: Sources): readonly Sources[] {
  return cached(known, sources, () =>
    [...range(whole.levels?.length ?? 1), undefined].map((level) => {
      const { ranking, settings } =
        level === undefined
          ? { settings: { ...whole.settings, ranking: undefined } }
          : rankingAt(level, whole);
      const part: Sheet = {
        ...whole,
        tables: whole.tables.filter((table) => table.level === level),
        below: undefined,
        ranking,
        levels: undefined,
        settings: { ...settings, derivation: undefined, level: undefined },
        partOf: { whole, level },
      };
      return { ...sources, part };
    }),
  );
}
