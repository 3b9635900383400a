import type { WordClass } from '../../../engine/cophonologies/partition';
import { groupBy } from '../../../engine/lists';
import { writeHierarchy } from '../../../formats/hierarchy';
import { writeStrata } from '../../../formats/notation/names';
import { occurrencesOf } from '../../../formats/settings';
import type { WordList } from '../../../formats/words/read';
import { glossed } from '../../../formats/words/word';
import type { NewFile } from '../../../protocol';
import type { Member } from '../../views/classes';

/** For each class a hierarchy, and a word list that names it. The list keeps the user's lines, but for the old ranking. */
export function classFiles(
  { settings }: WordList,
  stem: string,
  classes: readonly WordClass[],
  members: readonly Member[],
  names: readonly string[],
): NewFile[] {
  const kept = Object.entries(settings)
    .flatMap(([key, first]) => (key === 'hierarchy' || key === 'ranking' ? [] : occurrencesOf(first)))
    .map(({ key, value }) => `${key.text}: ${value.text}`);
  // A ranking line also says which constraints take part.
  if (settings.ranking && !settings.constraints) kept.push(`constraints: ${writeStrata([names])}`);
  const byClass = groupBy(members, (member) => member.class);
  return classes.flatMap(({ hierarchy }, k) => {
    const name = `${stem}-class-${k + 1}`;
    const words = byClass.get(k)!.map(({ entry: { text, word } }) => {
      const line = glossed(text, word?.gloss);
      return word?.frequency === undefined ? line : `${line}\t${word.frequency}`;
    });
    return [
      {
        name: `${name}.otdata`,
        text: [`hierarchy: {{${name}.hierarchy}}`, ...kept, '', ...words, ''].join('\n'),
      },
      { name: `${name}.hierarchy`, text: writeHierarchy(hierarchy, names) },
    ];
  });
}
