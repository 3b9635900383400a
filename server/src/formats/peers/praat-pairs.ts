import { groupBy } from '../../engine/lists';
import { syntax, type Finding } from '../finding';
import { EMPTY_FORM } from '../notation/forms';
import { readFrequency } from '../notation/numbers';
import type { Sheet, SheetRow, SheetTable } from '../sheet/sheet';
import { keyOf, quoted, type Token } from '../text';

export interface PairWeight {
  /** Missing in a Distributions, which lists only what is heard. */
  readonly input?: Token;
  readonly output: Token;
  readonly weight: Token;
}

interface Place {
  readonly table: SheetTable;
  readonly row: SheetRow;
}

/** Praat's metrics grammars name a candidate by what is heard and then by its structure: `[L1 L] → /(L1 L)/`. */
const overtOf = ({ candidate }: SheetRow): string => candidate.parse.split(' → ')[0];

/**
 * Marks the winners of a Praat distribution in a sheet, matching them by their text. A form that is only the overt part of
 * some candidates leaves their structure hidden, as in Praat's learning from partial outputs.
 */
export function withPairs(sheet: Sheet, pairs: readonly PairWeight[], findings: Finding[]): Sheet {
  const places = sheet.tables.flatMap((table) => table.rows.map((row) => ({ table, row })));
  const namesInputs = pairs.some(({ input }) => input);
  const pairKey = (input: string | undefined, output: string): string =>
    `${namesInputs ? keyOf(input!) : ''}\n${keyOf(output) || EMPTY_FORM}`;
  const indexBy = (outputOf: (place: Place) => string): Map<string, Place[]> =>
    groupBy(places, (place) => pairKey(place.table.input.text, outputOf(place)));
  const whole = indexBy(({ row }) => row.candidate.parse);
  const heard = indexBy(({ row }) => overtOf(row));
  // “To output Distributions” labels each row with its input too.
  const labelled = namesInputs
    ? undefined
    : indexBy(({ table, row }) => `${table.input.text} → ${row.candidate.parse}`);
  const weights = new Map<SheetRow, number>();
  const hidden = new Set<SheetTable>();
  for (const { input, output, weight } of pairs) {
    const key = pairKey(input?.text, output.text);
    const exact = labelled?.get(key) ?? whole.get(key);
    const [found, ...others] = exact ?? heard.get(key) ?? [];
    const rival = !input && others.find(({ table }) => table !== found.table);
    const frequency = readFrequency(weight.text);
    if (typeof frequency === 'string') findings.push(syntax(weight.span, frequency));
    else if (found && !rival) {
      weights.set(found.row, (weights.get(found.row) ?? 0) + frequency);
      if (!exact) hidden.add(found.table);
    } else if (frequency > 0) {
      const message = rival
        ? `${quoted(output.text)} could come from ${quoted(found.table.input.text)} or ${quoted(rival.table.input.text)}. Use a PairDistribution, which names the inputs.`
        : `The grammar has no candidate ${quoted(output.text)}${input ? ` for the input ${quoted(input.text)}` : ''}.`;
      findings.push(syntax(output.span, message));
    }
  }
  const weighed = (table: SheetTable): SheetTable => ({
    ...table,
    columns: hidden.has(table) ? [...table.columns, 'overt'] : table.columns,
    rows: table.rows.map((row) => ({
      span: row.span,
      candidate: hidden.has(table) ? { ...row.candidate, overt: overtOf(row) } : row.candidate,
      frequency: weights.get(row),
      winner: (weights.get(row) ?? 0) > 0,
    })),
  });
  return { ...sheet, tables: sheet.tables.map(weighed) };
}
