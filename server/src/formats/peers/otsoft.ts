import { syntax } from '../finding';
import { labelsWinners } from '../notation/headings';
import { isStarredLetter } from '../notation/marks';
import type { Sheet } from '../sheet/sheet';
import { keyOf } from '../text';
import type { SheetBuilder } from '../sheet/builder';
import type { Row } from '../grids/rows';

/** OT-Help's rows after the tableaux. Real inputs begin with [ too, so only this label ends them. */
const END = '[end of tableaux]';

/**
 * Input, candidate, frequency, counts: the layout of OTSoft, OT-Help, maxent.ot, hgR and OTWorkplace. A second
 * header row holds abbreviations. A tableau starts where the input differs from the cell above it.
 */
export function readOtsoft(rows: readonly Row[], builder: SheetBuilder): Sheet | undefined {
  const isNames = (row: Row): boolean =>
    row.length > 3 &&
    row.texts.slice(3).every((cell) => cell === '' || !builder.isCount(cell) || isStarredLetter(cell));
  const isBlankLed = (row: Row): boolean => row.length > 3 && !row.texts.slice(0, 3).some(Boolean);
  const first = rows.findIndex((row) => isNames(row) || isBlankLed(row));
  if (first < 0) return undefined;
  const early = rows.slice(0, first).find((row) => row.length > 3);
  if (early)
    builder.findings.push(
      syntax(early.at(0).span, 'This row stands above the header that names the constraints.'),
    );
  else builder.titles(rows.slice(0, first));
  const [input, candidate, frequency, ...names] = rows[first].tokens();
  if (
    /^\/.*\/$/.test(input.text) &&
    rows.slice(first + 1).some(({ texts }) => /^(->|→|☞|\uF046)\s*\S/.test(texts[0]))
  ) {
    const message =
      'This is a tableau as it is typeset, with no column of frequencies. Paste its cells into a .tableau file, where they become a table.';
    builder.findings.push(syntax(input.span, message));
    return builder.finish('OTSoft');
  }
  const second = rows[first + 1];
  const abbreviated =
    second !== undefined && (isBlankLed(second) || (isNames(second) && !builder.isCount(second.texts[2])));
  builder.header(names);
  if (frequency.text !== '' && !labelsWinners(frequency.text)) {
    const message = `The third column holds the frequencies, so “${frequency.text}” is not read as a constraint. If it is one, put a column of frequencies before it.`;
    builder.findings.push({
      code: input.text + candidate.text === '' ? 'syntax' : 'read-as',
      span: frequency.span,
      message,
    });
  }

  const end = rows.findIndex(({ texts }) => texts[0] === END);
  if (end >= 0)
    builder.findings.push(
      ...rows.slice(end + 1).map((row) => ({
        code: 'title' as const,
        span: row.at(0).span,
        message: 'This option of OT-Help’s is not used.',
      })),
    );
  let above = '';
  for (const row of rows.slice(first + (abbreviated ? 2 : 1), end < 0 ? undefined : end)) {
    const key = keyOf(row.texts[0]);
    if (key !== '' && key !== above) builder.open(row.at(0));
    above = key;
    builder.row(row.at(1), row.at(2), row.from(3));
  }
  return builder.finish('OTSoft', {
    abbreviations: abbreviated ? names.map((name, i) => second.texts[i + 3] || name.text) : undefined,
  });
}
