import { strFromU8 } from 'fflate';
import { Parser } from 'saxen';

/** A cell's place, from 0. */
export interface Address {
  readonly row: number;
  readonly column: number;
}

/** What read-excel-file does not report about a sheet, and the sizes to check before it is given the sheet. */
export interface SheetSurvey {
  /** How far the cells with content reach. */
  readonly rows: number;
  readonly columns: number;
  /** The number of cells up to the last of each row, even if that one is only formatted. */
  readonly spanned: number;
  /** Formulas that failed or were never computed. read-excel-file gives them as empty, which would count as 0. */
  readonly faults: readonly (Address & { readonly text: string })[];
  readonly merges: readonly { readonly name: string; readonly from: Address; readonly to: Address }[];
  readonly hiddenRows: readonly number[];
  readonly hiddenColumns: readonly (readonly [first: number, last: number])[];
}

interface Listeners {
  open(tag: string, attribute: (name: string) => string): void;
  close?(tag: string): void;
  text?(text: string): void;
}

/** Goes through an XML part, with no regard to namespaces. */
export function scan(bytes: Uint8Array | undefined, listeners: Listeners): void {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const parser = new Parser();
  parser.on('openTag', (tag, attributes, decode) =>
    listeners.open(local(tag), (name) =>
      decode(Object.entries(attributes()).find(([key]) => local(key) === name)?.[1] ?? ''),
    ),
  );
  parser.on('closeTag', (tag) => listeners.close?.(local(tag)));
  parser.on('text', (text, decode) => listeners.text?.(decode(text)));
  parser.parse(strFromU8(bytes ?? new Uint8Array()));
}

function addressOf(name: string): Address {
  const [, letters = '', digits = ''] = /^([A-Z]+)(\d+)$/.exec(name) ?? [];
  return {
    row: Number(digits) - 1,
    column: [...letters].reduce((n, letter) => 26 * n + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

/** Keeps track of the cell that a scan of a sheet is at. A row or a cell need not give its address. */
export function walker(): { at: Address; pass: Listeners['open'] } {
  return {
    at: { row: -1, column: -1 },
    pass(tag, attribute) {
      const { row, column } = this.at;
      if (tag === 'c') this.at = attribute('r') ? addressOf(attribute('r')) : { row, column: column + 1 };
      if (tag === 'row') this.at = { row: Number(attribute('r') || row + 2) - 1, column: -1 };
    },
  };
}

export function surveyOf(sheet: Uint8Array): SheetSurvey {
  const faults: SheetSurvey['faults'][number][] = [];
  const merges: SheetSurvey['merges'][number][] = [];
  const hiddenRows: number[] = [];
  const hiddenColumns: [number, number][] = [];
  let [rows, columns, spanned] = [0, 0, 0];
  const place = walker();
  let cell = { type: '', hasFormula: false, isSaved: false, value: '' };
  let isInValue = false;
  scan(sheet, {
    open(tag, attribute) {
      const isHidden = (): boolean => ['1', 'true'].includes(attribute('hidden'));
      isInValue = tag === 'v' || tag === 't';
      cell.isSaved ||= isInValue;
      cell.hasFormula ||= tag === 'f';
      place.pass(tag, attribute);
      if (tag === 'c') {
        cell = { type: attribute('t'), hasFormula: false, isSaved: false, value: '' };
      } else if (tag === 'row') {
        if (isHidden()) hiddenRows.push(place.at.row);
      } else if (tag === 'col' && isHidden())
        hiddenColumns.push([Number(attribute('min')) - 1, Number(attribute('max')) - 1]);
      else if (tag === 'mergeCell') {
        const [from, to = from] = attribute('ref').split(':').map(addressOf);
        merges.push({ name: attribute('ref'), from, to });
      }
    },
    text: (text) => void (isInValue && (cell.value += text)),
    close(tag) {
      const { at } = place;
      isInValue = false;
      if (tag === 'row') spanned += at.column + 1;
      if (tag === 'sheetData') spanned += at.row + 1;
      if (tag !== 'c' || !(cell.value || cell.hasFormula)) return;
      [rows, columns] = [Math.max(rows, at.row + 1), Math.max(columns, at.column + 1)];
      // A formula may well give the empty string, which is saved as text.
      const isUnsaved = !cell.value && !(cell.isSaved && ['str', 'inlineStr'].includes(cell.type));
      if (cell.type === 'e' || isUnsaved)
        faults.push({ ...at, text: cell.value || '#(a formula with no result)' });
    },
  });
  return { rows, columns, spanned, faults, merges, hiddenRows, hiddenColumns };
}
