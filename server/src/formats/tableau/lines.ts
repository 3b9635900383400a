/** Finds the pipe table around a line without parsing the file, for keystrokes and pastes. */
import { alignedAs, isRule, rowOf } from './pipes';

/** The lines of a text. An editor's buffer can stand for them without being copied. */
export interface Lines {
  at(line: number): string | undefined;
}

export const isComment = (text = ''): boolean => /^\s*#/.test(text);

export const isBlankOrComment = (text: string): boolean => /^\s*(#|$)/.test(text);

export const mayBeRow = (text: string): boolean => !isComment(text) && !/^\s*[a-z]+:(\s|$)/i.test(text);

export function isRow(text = ''): boolean {
  return text.includes('|') && mayBeRow(text);
}

/** Whether a row opens with a bar and has none after its last cell. */
export const isOpen = (text: string): boolean => /^\s*\|/.test(text) && !/(?<!\\)\|\s*$/.test(text);

/** The lines of the table around a row, without the comments among them. */
export function tableAround(lines: Lines, line: number): number[] {
  const reach = (step: number): number[] => {
    const found: number[] = [];
    for (let at = line + step; at >= 0; at += step) {
      const text = lines.at(at);
      if (isRow(text)) found.push(at);
      else if (!isComment(text)) break;
    }
    return found;
  };
  return [...reach(-1).reverse(), line, ...reach(1)];
}

/** A file's lines, for finding its tables. In a file of paradigms an empty line ends no table, so it is given as a comment. */
export function tableLines({ kind, lines }: { readonly kind?: string; readonly lines: Lines }): Lines {
  return kind === 'paradigms'
    ? { at: (line) => (lines.at(line)?.trim() === '' ? '#' : lines.at(line)) }
    : lines;
}

/** The line that names a table's columns. */
export function headerIn(lines: Lines, table: readonly number[]): number {
  return table.find((at) => /[^\s|]/.test(lines.at(at)!) && !isRule(lines.at(at)!)) ?? table[0];
}

/** All the lines, with the table around `line` aligned. */
export function alignedAround(lines: readonly string[], line: number, kind?: string): string[] {
  const table = tableAround(tableLines({ kind, lines }), line);
  const old = table.map((at) => lines[at]);
  const next = [...lines];
  alignedAs(old, old.map(rowOf)).forEach((text, i) => (next[table[i]] = text));
  return next;
}
