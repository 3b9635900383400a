import { Refusal } from '../../engine/refusal';
import { doubleQuoted } from '../notation/names';
import { toPraat } from '../peers/praat-names';
import { keyOf } from '../text';
import { refuseHiddenWinners, type PlainSheet } from './plain-sheet';

/** Praat keeps counts in 16 bits, and silently cuts off decimals. */
const MOST_MARKS = 32_767;

const quote = (text: string): string => doubleQuoted(toPraat(text));
const heading = (kind: string): string[] => ['File type = "ooTextFile"', `Object class = "${kind}"`, ''];

/** Praat finds a tableau by its input, so a second one for the same input gets a number. */
export function withDistinctInputs(sheet: PlainSheet): PlainSheet {
  const taken = new Set(sheet.tables.map(({ input }) => keyOf(input)));
  const last = new Map<string, number>();
  const tables = sheet.tables.map((table) => {
    const key = keyOf(table.input);
    let number = (last.get(key) ?? 0) + 1;
    while (number > 1 && taken.has(`${key} (${number})`)) number++;
    last.set(key, number);
    return number > 1 ? { ...table, input: `${table.input} (${number})` } : table;
  });
  return { ...sheet, tables };
}

export function writeOtGrammar(sheet: PlainSheet): string {
  const { constraints, tables, restrictions, hierarchy } = withDistinctInputs(sheet);
  refuseHiddenWinners(sheet, 'An OTGrammar');
  const odd = tables
    .flatMap(({ rows }) => rows)
    .find(({ violations }) => violations.some((marks) => !Number.isInteger(marks) || marks > MOST_MARKS));
  if (odd)
    throw new Refusal(
      `Praat would misread the violations of ${odd.parse}: it takes whole numbers up to ${MOST_MARKS}.`,
    );
  const weighted = hierarchy?.reading === 'weights';
  // Strata stand well apart, so that Praat's usual noise does not turn them round.
  const isStrata = !weighted && hierarchy?.values.every((value) => value <= 0 && Number.isInteger(value));
  const values = constraints.map((_, c) =>
    !hierarchy ? 100 : isStrata ? 100 + 20 * hierarchy.values[c] : hierarchy.values[c],
  );
  return [
    ...heading('OTGrammar 2'),
    weighted ? '<HarmonicGrammar>' : '<OptimalityTheory>',
    '0 ! leak',
    `${constraints.length} constraints`,
    ...constraints.map((name, c) => `constraint [${c + 1}]: ${quote(name)} ${values[c]} ${values[c]} 1`),
    '',
    `${restrictions.length} fixed rankings`,
    ...restrictions.map(([higher, lower]) => `   ${higher + 1} ${lower + 1}`),
    '',
    `${tables.length} tableaus`,
    ...tables.flatMap(({ input, rows }, t) => [
      `input [${t + 1}]: ${quote(input)} ${rows.length}`,
      ...rows.map(
        ({ parse, violations }, r) => `   candidate [${r + 1}]: ${quote(parse)} ${violations.join(' ')}`,
      ),
    ]),
    '',
  ].join('\n');
}

/** The winners and their frequencies, which an OTGrammar does not hold. */
export function writePairDistribution(sheet: PlainSheet): string {
  refuseHiddenWinners(sheet, 'A PairDistribution');
  const pairs = withDistinctInputs(sheet).tables.flatMap(({ input, rows }) =>
    rows.map(({ parse, frequency }) => `${quote(input)} ${quote(parse)} ${frequency}`),
  );
  return [...heading('PairDistribution'), `${pairs.length} pairs`, ...pairs, ''].join('\n');
}
