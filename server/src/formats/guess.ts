/** Tells the kind of a text that has no file name yet. */
import { isSlashed } from './notation/forms';
import { ARROW, hasSign } from './notation/signs';
import { isComment, isRow } from './tableau/lines';
import { rowOf } from './tableau/pipes';

const MAPPING = new RegExp(String.raw`^\s*/[^/|\t]+/\s*${ARROW}\s*\S[^|\t]*$`, 'u');
const STRESSED_WORD = /^\s*[^\s|:]*[ˈˌ][^\s|:]+\s*$/;
const LIST_SETTING = /^\s*(constraints|hierarchy|secondary|derivation|level):\s/i;
const MARK = /^[\d\s*!.,WLe]*$/;

/** Whether a line is an input with its output, as a word list has them. */
export const isMapping = (line: string): boolean => MAPPING.test(line);

/** The format that some lines clearly have. Undefined while they could be several, as half-typed lines can. */
export function evidentFormat(all: readonly string[]): 'ot-tableau' | 'ot-data' | 'ot-paradigm' | undefined {
  const lines = all.filter((line) => !isComment(line));
  const [header, ...rows] = lines
    .filter(isRow)
    .map(rowOf)
    .filter((row) => row !== 'rule');
  const hasWords = lines.some((line) => isMapping(line) || STRESSED_WORD.test(line));
  if (!header) return hasWords || lines.some((line) => LIST_SETTING.test(line)) ? 'ot-data' : undefined;
  if (hasWords) return undefined;
  if (isSlashed(header[0] ?? '') || rows.some(([first = '']) => hasSign(first))) return 'ot-tableau';
  const cells = rows.flatMap((row) => row.slice(1)).filter(Boolean);
  if (cells.length < 4) return undefined;
  if (cells.every((cell) => MARK.test(cell))) return 'ot-tableau';
  const isForm = (cell: string): boolean => cell === '?' || (cell.length > 1 && !MARK.test(cell));
  return cells.every(isForm) && !header.includes('overt') ? 'ot-paradigm' : undefined;
}
