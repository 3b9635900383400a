import { replacing, type Finding } from '../finding';
import { nearlySame, squeezed } from '../notation/similar';
import { listed } from '../text';
import type { Lexeme } from './lexer';
import { walk, type Statement } from './syntax';

/** The symbols that a grammar names, and findings for those that look like a slip. */
export function surveySymbols(statements: readonly Statement[]): { alphabet: string[]; findings: Finding[] } {
  const alphabet = new Set<string>();
  const findings: Finding[] = [];
  const strings: Lexeme[] = [];
  const names = new Set(
    statements.flatMap((statement) => (statement.kind === 'define' ? [statement.name.text] : [])),
  );
  const defined = new Set<string>();
  for (const statement of statements) {
    const own = statement.kind === 'define' ? statement : undefined;
    for (const { kind, at } of walk(statement.body)) {
      if (kind !== 'atom' || at.kind === 'operator') continue;
      if (
        at.kind === 'word' &&
        (defined.has(at.text) || own?.parameters.some(({ text }) => text === at.text))
      )
        continue;
      if (at.kind === 'string') strings.push(at);
      for (const symbol of at.kind === 'string' ? at.text : [at.text]) alphabet.add(symbol);
      if (at.kind === 'word') findings.push(...suspicions(at, names, defined));
    }
    if (own) defined.add(own.name.text);
  }
  const long = [...alphabet].filter((symbol) => [...symbol].length > 1);
  for (const { text, span } of strings) {
    const split = long.filter((symbol) => text.includes(symbol));
    if (split.length === 0) continue;
    const message = `Braces split their text into single characters, so this does not hold the symbol ${listed(split, 'or')} that is used elsewhere. Write the symbols with spaces between them.`;
    findings.push({ code: 'split-symbol', span, message });
  }
  return { alphabet: [...alphabet], findings };
}

function suspicions(
  { text, span }: Lexeme,
  names: ReadonlySet<string>,
  defined: ReadonlySet<string>,
): Finding[] {
  if ([...text].length < 2) return [];
  const asSymbol = replacing(span, `"${text}"`, `Keep it as the symbol "${text}"`);
  const warn = (message: string, ...fixes: NonNullable<Finding['fixes']>): Finding[] => [
    { code: 'similar-name', span, message, fixes: [...fixes, asSymbol] },
  ];
  if (names.has(text))
    return warn(`${text} is not defined until later, so here it is one symbol. Move its definition up.`);
  const meant = [...defined].find((name) => nearlySame(squeezed(name), squeezed(text)));
  if (meant)
    return warn(
      `${text} is not defined, so it is read as one symbol. Did you mean ${meant}?`,
      replacing(span, meant),
    );
  const run = [...text].every((letter) => letter === '?' || defined.has(letter));
  if (run || text.includes('?'))
    return warn(
      `${text} is read as one symbol. A sequence needs spaces.`,
      replacing(span, [...text].join(' ')),
    );
  return /^\p{Lu}\p{Ll}{2}/u.test(text) ? warn(`${text} is not defined, so it is read as one symbol.`) : [];
}
