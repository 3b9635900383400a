/**
 * Tables whose rows do not have the cells of their header, as when a name has just been typed into it. The text cannot
 * tell which name is the new one. The header as it stood before can, and without that the user is asked.
 */
import { cached, range } from '../../engine/lists';
import type { Finding, Fix } from '../finding';
import { listed, plural, type Edit } from '../text';
import { headerIn, isComment, isRow, tableAround, tableLines, type Lines } from './lines';
import { cellBounds, cellsOf, isRule } from './pipes';

/** The cells of each header as it stood while it was typed in, the latest first. */
export type FormerHeaders = readonly (readonly string[])[];

const MOST_REMEMBERED = 200;
const MOST_OFFERED = 8;
/** A longer table is not typed by hand, and each of its fixes is large. */
const MANY_ROWS = 500;

const textsOf = (row: string): string[] => cellsOf(row, 0).map(({ text }) => text);

/** Whether a row has something to lose by a shift of its cells. */
export const hasMarks = (row: string): boolean => !isRule(row) && textsOf(row).slice(1).some(Boolean);

/** The places of the cells that a header has beyond a shorter one. Nothing if it differs in another way. */
function placesBeyond(shorter: readonly string[], longer: readonly string[]): number[] | undefined {
  const places: number[] = [];
  longer.forEach((name, i) => name !== shorter[i - places.length] && places.push(i));
  return places.length > 0 && places.length === longer.length - shorter.length ? places : undefined;
}

/** A table as far as the widths of its rows go. */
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
    this.names = textsOf(this.text(this.header));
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

  /** The width of the first row that has marks, and has not the header's width. */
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

  /** The columns that the header has gained since it had so many. */
  gainedSince(width: number, former: FormerHeaders): number[] | undefined {
    return former
      .map((old) => (old.length === width ? placesBeyond(old, this.names) : undefined))
      .find(Boolean);
  }

  /** Changes the cells of every row of one width. */
  edits(width: number, change: (cells: string[], empty: string) => string[]): Edit[] {
    return this.rowsOf(width).map((line) => {
      const old = this.text(line);
      const text = `| ${change(textsOf(old), isRule(old) ? '-' : '').join(' | ')} |`;
      return { span: { line, start: 0, end: old.length }, text };
    });
  }

  /** Gives the rows that lack them an empty cell in each of these columns. */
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
      // A header is ragged at every key of a new name, and few of these fixes are ever looked at.
      get edits() {
        return opening();
      },
    };
  }

  /** The columns whose names no other line has. */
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
    for (const name of isRow(text) ? textsOf(text) : isComment(text) ? [] : text.split(/[,;:=]|>>/))
      counts.set(name.trim(), (counts.get(name.trim()) ?? 0) + 1);
  return counts;
}

/** Adds the header on a line that is about to change. Once its rows fit it, those that it has grown or shrunk from are forgotten. */
export function remembering(former: FormerHeaders, lines: Lines, line: number): FormerHeaders {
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
 * Gives each name that was typed into the header of a table its empty column. Nothing where it is not known which are new.
 * @param typedAt the column in which the header's cursor stands at the end of a name. It tells where nothing is remembered.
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

/** Works something out for the row on a line, and keeps it for the others of its table that are as wide. */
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

/** By line: the ways to mend a row with too few cells or too many, and with it the others that are as wide. */
export const raggedRowFixes = (lines: Lines): ((line: number) => Fix[]) => byWidth(lines, waysToMend);

function waysToMend(table: Table, width: number): Fix[] {
  const wanted = table.names.length;
  if (width === wanted) return [];
  const rows = table.rowsOf(width).map((at) => table.text(at));
  if (width > wanted) {
    const isSpare = rows.every((row) => isRule(row) || !textsOf(row).slice(wanted).some(Boolean));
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

/** Where the typing shows which column was added or deleted, a ragged row has just the fix that follows suit. */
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
