import { syntax } from '../finding';
import { isLatex, NO_LATEX } from '../grids/foreign';
import { noLayout, readGrid } from '../grids/read';
import { emptySheet } from '../sheet/builder';
import type { Sheet } from '../sheet/sheet';
import { isBlankOrComment } from '../tableau/lines';
import { readTableau } from '../tableau/read';
import { startOf } from '../text';
import { readWords, type WordList } from '../words/read';
import { readOtGrammar } from './praat';
import { isPraatText } from './praat-text';

/** Reads a file whose name does not say what it is: another program's tableaux, or one of ours under another name. */
export function readPeer(lines: readonly string[]): Sheet | WordList {
  if (isPraatText(lines)) return readOtGrammar(lines);
  if (isLatex(lines)) return emptySheet(lines, 'unknown', [syntax(startOf(0), NO_LATEX)]);
  const sample = lines.filter((line) => !isBlankOrComment(line)).slice(0, 100);
  const most = (pattern: RegExp): boolean =>
    2 * sample.filter((line) => pattern.test(line)).length >= Math.max(1, sample.length);
  if (most(/^\s*\|[^\t]*\|[^\t]*\|\s*$/)) return readTableau(lines);
  const sheet = readGrid(lines);
  const hasRivals = sheet?.tables.some(({ rows }) => rows.length > 1);
  const list = !hasRivals && most(/1[LHS]\b|\b[LHS]1\b|ˈ/) ? readWords(lines) : undefined;
  if (list && (!sheet || list.words.length > 0)) return list;
  return sheet ?? emptySheet(lines, 'unknown', [noLayout(lines)]);
}
