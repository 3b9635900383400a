import { readAs, syntax, type Finding } from '../finding';
import { quoted, startOf, type Token } from '../text';
import { fromPraat } from './praat-names';

type Kind = 'string' | 'number' | 'word';
/** A string may hold a line break, as the names in Praat's own tongue-root grammar do. */
const PATTERN = /"([^"\n]*(?:""[^"\n]*)*(?=")|[^"]*(?="(?:\s|$)))"|!.*|[^\s"!]+/g;

/** Praat reads only quoted strings, free-standing numbers and <words>. Labels and line breaks are decoration. */
export class PraatText {
  private readonly items: (Token & { kind: Kind })[] = [];
  private at = 0;
  fault?: Finding;

  constructor(lines: readonly string[]) {
    let line = 0;
    let lineStart = 0;
    for (const { 0: whole, 1: inner, index } of lines.join('\n').matchAll(PATTERN)) {
      while (index > lineStart + lines[line].length) lineStart += lines[line++].length + 1;
      const start = index - lineStart;
      const span = { line, start, end: Math.min(start + whole.length, lines[line].length) };
      // Praat would skip stars as a label and shift every count after them, so they are read here.
      const kind =
        inner !== undefined
          ? 'string'
          : /^([-+]?[\d.]+(e[-+]?\d+)?|\*+)$/i.test(whole)
            ? 'number'
            : /^<\w+>$/.test(whole)
              ? 'word'
              : undefined;
      if (kind)
        this.items.push({ kind, span, text: inner?.replaceAll('""', '"').replaceAll('\n', ' ') ?? whole });
    }
  }

  get next(): (Token & { kind: Kind }) | undefined {
    return this.fault ? undefined : this.items[this.at];
  }

  /** Takes the next item. If that is of another kind, the error is kept in `fault` and nothing more is read. */
  take(kind: Kind, what: string): Token {
    const item = this.next;
    if (item?.kind === kind) return this.items[this.at++];
    const span = (item ?? this.items.at(-1))?.span ?? startOf(0);
    this.fault ??= syntax(
      span,
      item
        ? `Praat expects ${what} here, and not ${quoted(item.text)}.`
        : `The file ends where Praat expects ${what}.`,
    );
    return { text: '0', span };
  }

  /** The next string, as Praat would draw it. */
  name(what: string): Token {
    const { text, span } = this.take('string', what);
    return { text: fromPraat(text.trim()), span };
  }

  /**
   * Reads the file's one object, or each of a Collection's, by the reader of its class. Other classes are passed over.
   * @param unnamed the class of a file that names none.
   */
  objects(readers: Readonly<Record<string, (kind: Token) => void>>, findings: Finding[], unnamed = ''): void {
    const readerOf = (kind = ''): ((kind: Token) => void) | undefined =>
      new Map(Object.entries(readers)).get(kind.replace(/ \d$/, ''));
    const { span } = this.take('string', '"ooTextFile"');
    const kind = this.next?.kind === 'string' ? this.take('string', 'a class') : { text: unnamed, span };
    if (kind.text !== 'Collection') return readerOf(kind.text)?.(kind);
    this.many('objects', () => {
      if (!this.next) return;
      const own = this.take('string', 'a class');
      const name = this.take('string', 'an object’s name');
      const read = readerOf(own.text);
      if (read) return read(own);
      findings.push(
        readAs(
          own.span,
          `The ${own.text} ${quoted(name.text)} is not read, nor is any other object up to the next grammar or distribution.`,
        ),
      );
      while (this.next && !(this.next.kind === 'string' && readerOf(this.next.text))) this.at++;
    });
  }

  /** Reads a count, and then that many things. */
  many<T>(what: string, read: () => T): T[] {
    const count = Number(this.take('number', `the number of ${what}`).text);
    const things: T[] = [];
    while (things.length < Math.min(count, this.items.length) && !this.fault) things.push(read());
    return things;
  }

  faults(): Finding[] {
    const extra =
      this.next &&
      syntax(
        this.next.span,
        'This stands after the last item that the file’s counts announce, so Praat would drop it.',
      );
    return [this.fault ?? extra ?? []].flat();
  }
}

export function isPraatText(lines: readonly string[]): boolean {
  return lines.slice(0, 8).some((line) => /"ooTextFile/.test(line));
}
