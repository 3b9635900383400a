import { isError } from '../finding';
import { readGrid } from '../grids/read';
import type { Sheet } from '../sheet/sheet';
import { readTableau } from '../tableau/read';
import { keyOf, listed, splitLines } from '../text';
import { writeCsv, writeOtsoft } from './delimited';
import { hasOvertForms, plainSheetOf, type PlainSheet, type PlainTable } from './plain-sheet';
import { withDistinctInputs, writeOtGrammar, writePairDistribution } from './praat';
import { writeTableau } from './tableau';

export interface SheetVersions {
  /** The sheet with the file's own hierarchy, if any. */
  readonly sheet: PlainSheet;
  /** The sheet with a ranking that fits the data, if the file states none. */
  readonly ranked: () => PlainSheet;
}

export interface ExportTarget {
  readonly title: string;
  /** The file endings, of which the first is the default. */
  readonly endings: readonly string[];
  readonly write: (material: SheetVersions) => string;
  /** The parts of a sheet that this format cannot hold. */
  readonly drops?: readonly ('winners' | 'overt' | 'faithfulness' | 'restrictions' | 'hierarchy')[];
  /** Whether it finds a tableau by its input, so that a second one for the same input is renamed. */
  readonly numbersInputs?: boolean;
  /** Reads the export again, for a format in which it may come back changed. */
  readonly readBack?: (lines: readonly string[]) => Sheet | undefined;
}

const NO_SETTINGS = ['faithfulness', 'restrictions', 'hierarchy'] as const;

/** The formats in which programs read tableaux. Those for people are in `print/printers.ts`. */
export const TARGETS = {
  tableau: {
    title: '.tableau',
    endings: ['tableau', 'md'],
    write: ({ sheet }) => writeTableau(sheet),
    readBack: readTableau,
  },
  otsoft: {
    title: 'OTSoft',
    endings: ['txt', 'tsv'],
    write: ({ sheet }) => writeOtsoft(sheet),
    drops: ['overt', ...NO_SETTINGS],
    readBack: readGrid,
  },
  csv: {
    title: 'CSV',
    endings: ['csv'],
    write: ({ sheet }) => writeCsv(sheet),
    drops: NO_SETTINGS,
    readBack: readGrid,
  },
  praat: {
    title: 'Praat',
    endings: ['OTGrammar'],
    write: ({ ranked }) => writeOtGrammar(ranked()),
    drops: ['winners', 'overt', 'faithfulness'],
    numbersInputs: true,
  },
  'praat-pairs': {
    title: 'Praat’s pairs',
    endings: ['PairDistribution'],
    write: ({ sheet }) => writePairDistribution(sheet),
    numbersInputs: true,
  },
} satisfies Record<string, ExportTarget>;

export type TargetId = keyof typeof TARGETS;

/** Warnings about what is lost or changed in the text that a sheet was exported as. */
export function lossesIn(
  { title, drops = [], numbersInputs, readBack }: ExportTarget,
  sheet: PlainSheet,
  text: string,
): string[] {
  const lost = {
    winners:
      sheet.tables.some(({ rows }) => rows.some(({ frequency }) => frequency > 0)) &&
      'the winners (they go in the PairDistribution, the format praat-pairs)',
    faithfulness: sheet.faithfulness && 'which constraints are faithfulness',
    restrictions: sheet.restrictions.length > 0 && 'the restrictions',
    overt: hasOvertForms(sheet) && 'the overt forms',
    hierarchy: sheet.hierarchy && 'the ranking or weights',
  };
  const missing = drops.flatMap((part) => lost[part] || []);
  const renamed =
    numbersInputs && withDistinctInputs(sheet).tables.find((table, t) => table !== sheet.tables[t]);
  const change = readBack && changeIn(sheet, readBack(splitLines(text)));
  return [
    missing.length > 0 && `${title} has no place for ${listed(missing, 'or')}.`,
    renamed &&
      `Praat has one tableau for each input, so a further one is written with a number, as ${renamed.input}.`,
    change && `This will not read back as it is meant: ${change}`,
  ].flatMap((warning) => warning || []);
}

/** The first difference that matters between a sheet and what was read back from its export. */
function changeIn(meant: PlainSheet, read: Sheet | undefined): string | undefined {
  if (!read) return 'its layout is not clear.';
  const fault = read.findings.find(isError);
  if (fault) return fault.message;
  const { constraints, tables } = plainSheetOf(read);
  const dropped = meant.constraints.find((name, c) => keyOf(constraints[c] ?? '') !== keyOf(name));
  if (dropped !== undefined) return `${dropped} will not be read as a constraint. Rename it first.`;
  const substance = ({ rows }: PlainTable): string =>
    rows
      .map(({ violations, frequency }) => `${frequency} ${violations.join()}`)
      .sort()
      .join(';');
  const changed = meant.tables.find((table, t) => !tables[t] || substance(tables[t]) !== substance(table));
  return changed && `the tableau for ${changed.input} will have other rows.`;
}
