import { uniqueBy } from '../../engine/lists';
import { TIE_RULES } from '../../engine/ot/hierarchy';
import { openSettings, type Document } from '../../formats/document';
import { BUILT_IN_GRAMMARS } from '../../formats/fsot/built-in';
import { CONSTRAINT_FORMS } from '../../formats/fsot/lexer';
import { declaredIndex, KEYWORDS } from '../../formats/fsot/read';
import { writeName } from '../../formats/notation/names';
import { escapeCell } from '../../formats/tableau/pipes';
import { SETTINGS } from '../../formats/settings';
import type { Span } from '../../formats/text';
import type { Position } from '../../protocol';
import { definitionOf, grammarBehind } from '../study/grammars';
import { USUAL_WEIGHTS } from '../../formats/words/stress-word';
import type { Sources } from '../study/sources';

export interface Completion {
  readonly text: string;
  /** What is shown and matched, if not the text. */
  readonly label?: string;
  readonly kind: 'constraint' | 'input' | 'keyword' | 'definition' | 'feature';
  readonly detail?: string;
}

/** What may stand at the cursor, and the text before the cursor that it would replace. */
export interface Completions {
  readonly span: Span;
  readonly suggestions: Completion[];
}

const MOST_PARTS = 5;

export const keywords = (words: readonly string[]): Completion[] =>
  words.map((text) => ({ text, kind: 'keyword' }));

/** @param known constraints to offer besides the file's own, as they must be written here. */
export function complete(
  document: Document,
  { line, character }: Position,
  linked: Sources['linked'] = {},
  known: readonly Completion[] = [],
): Completions {
  const before = (document.lines[line] ?? '').slice(0, character);
  const after = (boundary: RegExp, suggestions: Completion[]): Completions => {
    const starts = [0, ...[...before.matchAll(boundary)].map(({ index, 0: mark }) => index + mark.length)];
    const tails = starts.slice(-MOST_PARTS).map((start) => before.slice(start).trimStart());
    // A name may itself hold a separator, as Align(Stem, L) does.
    const typed =
      tails.find((tail) => suggestions.some(({ text }) => text.startsWith(tail))) ?? tails.at(-1)!;
    return {
      span: { line, start: before.length - typed.length, end: before.length },
      suggestions: uniqueBy(suggestions, ({ text }) => text),
    };
  };
  if (before.trimStart().startsWith('#')) return after(/$/g, []);
  if (document.kind === 'grammar') {
    const definitions = document.statements
      .filter((statement) => statement.kind === 'define')
      .filter(({ lastLine }) => lastLine <= line);
    const names = definitions.map(({ name, description }): Completion => ({
      text: name.text,
      kind: 'definition',
      detail: description,
    }));
    return after(
      /[^\p{L}\p{N}]/gu,
      /^\w*$/.test(before) ? keywords(KEYWORDS) : [...names, ...keywords(CONSTRAINT_FORMS)],
    );
  }

  const grammar = grammarBehind(document, linked);
  const own =
    document.kind === 'tableaux'
      ? document.constraints.filter(({ span }) => span.line !== line).map(({ text }) => text)
      : [];
  const constraints = (write: (name: string) => string): Completion[] => [
    ...[...own, ...(grammar ? declaredIndex(grammar).names : [])].map((name): Completion => ({
      text: write(name),
      kind: 'constraint',
      detail: grammar && definitionOf(name, grammar),
    })),
    ...known,
  ];
  const inList = /^\s*[a-z]+:|[,;{≫]|>>|\b(?:oo|xx)\b[\s(]*/gi;

  switch (/^\s*([a-z]+):/i.exec(before)?.[1].toLowerCase()) {
    case 'reading':
      return after(inList, keywords(TIE_RULES));
    case 'grammar':
      return after(/:/g, keywords([...BUILT_IN_GRAMMARS.keys()]));
    case 'derivation':
      return after(inList, keywords(['serial']));
    case 'level':
      return before.includes('=') ? after(/=|,|≫|>>/g, constraints(writeName)) : after(/$/g, []);
    case 'secondary':
      return after(inList, keywords(['unmarked']));
    case 'weights':
      return document.kind === 'tableaux'
        ? after(inList, constraints(writeName))
        : after(/:/g, keywords([USUAL_WEIGHTS]));
    case 'constraints': {
      const sets = grammar?.statements.flatMap((each) => (each.kind === 'set' ? each.name.text : [])) ?? [];
      return after(inList, [...keywords(sets), ...constraints(writeName)]);
    }
    case 'ranking':
    case 'forbid':
    case 'faithfulness':
    case 'restrict':
      return after(inList, constraints(writeName));
    case undefined:
      break;
    default:
      return after(/$/g, []);
  }
  if (document.kind === 'tableaux' && before.includes('|')) {
    const isHeader = !document.tables.some(
      ({ input, lastLine }) => input.span.line < line && line <= lastLine,
    );
    const inputs = document.tables
      .filter(({ input }) => input.span.line !== line)
      .map(({ input }): Completion => ({ text: escapeCell(input.text), kind: 'input' }));
    const inFirstCell = before.indexOf('|') === before.lastIndexOf('|') && before.trimStart().startsWith('|');
    return after(
      /(?<!\\)\|/g,
      !isHeader ? [] : inFirstCell ? inputs : [...constraints(escapeCell), ...keywords(['freq', 'overt'])],
    );
  }
  const unset = /^\s*[a-z]*$/i.test(before) ? openSettings(document) : [];
  const keys = unset.map((key): Completion => ({ text: `${key}: `, kind: 'keyword', detail: SETTINGS[key] }));
  return after(inList, document.kind === 'hierarchy' ? [...constraints(writeName), ...keys] : keys);
}
