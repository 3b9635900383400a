import { Refusal } from '../../../engine/refusal';
import { settingEdit } from '../../../formats/edits/settings';
import type { Sheet } from '../../../formats/sheet/sheet';
import type { Edit } from '../../../formats/text';
import { isCountedLive } from '../grammars';
import type { Sources } from '../sources';

/** The edit that has OT Lab count the marks of some tableaux. Nothing if it does so already. */
export function startingToCount({ settings, lines, tables }: Sheet, { main }: Sources): Edit | undefined {
  if (isCountedLive({ kind: 'tableaux', settings })) return undefined;
  if (tables.length > 0 && tables.every(({ comparative }) => comparative))
    throw new Refusal(
      `${main.name}: Counting needs candidates, and a comparative tableau has only W’s and L’s. Use a tableau with a row for each candidate.`,
    );
  return settingEdit({ settings, lines }, 'segments', 'ipa');
}
