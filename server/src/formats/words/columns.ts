import { FREQUENCY_LABELS } from '../notation/headings';
import { readNumber } from '../notation/numbers';
import { slice, type Token } from '../text';

/** Which cells of a spreadsheet's rows hold the word and its frequency, as its header says. */
export interface Layout {
  readonly word: number;
  /** −1 where no column is headed so. */
  readonly frequency: number;
  /** Whether that column's label only looks like one of frequencies, or others do too. */
  readonly isGuess: boolean;
  readonly width: number;
}

/** The cells of a line, whether a person typed it or a spreadsheet saved it with tabs, semicolons or commas. */
export function splitColumns(line: Token, raw: string): Token[] {
  const { text } = line;
  if (!/[\s;,"]/.test(raw)) return [line];
  // Quotes and an input's slashes shield what is inside them.
  const shielded = text.replace(/"[^"]*"|^\/[^/]*\//g, (inside) => '_'.repeat(inside.length));
  const typed = /\s([-+−]?[\d.,]+)$/.exec(shielded);
  const separator = [...'\t;,'].find((mark) =>
    (mark === ',' && typed ? shielded.slice(0, typed.index) : shielded).includes(mark),
  );
  if (!separator && !raw.includes('\t')) {
    return (typed ? [slice(line, 0, typed.index), slice(line, typed.index)] : [line]).map(unquoted);
  }
  let at = 0;
  const cells = shielded
    .split(separator ?? '\t')
    .map((cell) => unquoted(slice(line, at, (at += cell.length + 1) - 1)));
  const leadingTabs = raw.slice(0, line.span.start).split('\t').length - 1;
  return [...new Array<Token>(leadingTabs).fill(slice(line, 0, 0)), ...cells];
}

function unquoted(cell: Token): Token {
  return /^".*"$/.test(cell.text) ? slice(cell, 1, cell.text.length - 1) : cell;
}

export function layoutOf(header: readonly Token[]): Layout | undefined {
  const find = (pattern: RegExp): number => header.findIndex(({ text }) => pattern.test(text));
  const word = [/^(ipa|transcription|pronunciation)s?$/i, /^(word|form|item|datum|data)s?$/i]
    .map(find)
    .find((i) => i >= 0);
  const [frequency, ...rivals] =
    FREQUENCY_LABELS.map((label) => header.filter(({ text }) => label(text))).find(
      ({ length }) => length > 0,
    ) ?? [];
  return word === undefined
    ? undefined
    : {
        word,
        frequency: header.indexOf(frequency),
        isGuess: rivals.length > 0 || (frequency && !FREQUENCY_LABELS[0](frequency.text)),
        width: header.filter(({ text }) => text !== '').length,
      };
}

/** The word and frequency cells of a row, or nothing if there are other cells that no header accounts for. */
export function pickColumns(
  cells: readonly Token[],
  layout?: Layout,
): { word: Token; frequency?: Token } | undefined {
  if (layout && layout.width > 1 && cells[layout.word]?.text) {
    return {
      word: cells[layout.word],
      frequency: cells[layout.frequency]?.text ? cells[layout.frequency] : undefined,
    };
  }
  const [word, frequency, ...more] = cells.filter(({ text }) => text !== '');
  return more.length > 0 || (frequency && readNumber(word.text) !== undefined)
    ? undefined
    : { word, frequency };
}
