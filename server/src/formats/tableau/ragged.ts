/**
 * Ragged tables: those whose rows have more or fewer cells than the header, as when a name has just been typed into it. The
 * text alone cannot tell which name is new. An earlier state of the header can, and without one the user is asked.
 */
import { cached, range } from '../../engine/lists';
import type { Finding, Fix } from '../finding';
import { listed, plural, type Edit } from '../text';
import { headerIn, isComment, isRow, tableAround, tableLines, type Lines } from './lines';
import { cellBounds, cellTexts, isRule } from './pipes';

/** The earlier states of the headers that the user has typed in, the latest first. */
export type FormerHeaders = readonly (readonly string[])[];

const MOST_REMEMBERED = 200;
const MOST_OFFERED = 8;
/** A table with more rows gets just one fix, since each fix rewrites every row. */
const MANY_ROWS = 500;

/** Whether a row has anything after its first cell, which could end up under the wrong heading. */
export const hasMarks = (row: string): boolean => !isRule(row) && cellTexts(row).slice(1).some(Boolean);

/** The columns that were inserted into `shorter` to give `longer`. Undefined if the two differ in another way. */
function placesBeyond(shorter: readonly string[], longer: readonly string[]): number[] | undefined {
  const places: number[] = [];
  longer.forEach((name, i) => name !== shorter[i - places.length] && places.push(i));
  return places.length > 0 && places.length === longer.length - shorter.length ? places : undefined;
}

/** A table's header, and the number of cells in each of its rows. */
class Table {
  readonly header: number;
  readonly names: readonly string[];
  readonly body: readonly number[];
  private readonly widths = new Map<number, number>();

  constructor(
    private readonly lines: Lines,
    line: number,
  ) {
    const all = tableAround(lines, line);
    this.header = headerIn(lines, all);
    this.names = cellTexts(this.text(this.header));
    this.body = all.filter((at) => at > this.header);
  }

  text(line: number): string {
    return this.lines.at(line)!;
  }

  widthAt(line: number): number {
    return cached(this.widths, line, () => cellBounds(this.text(line)).length / 2);
  }

  rowsOf(width: number): number[] {
    return this.body.filter((at) => this.widthAt(at) === width);
  }

  /** The number of cells in the first ragged row that has marks. */
  get oddWidth(): number | undefined {
    const odd = this.body.find((at) => this.widthAt(at) !== this.names.length && hasMarks(this.text(at)));
    return odd === undefined ? undefined : this.widthAt(odd);
  }

  /** Whether it is the header that has grown, and not one row that was left short. */
  get hasGrown(): boolean {
    const { oddWidth = Infinity, names } = this;
    const hasKeptUp = (at: number): boolean =>
      this.widthAt(at) >= names.length && (isRule(this.text(at)) || hasMarks(this.text(at)));
    return oddWidth < names.length && !this.body.some(hasKeptUp);
  }

  /** The columns that were added to the header since it had `width` cells. */
  gainedSince(width: number, former: FormerHeaders): number[] | undefined {
    return former
      .map((old) => (old.length === width ? placesBeyond(old, this.names) : undefined))
      .find(Boolean);
  }

  /** Changes the cells of every row of one width. */
  edits(width: number, change: (cells: string[], empty: string) => string[]): Edit[] {
    return this.rowsOf(width).map((line) => {
      const old = this.text(line);
      const text = `| ${change(cellTexts(old), isRule(old) ? '-' : '').join(' | ')} |`;
      return { span: { line, start: 0, end: old.length }, text };
    });
  }

  /** The edits that insert empty cells at these columns, in the rows that lack them. */
  opening(places: readonly number[]): Edit[] {
    return this.edits(this.names.length - places.length, (cells, empty) =>
      places.reduce((all, place) => all.toSpliced(place, 0, empty), cells),
    );
  }

  openingFix(places: readonly number[]): Fix {
    const names = places.map((place) => this.names[place] || 'the new heading');
    const opening = (): Edit[] => this.opening(places);
    return {
      title: `Add ${plural(places.length, 'empty cell')} under ${listed(names)}`,
      // The edits are made lazily: this runs at every keystroke in a new name, and few of the fixes are ever shown.
      get edits() {
        return opening();
      },
    };
  }

  /** The columns whose names occur on no other line, and so are likely the new ones. */
  get unfamiliar(): number[] {
    const counts = cached(namings, this.lines, () => timesNamed(this.lines));
    return range(this.names.length).filter((i) => i > 0 && (counts.get(this.names[i]) ?? 0) <= 1);
  }
}

const namings = new WeakMap<Lines, Map<string, number>>();

/** How often each name stands in a cell or in the list of a setting. */
function timesNamed(lines: Lines): Map<string, number> {
  const counts = new Map<string, number>();
  for (let at = 0, text; (text = lines.at(at)) !== undefined; at++)
    for (const name of isRow(text) ? cellTexts(text) : isComment(text) ? [] : text.split(/[,;:=]|>>/))
      counts.set(name.trim(), (counts.get(name.trim()) ?? 0) + 1);
  return counts;
}

