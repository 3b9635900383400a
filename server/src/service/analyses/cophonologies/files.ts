import type { WordClass } from '../../../engine/cophonologies/partition';
import { groupBy } from '../../../engine/lists';
import { writeHierarchy } from '../../../formats/hierarchy';
import { GLOSS } from '../../../formats/notation/forms';
import type { WordList } from '../../../formats/words/read';
import type { NewFile } from '../../../protocol';
import type { Member } from '../../views/classes';

/** For each class a hierarchy, and a word list that names it. The list keeps the user's lines, but for the old ranking. */
export function classFiles(
  { settings, lines }: WordList,
  stem: string,
  classes: readonly WordClass[],
  members: readonly Member[],
  names: readonly string[],
): NewFile[] {
  const kept = Object.entries(settings)
    .flatMap(([key, first]) => (key === 'hierarchy' || key === 'ranking' ? [] : [first, ...first.repeats]))
    .map(({ key, value }) => `${key.text}: ${value.text}`);
  const byClass = groupBy(members, (member) => member.class);
  return classes.flatMap(({ hierarchy }, k) => {
    const name = `${stem}-class-${k + 1}`;
    const words = byClass.get(k)!.map(({ entry: { span, text, word } }) => {
      const glossed = [text, new RegExp(GLOSS).exec(lines[span.line].slice(span.end))?.[0].trim()]
        .filter(Boolean)
        .join(' ');
      return word?.frequency === undefined ? glossed : `${glossed}\t${word.frequency}`;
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
