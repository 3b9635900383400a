import { groupBy } from '../../engine/lists';
import { readAs, type Finding } from '../finding';
import { withoutGloss } from '../notation/forms';
import { hiddenDifference, looksOf } from '../notation/lookalikes';
import { keyOf, type Token } from '../text';

/**
 * An input's form, for comparing. Unlike `formKey`, it keeps brackets, which may be structure, and tells ˈ from an
 * ejective's ʼ.
 */
function formOf(text: string): string {
  return withoutGloss(text).split('ˈ').map(looksOf).join('ˈ');
}

function glossOf(text: string): string {
  return looksOf(text.slice(withoutGloss(text).length))
    .slice(1, -1)
    .toLowerCase();
}

/**
 * A key for each cell in a column of inputs, equal for the cells that name the same input. Glosses tell homophones apart. An
 * input with no gloss counts as the latest one with its form.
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