/**
 * Records the header on a line that is about to change. Once the rows fit the header again, its earlier states are
 * forgotten.
 */
export function rememberHeader(former: FormerHeaders, lines: Lines, line: number): FormerHeaders {
  if (!isRow(lines.at(line))) return former;
  const table = new Table(lines, line);
  const { names } = table;
  const isPast = (old: readonly string[]): boolean =>
    placesBeyond(old, names) !== undefined || placesBeyond(names, old) !== undefined;
  const kept =
    former.some(isPast) && table.oddWidth === undefined ? former.filter((old) => !isPast(old)) : former;
  if (line !== table.header) return kept;
  return [names, ...kept.filter((old) => old.join('|') !== names.join('|'))].slice(0, MOST_REMEMBERED);
}

/**
 * Inserts an empty column under each name that was typed into a header. Undefined if it is not known which names are new.
 * @param typedAt the column whose name the cursor is at the end of. It decides if no earlier header is remembered.
 */
export function newColumns(
  lines: Lines,
  line: number,
  former: FormerHeaders,
  typedAt?: number,
): { places: readonly number[]; edits: Edit[] } | undefined {
  const table = new Table(lines, line);
  const width = table.oddWidth;
  if (width === undefined) {
    // Rows without marks come out the same wherever their empty cells go.
    const short =
      line === table.header ? table.body.find((at) => table.widthAt(at) < table.names.length) : undefined;
    const last = short === undefined ? undefined : range(table.names.length).slice(table.widthAt(short));
    return last && { places: last, edits: table.opening(last) };
  }
  const isTyped = (place: number): boolean =>
    line === table.header &&
    width === table.names.length - 1 &&
    table.hasGrown &&
    table.unfamiliar.includes(place);
  const places = table.gainedSince(width, former) ?? (typedAt && isTyped(typedAt) ? [typedAt] : undefined);
  return places && { places, edits: table.opening(places) };
}

/** Whether a table's marks may stand under the wrong names, since its header has more cells than any of its rows. */
export const hasGrown = (lines: Lines, line: number): boolean => new Table(lines, line).hasGrown;

/** A function from a line to the result of `work`, which is computed once for all of a table's rows of that width. */
function byWidth<T>(lines: Lines, work: (table: Table, width: number) => T): (line: number) => T {
  const known = new Map<number, T>();
  return (line) => {
    if (!known.has(line)) {
      const table = new Table(lines, line);
      const width = table.widthAt(line);
      const result = work(table, width);
      for (const at of [line, ...table.rowsOf(width)]) known.set(at, result);
    }
    return known.get(line)!;
  };
}

/** The fixes for the ragged row on a line. Each also mends the table's other rows of that width. */
export const raggedRowFixes = (lines: Lines): ((line: number) => Fix[]) => byWidth(lines, fixesForWidth);

function fixesForWidth(table: Table, width: number): Fix[] {
  const wanted = table.names.length;
  if (width === wanted) return [];
  const rows = table.rowsOf(width).map((at) => table.text(at));
  if (width > wanted) {
    const isSpare = rows.every((row) => isRule(row) || !cellTexts(row).slice(wanted).some(Boolean));
    const edits = table.edits(width, (cells) => cells.slice(0, wanted));
    return isSpare ? [{ title: 'Remove the empty cells at its end', edits }] : [];
  }
  const from = (start: number): number[] => range(wanted - width).map((i) => start + i);
  if (!rows.some(hasMarks)) return [table.openingFix(from(width))];
  const unfamiliar = table.hasGrown ? table.unfamiliar : [];
  const runs = range(width).map((i) => from(width - i));
  const others = runs.filter((run) => run.join() !== unfamiliar.join());
  return [...(unfamiliar.length === wanted - width ? [unfamiliar] : []), ...others]
    .slice(0, rows.length > MANY_ROWS ? 1 : MOST_OFFERED)
    .map((places) => table.openingFix(places));
}

/** Narrows the fixes of each ragged row to one, where the earlier headers show which column was added or deleted. */
export function withTypedColumns(
  findings: readonly Finding[],
  document: Parameters<typeof tableLines>[0],
  former: FormerHeaders,
): readonly Finding[] {
  if (former.length === 0) return findings;
  const lines = tableLines(document);
  const fixAt = byWidth(lines, (table, width) => followingHeader(table, width, former));
  return findings.map((finding) => {
    const { code, span } = finding;
    const fix = code === 'syntax' && isRow(lines.at(span.line)) && fixAt(span.line);
    return fix ? { ...finding, fixes: [fix] } : finding;
  });
}

function followingHeader(table: Table, width: number, former: FormerHeaders): Fix | undefined {
  const gained = table.gainedSince(width, former);
  if (gained) return table.openingFix(gained);
  const old = former.find((each) => each.length === width && placesBeyond(table.names, each));
  const lost = old && placesBeyond(table.names, old)!;
  return (
    lost && {
      title: `Remove the cells that stood under ${listed(lost.map((place) => old[place] || 'the deleted heading'))}`,
      edits: table.edits(width, (cells) => cells.filter((_, i) => !lost.includes(i))),
    }
  );
}
