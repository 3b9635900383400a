import { syntax } from '../finding';
import type { Sheet } from '../sheet/sheet';
import { keyOf, type Token } from '../text';
import type { SheetBuilder } from '../sheet/builder';
import type { Row } from './rows';

/** The rows under a header whose first four labels match, with that header given to the builder. */
function under(labels: RegExp, rows: readonly Row[], builder: SheetBuilder): readonly Row[] | undefined {
  const first = rows.findIndex((row) => row.length > 4);
  if (first < 0 || !labels.test(rows[first].texts.slice(0, 4).join('|'))) return undefined;
  builder.titles(rows.slice(0, first));
  builder.header(rows[first].tokens().slice(4), true);
  return rows.slice(first + 1);
}

/** hgR with hidden structure. The probability belongs to the overt form, and is repeated on each of its parses. */
export function readHgrHidden(rows: readonly Row[], builder: SheetBuilder): Sheet | undefined {
  const body = under(/^[^|]*\|[^|]*\|hidden\|prob/i, rows, builder);
  let input = '';
  const stated = new Map<string, string>();
  for (const row of body ?? []) {
    if (row.texts[0] !== '' && keyOf(row.texts[0]) !== input) {
      builder.open(row.at(0));
      input = keyOf(row.texts[0]);
      stated.clear();
    }
    const [overt, probability] = [row.at(1).text, row.at(3)];
    const before = stated.get(overt);
    if (before !== undefined && before !== probability.text)
      builder.findings.push(
        syntax(probability.span, `Another parse of ${overt} gives it the probability ${before || 0}.`),
      );
    builder.row(row.at(2), before === undefined ? probability : undefined, row.from(4), overt);
    stated.set(overt, before ?? probability.text);
  }
  return body && builder.finish('hgR');
}

/** Prickett and Pater's CSV: a row for the input, one for each overt form and its probability, and one for each parse. */
export function readHiddenCsv(rows: readonly Row[], builder: SheetBuilder): Sheet | undefined {
  const body = under(/^UR\|SR\|p\|HR$/i, rows, builder);
  let overt: Token | undefined;
  let probability: Token | undefined;
  const endForm = (): void =>
    void (probability && builder.findings.push(syntax(overt!.span, `${overt!.text} has no parse under it.`)));
  for (const row of body ?? []) {
    if (row.texts[0] !== '') {
      endForm();
      builder.open(row.at(0));
      overt = probability = undefined;
    }
    if (row.at(1).text !== '') {
      endForm();
      [overt, probability] = [row.at(1), row.at(2)];
    }
    if (row.length < 4) continue;
    if (overt) builder.row(row.at(3), probability, row.from(4), overt.text);
    else builder.findings.push(syntax(row.at(3).span, 'This parse has no overt form above it.'));
    probability = undefined;
  }
  endForm();
  return body && builder.finish('hidden-structure CSV');
}
