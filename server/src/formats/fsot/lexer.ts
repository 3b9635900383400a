import { syntax, type Finding } from '../finding';
import { EMPTY_FORM } from '../notation/forms';
import { matchAt, type Span, type Token } from '../text';

/**
 * `word`: a bare symbol or a defined name. `call`: a name with `(` right after it. `symbol`: quoted or escaped.
 * `string`: in braces. `name`: a constraint's or a set's, which is no expression.
 */
export type LexemeKind = 'word' | 'call' | 'symbol' | 'string' | 'operator' | 'name';

export interface Lexeme extends Token {
  readonly kind: LexemeKind;
  /** The lexeme as it is typed, with any quotes or escapes. */
  readonly written: string;
}

const OPERATOR =
  /\[\.\.\]|\.\.\.|\.#\.|\.[xoPO]\.|\.[iul]|\(->\)|@->|->|\|\||,,|\^(?:[<>]?\d+|\{\d+,\d+\})|[[\]()|&~\\$*+/:;,_¬∘×∪∩-]/y;
const UNSUPPORTED = /=>|\(?<-[>@]?\)?|@>|->@|>@|\/\/\/?|\\\\\\?|\\\/|\.\/\.|\.[rfp12]\b\.?|<>/y;
const WORD = /(?:%.|[^\s!-&(-/:-<>@[-`{-~¬∘×∪∩→“”„])+/uy;
const SYMBOL = /"([^"]*)"|[“”„]([^“”"]*)[”“]/y;
const STRING = /\{([^}]*)\}/y;
const NAME = /"((?:[^"]|"")+)"|[“„]([^“”]+)[”“]|[^\s;"]+/y;

const SYNONYMS: Record<string, string | undefined> = {
  '¬': '~',
  '∘': '.o.',
  '×': '.x.',
  '∪': '|',
  '∩': '&',
  ε: '0',
  [EMPTY_FORM]: '0',
  Σ: '?',
  '0': '0',
  '?': '?',
};

/** The words after which a constraint's names end and its expression begins. */
export const CONSTRAINT_FORMS = ['counts', 'marks', 'aligns'] as const;

/** Splits a grammar into statements, each with its closing `;` where it has one. */
export function lex(
  lines: readonly string[],
  findings: Finding[],
): { statements: Lexeme[][]; comments: Span[] } {
  const statements: Lexeme[][] = [[]];
  const comments: Span[] = [];
  lines.forEach((text, line) => {
    for (let at = 0; at < text.length;) {
      if (/\s/.test(text[at])) at++;
      else if (text[at] === '#' || text[at] === '!')
        return void comments.push({ line, start: at, end: text.length });
      else {
        const lexeme = lexemeAt(text, line, at, expectsName(statements.at(-1)!));
        if ('message' in lexeme) findings.push(lexeme);
        else {
          statements.at(-1)!.push(lexeme);
          if (lexeme.kind === 'operator' && lexeme.text === ';') statements.push([]);
        }
        at = lexeme.span.end;
      }
    }
  });
  return { statements: statements.filter((statement) => statement.length > 0), comments };
}

/** In quotes, foma reads \u0259 as ə. */
function withCodePoints(text: string): string {
  return text.replace(/\\u([\da-fA-F]{4})/g, (_, digits: string) =>
    String.fromCharCode(parseInt(digits, 16)),
  );
}

/** The symbols of a string in braces. A letter and its diacritics are one, as they are in the words that foma looks up. */
export function symbolsInBraces(text: string): string[] {
  return text.match(/.\p{M}*/gsu) ?? [];
}

function expectsName(statement: readonly Lexeme[]): boolean {
  const [first, last] = [statement[0], statement.at(-1)];
  if (first?.kind !== 'word' || !last) return false;
  if (first.text !== 'constraint') return first.text === 'set';
  return (
    last === first ||
    (last.kind === 'name' && (statement.length === 2 || !CONSTRAINT_FORMS.some((form) => form === last.text)))
  );
}

function lexemeAt(text: string, line: number, start: number, isName: boolean): Lexeme | Finding {
  const match = (pattern: RegExp): RegExpExecArray | null => matchAt(pattern, text, start);
  const made = (kind: LexemeKind, [whole]: RegExpExecArray, value: string): Lexeme => ({
    kind,
    written: whole,
    text: kind === 'name' ? value : value.normalize('NFC'),
    span: { line, start, end: start + whole.length },
  });
  const fault = (message: string, length = 1): Finding =>
    syntax({ line, start, end: start + length }, message);
  let found: RegExpExecArray | null;
  if (!isName && (found = match(UNSUPPORTED)))
    return fault(
      `OT Lab does not have foma’s operator ${found[0]}. The manual’s page on grammars lists those that it has.`,
      found[0].length,
    );
  if (!isName && text.startsWith('$?', start))
    return fault(
      'In foma, $? means “at most once”, which OT Lab does not have. For “contains any symbol”, write $ ?',
    );
  if (isName && (found = match(NAME)))
    return made('name', found, found[1]?.replaceAll('""', '"') ?? found[2] ?? found[0]);
  if ((found = match(OPERATOR))) return made('operator', found, SYNONYMS[found[0]] ?? found[0]);
  if ((found = match(SYMBOL) ?? match(STRING))) {
    const inside = found[1] ?? found[2];
    if (inside === '') return made('operator', found, '0');
    return text[start] === '{'
      ? made('string', found, inside)
      : made('symbol', found, withCodePoints(inside));
  }
  if ((found = match(WORD))) {
    const [written] = found;
    if (Object.hasOwn(SYNONYMS, written)) return made('operator', found, SYNONYMS[written]!);
    if (written.includes('%')) return made('symbol', found, written.replace(/%(.)/gu, '$1'));
    const end = start + written.length;
    return made(text[end] === '(' && !text.startsWith('(->)', end) ? 'call' : 'word', found, written);
  }
  const character = text[start];
  if ('"“”„{'.includes(character)) return fault(`This ${character} must be closed on its line.`);
  if (character === '→') return fault('The arrow of a replacement is written ->.');
  return fault(`${character} is no operator that OT Lab knows. As a symbol, it is written "${character}".`);
}
