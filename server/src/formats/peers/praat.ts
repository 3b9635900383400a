import { fromValues } from '../../engine/ot/hierarchy';
import { ConstraintIndex } from '../constraint-index';
import { syntax, type Finding } from '../finding';
import type { Sheet } from '../sheet/sheet';
import { quoted, startOf, type Token } from '../text';
import { SheetBuilder } from '../sheet/builder';

type Kind = 'string' | 'number' | 'word';
/** A string may hold a line break, as the names in Praat's own tongue-root grammar do. */
const PATTERN = /"([^"\n]*(?:""[^"\n]*)*(?=")|[^"]*(?="(?:\s|$)))"|!.*|[^\s"!]+/g;
const WEIGHTED = /^<(Harmonic|Linear|Positive|Maximum)/;

/** Praat reads only quoted strings, free-standing numbers and <words>. Labels and line breaks are decoration. */
class PraatText {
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

  /** The next item. If it is of another kind, that is the file's fault, and nothing more is read. */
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

  /** Reads a count, and then that many things. */
  many<T>(what: string, read: () => T): T[] {
    const count = Number(this.take('number', `the number of ${what}`).text);
    const things: T[] = [];
    while (things.length < count && !this.fault) things.push(read());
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

export function readOtGrammar(lines: readonly string[]): Sheet {
  const text = new PraatText(lines);
  const findings: Finding[] = [];
  const builder = new SheetBuilder(lines, findings);
  text.take('string', '"ooTextFile"');
  const kind = text.take('string', '"OTGrammar 2"');
  const version = /^OTGrammar(?: (\d))?$/.exec(kind.text);
  if (!version)
    return builder.finish('Praat', {
      findings: [
        syntax(
          kind.span,
          'This is no OTGrammar. Open the OTGrammar, and name its PairDistribution with --pairs.',
        ),
      ],
    });
  const strategy = version[1] ? text.take('word', 'a decision strategy').text : '';
  if (version[1] === '2') text.take('number', 'the leak');
  const constraints = text.many('constraints', () => {
    const [name, value] = [
      text.take('string', 'a constraint’s name'),
      Number(text.take('number', 'a ranking value').text),
    ];
    text.take('number', 'a disharmony');
    if (version[1] === '2') text.take('number', 'a plasticity');
    return { name, value: Number.isFinite(value) ? value : 0 };
  });
  builder.header(constraints.map(({ name }) => name));
  const constraint = (): Token[] => {
    const { text: number, span } = text.take('number', 'a constraint’s number');
    return [{ text: constraints[Number(number) - 1]?.name.text ?? `number ${number}`, span }];
  };
  const fixed = text.many('fixed rankings', () => [constraint(), constraint()]);
  text.many('tableaux', () => {
    builder.open(text.take('string', 'an input'));
    text.many('candidates', () => {
      const name = text.take('string', 'a candidate');
      const counts = constraints.map(() => text.take('number', 'a count of violations'));
      builder.row({ ...name, text: name.text || '∅' }, undefined, {
        texts: counts.map((count) => count.text),
        at: (column) => counts[column],
      });
    });
  });
  if (text.fault) return new SheetBuilder(lines, [text.fault]).finish('Praat');
  findings.push(...text.faults());
  const names = builder.constraints.map((name) => name.text);
  const values = constraints
    .slice(0, names.length)
    .map(({ value }) => (strategy.startsWith('<Exponential') ? Math.min(1e12, Math.exp(value)) : value));
  return builder.finish('Praat', {
    restrictions: new ConstraintIndex(names).restrictions(fixed, findings),
    values: fromValues(
      values,
      WEIGHTED.test(strategy) || strategy.startsWith('<Exponential') ? 'weights' : 'sum',
    ),
  });
}

export interface PairWeight {
  /** A distribution of what is heard names no inputs. */
  readonly input?: Token;
  readonly output: Token;
  readonly weight: Token;
}

/** Reads a PairDistribution, or a Distributions. */
export function readPairs(lines: readonly string[], findings: Finding[]): PairWeight[] {
  const text = new PraatText(lines);
  text.take('string', '"ooTextFile"');
  const kind = text.next?.kind === 'string' ? text.take('string', '"PairDistribution"').text : '';
  const pairs = kind === 'Distributions' ? outputsIn(text) : pairsIn(text);
  findings.push(...text.faults());
  return text.fault ? [] : pairs;
}

function outputsIn(text: PraatText): PairWeight[] {
  const columns = text.many('columns', () => text.take('string', 'a column’s label'));
  if (columns.length !== 1)
    text.fault ??= syntax(
      startOf(0),
      'This file has several distributions. In Praat, extract the one column to learn from.',
    );
  return text.many('rows', () => ({
    output: text.take('string', 'a form'),
    weight: text.take('number', 'a weight'),
  }));
}

function pairsIn(text: PraatText): PairWeight[] {
  return text.many('pairs', () => {
    const pair = {
      input: text.take('string', 'an input'),
      output: text.take('string', 'an output'),
      weight: text.take('number', 'a weight'),
    };
    // The Hidden Structure Suite adds columns of its own.
    while (text.next?.kind === 'number' && text.next.span.line === pair.weight.span.line)
      text.take('number', '');
    return pair;
  });
}
