/** What some edits make of a text, and of the places in it. */
import { splitLines, type Edit, type Span } from '../text';

const lastOf = ({ span, to = span }: Edit): Pick<Span, 'line' | 'end'> => to;

/** Edits that start at one place come out in the order in which they are given, as in an editor. */
export function editedText(lines: readonly string[], edits: readonly Edit[]): string {
  const starts = [0];
  for (const { length } of lines) starts.push(starts.at(-1)! + length + 1);
  const whole = lines.join('\n');
  let [text, done] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.span.line - b.span.line || a.span.start - b.span.start)) {
    const { line, end } = lastOf(edit);
    text += whole.slice(done, starts[edit.span.line] + edit.span.start) + edit.text;
    done = starts[line] + end;
  }
  return text + whole.slice(done);
}

/** An edit for each line that differs, between two texts of as many lines. */
export function changedLines(from: readonly string[], to: readonly string[]): Edit[] {
  return to.flatMap((text, line) =>
    text === from[line] ? [] : { span: { line, start: 0, end: from[line].length }, text },
  );
}

/** The line on which a place stands after the edits. A place that they replace stays as far down in the new text. */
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
