import { groupBy } from '../../engine/lists';
import { readAs, type Finding } from '../finding';
import { withoutGloss } from '../notation/forms';
import { hiddenDifference, looksOf } from '../notation/lookalikes';
import { keyOf, type Token } from '../text';

/** Brackets may be an input's structure, and a stress mark is no ejective, so here both count. */
function formOf(text: string): string {
  return withoutGloss(text).split('ˈ').map(looksOf).join('ˈ');
}

function glossOf(text: string): string {
  return looksOf(text.slice(withoutGloss(text).length))
    .slice(1, -1)
    .toLowerCase();
}

/**
 * For each cell of a column of inputs, a key that it shares with those that name the same input. Glosses tell
 * homophones apart, and an input without one is the last of its form.
 */
export function inputKeys(cells: readonly Token[], findings: Finding[]): string[] {
  const keys = cells.map(() => '');
  for (const [form, alike] of groupBy(cells.keys(), (i) => formOf(cells[i].text))) {
    if (form === '') continue;
    const glosses = alike.map((i) => glossOf(cells[i].text));
    let gloss = glosses.find(Boolean) ?? '';
    alike.forEach((i, place) => (keys[i] = `${form}\t${(gloss = glosses[place] || gloss)}`));
    const [[spelling, [first]], ...others] = groupBy(alike, (i) => keyOf(withoutGloss(cells[i].text)));
    for (const [other, [i]] of others)
      findings.push(
        readAs(
          cells[i].span,
          `${other} is read as the ${spelling} of line ${cells[first].span.line + 1}, although it has ${hiddenDifference(other, spelling)}.`,
        ),
      );
  }
  return keys;
}
