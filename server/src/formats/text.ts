/** A stretch of one line. Lines count from 0, and columns in UTF-16 units of the untouched text. */
export interface Span {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** A piece of a file, with its place. */
export interface Token {
  readonly text: string;
  readonly span: Span;
}

export interface Edit {
  readonly span: Span;
  readonly text: string;
  /** Where the replaced text ends, if that is on a later line than `span`. */
  readonly to?: Pick<Span, 'line' | 'end'>;
  /** Whether the cursor goes to the end of the new text. */
  readonly takesCursor?: boolean;
}

const MOST_STRETCHES = 30;

export function splitLines(text: string): string[] {
  return text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
}

/** Joins the lines of a text that are not empty, each trimmed. */
export function onOneLine(text: string, separator: string): string {
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  return lines.join(separator);
}

export function tokenAt(line: number, start: number, raw: string): Token {
  const text = raw.trim();
  const from = start + (text ? raw.length - raw.trimStart().length : 0);
  return { text, span: { line, start: from, end: from + text.length } };
}

/** A trimmed part of a token. */
export function slice({ text, span }: Token, from: number, to = text.length): Token {
  return tokenAt(span.line, span.start + from, text.slice(from, to));
}

/** The parts of a token that a global pattern matches. */
export function matchesIn(token: Token, pattern: RegExp): Token[] {
  return [...token.text.matchAll(pattern)].map(({ index, 0: { length } }) =>
    slice(token, index, index + length),
  );
}

/** The match of a sticky pattern that starts exactly at `at`. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function startOf(line: number): Span {
  return { line, start: 0, end: 0 };
}

export function endOf({ line, end }: Span): Span {
  return { line, start: end, end };
}

/** The one edit of whole lines that turns some lines into others. */
export function difference(
  from: readonly string[],
  to: readonly string[],
): Required<Omit<Edit, 'takesCursor'>> | undefined {
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  if (head === from.length && head === to.length) return undefined;
  head = Math.min(head, shorter - 1);
  while (head + tail < shorter - 1 && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const last = from.length - 1 - tail;
  return {
    span: startOf(head),
    to: { line: last, end: from[last].length },
    text: to.slice(head, to.length - tail).join('\n'),
  };
}

/** The key by which names and forms are compared. It uses NFC, since NFKC would turn tʰ into th. */
export function keyOf(name: string): string {
  return /^[ -~]*$/.test(name) ? name.trim() : name.normalize('NFC').replace(/\s/g, ' ').trim();
}

/** A user's text inside a message, cut short if it is very long. */
export function quoted(text: string): string {
  return `“${text.length > 80 ? `${text.slice(0, 80)}…` : text}”`;
}

export function plural(count: number | bigint, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${Number(count) === 1 ? one : many}`;
}

/** “line 3”, or “lines 3–5, 9 and 12”. A very long list ends in “and 40 more”. */
export function linesOf(spans: readonly Pick<Span, 'line'>[]): string {
  const numbers = [...new Set(spans.map(({ line }) => line + 1))].sort((a, b) => a - b);
  const stretches: number[][] = [];
  for (const number of numbers) {
    if (stretches.at(-1)?.at(-1) === number - 1) stretches.at(-1)!.push(number);
    else stretches.push([number]);
  }
  const shown = stretches
    .slice(0, MOST_STRETCHES)
    .flatMap((own) => (own.length > 2 ? [`${own[0]}–${own.at(-1)}`] : own.map(String)));
  const rest = stretches.slice(MOST_STRETCHES).flat().length;
  return `${numbers.length > 1 ? 'lines' : 'line'} ${listed(rest > 0 ? [...shown, `${rest.toLocaleString('en')} more`] : shown)}`;
}

/** "a", "a and b", "a, b and c". Loading `Intl.ListFormat` would add a tenth to a short run. */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}
