import type { Candidate } from '../../engine/ot/model';
import type { Fix } from '../../formats/finding';
import { cellsOf, readCandidateCell } from '../../formats/pipes';
import type { SheetStudy } from '../sheet-study';

/** The fix that moves the winner's mark to another row, where a pipe table has such a mark to move. */
export function moveMark(from: Candidate, to: Candidate, study: SheetStudy): Fix[] {
  const [old, next] = [study.spanOf(from)!, study.spanOf(to)!];
  const [cell] = cellsOf(study.document.lines[old.line] ?? '', old.line);
  const { mark, name } = cell ? readCandidateCell(cell) : {};
  if (!mark || name?.text !== from.parse) return [];
  const gap = /^[\s\uFE0E\uFE0F]*/.exec(study.document.lines[old.line].slice(mark.span.end))![0];
  const edits = [
    { span: { ...mark.span, end: mark.span.end + gap.length }, text: '' },
    { span: { ...next, end: next.start }, text: `${mark.text} ` },
  ];
  return [{ title: `Make ${to.parse} the winner`, edits }];
}
