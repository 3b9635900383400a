import type { Pair } from '../../engine/ot/erc';
import type { Fix } from '../../formats/finding';
import { cellsOf, readCandidateCell } from '../../formats/tableau/pipes';
import type { SheetStudy } from '../sheet-study';

/** The fix that moves the winner's mark to another row, where one such mark in a pipe table is all that makes it win. */
export function moveMark(
  { datum, winner: from, loser: to }: Pick<Pair, 'datum' | 'winner' | 'loser'>,
  study: SheetStudy,
): Fix[] {
  const [old, next] = [study.spanOf(from)!, study.spanOf(to)!];
  const [cell] = cellsOf(study.document.lines[old.line] ?? '', old.line);
  const { mark, name } = cell ? readCandidateCell(cell) : {};
  if (!mark || name?.text !== from.parse) return [];
  const { rows } = study.tableOf(datum);
  if (rows.some((row) => row.frequency !== undefined || (row.winner && row.candidate !== from))) return [];
  // A label needs a space after it.
  const filler = /[.)]/.test(study.document.lines[old.line][mark.span.start - 1] ?? '') ? ' ' : '';
  const gap = /^[\s\uFE0E\uFE0F]*/.exec(study.document.lines[old.line].slice(mark.span.end))![0];
  const edits = [
    { span: { ...mark.span, end: mark.span.end + gap.length }, text: filler },
    { span: { ...next, end: next.start }, text: `${mark.text} ` },
  ];
  return [{ title: `Make ${to.parse} the winner`, edits }];
}
