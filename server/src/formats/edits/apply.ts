/** Applies edits to a text, and tracks where its places end up. */
import { splitLines, type Edit, type Span } from '../text';

const lastOf = ({ span, to = span }: Edit): Pick<Span, 'line' | 'end'> => to;

/** Edits that start at one place come out in the order in which they are given, as in an editor. */
export function editedText(lines: readonly string[], edits: readonly Edit[]): string {
  const starts = [0];
  for (const { length } of lines) starts.push(starts.at(-1)! + length + 1);
  const whole = lines.join('\n');
  let [text, done] = ['', 0];
  for (const edit of edits.toSorted(
    ({ span: a }, { span: b }) => a.line - b.line || a.start - b.start || a.end - b.end,
  )) {
    const { line, end } = lastOf(edit);
    text += whole.slice(done, starts[edit.span.line] + edit.span.start) + edit.text;
    done = starts[line] + end;
  }
  return text + whole.slice(done);
}

export function editedLines(lines: readonly string[], edits: readonly Edit[]): string[] {
  return editedText(lines, edits).split('\n');
}

/** An edit for each line that differs, between two texts of as many lines. */
export function changedLines(from: readonly string[], to: readonly string[]): Edit[] {
  return to.flatMap((text, line) =>
    text === from[line] ? [] : { span: { line, start: 0, end: from[line].length }, text },
  );
}

/**
 * The line that a place is on after the edits. A place inside replaced text keeps its offset in lines, as far as the new
 * text reaches.
 */
export function lineAfter({ line, start }: Span, edits: readonly Edit[]): number {
  return edits.reduce((moved, edit) => {
    const last = lastOf(edit);
    const [first, breaks] = [edit.span.line, edit.text.split('\n').length - 1];
    const isBefore = last.line < line || (last.line === line && last.end <= start);
    if (isBefore) return moved + breaks - (last.line - first);
    return first < line ? moved + Math.min(0, breaks - (line - first)) : moved;
  }, line);
}

/** Where the cursor goes in the edited text, if one of the edits takes it. No other edit may be on that one's line. */
export function cursorAfter(edits: readonly Edit[]): { line: number; character: number } | undefined {
  const own = edits.find(({ takesCursor }) => takesCursor);
  if (!own) return undefined;
  const typed = splitLines(own.text.replace(/\n+$/, ''));
  const others = edits.filter((edit) => edit !== own);
  return {
    line: lineAfter(own.span, others) + typed.length - 1,
    character: (typed.length > 1 ? 0 : own.span.start) + typed.at(-1)!.length,
  };
}
