import type { Method } from '../../engine/compile/compile';
import type { Grammar } from '../../engine/grammar/system';
import { BOUNDARY, symbolsOf, type Fst } from '../../engine/fst/machine';
import { range } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import { symbolsInBraces, type Lexeme } from './lexer';
import type { GrammarFile } from './read';
import { surveySymbols } from './symbols';
import type { Expression, ReplaceRule, Statement } from './syntax';

const symbol = (text: string): string =>
  /["\\]/.test(text) ? [...text].map((letter) => `%${letter}`).join('') : `"${text}"`;
const anyOf = (symbols: Iterable<string>): string => `[${[...symbols].map(symbol).join(' | ') || '\\?'}]`;

function atom({ kind, text }: Lexeme): string {
  return kind === 'symbol'
    ? symbol(text)
    : kind === 'string'
      ? `[${symbolsInBraces(text).map(symbol).join(' ')}]`
      : text;
}

/** An expression with brackets around every operation. */
function print(expression: Expression | undefined): string {
  if (!expression) return '';
  if (expression.kind === 'atom') return atom(expression.at);
  if (expression.kind === 'rules') return `[${expression.rules.map(printRule).join(' ,, ')}]`;
  const operands = expression.operands.map(print);
  if (expression.kind === 'call') return `${expression.at.text}(${operands.join(', ')})`;
  const { operator } = expression;
  if (operator === '(') return `(${operands[0]})`;
  if (operands.length > 1) return `[${operands.join(operator === ' ' ? ' ' : ` ${operator} `)}]`;
  return '~$\\'.includes(operator) ? `[${operator} ${operands[0]}]` : `[${operands[0]} ${operator}]`;
}

function printRule({ target, arrow, result, contexts }: ReplaceRule): string {
  const right = 'into' in result ? print(result.into) : `${print(result.before)} ... ${print(result.after)}`;
  const where = contexts.map(({ left, right: after }) => `${print(left)} _ ${print(after)}`).join(' , ');
  return `${print(target) || '[..]'} ${arrow.text} ${right} || ${where || '_'}`;
}

export interface Ranked {
  /** Each constraint by its name in the file. */
  readonly strata: readonly (readonly string[])[];
  readonly method: Method;
}

/** A foma script that leaves on its stack the transducer of the ranked grammar or, without a ranking, Gen. */
export function writeFoma(
  file: GrammarFile,
  grammar: Grammar,
  machines: ReadonlyMap<Statement, Fst>,
  ranked?: Ranked,
): string {
  const constraints = file.statements.filter((statement) => statement.kind === 'constraint');
  const gradient = constraints.find(
    ({ name, form }) => (form === 'left' || form === 'right') && ranked?.strata.flat().includes(name.text),
  );
  if (gradient)
    throw new Refusal(
      `A foma script cannot count the gradient alignment of ${gradient.name.text}. Compile the grammar to AT&T text instead.`,
    );
  const markerOf = (name: string): string =>
    `OtMarks${constraints.findIndex((each) => each.name.text === name) + 1}`;
  const known = `${anyOf(surveySymbols(file.statements).alphabet.filter((each) => each !== '@'))}*`;

  const definitions = file.statements.flatMap((statement): string[] => {
    const body = print(statement.body);
    switch (statement.kind) {
      case 'define': {
        const parameters = statement.parameters.map(({ text }) => text).join(', ');
        return [`define ${statement.name.text}${parameters && `(${parameters})`} ${body};`];
      }
      case 'gen':
        return [`define OtGen ${known} .o. ${body} .o. ${known};`];
      case 'surface':
        return [`define OtSurface ${body};`];
      case 'constraint': {
        const [name, marker] = [`# ${statement.name.text}`, markerOf(statement.name.text)];
        if (statement.form === 'marks') return [name, `define ${marker} OtPast(${body});`];
        if (statement.form !== 'counts')
          return [`${name} is left out: no transducer can count gradient alignment.`];
        const atEnd = symbolsOf(machines.get(statement)!, 'input').has(BOUNDARY)
          ? ` .o. OtPast([..] -> "@" || [${body} /// .#.] _ .#.)`
          : '';
        return [name, `define ${marker} OtPast([..] -> "@" || ${body} _ )${atEnd};`];
      }
      default:
        return [];
    }
  });
  const steps = (ranked?.strata ?? []).map(
    (stratum, i) =>
      `define OtRank${i + 1} OtBest([${i === 0 ? 'OtGen' : `OtRank${i}`} .o. ${stratum.map(markerOf).join(' .o. ')}]);`,
  );
  return [
    '# Written by OT Lab. Load it with: foma -l FILE',
    '# A constraint inserts one "@" per violation, and looks past the marks that others have left.',
    'define OtPast(T) [~$"@" .o. T] / "@";',
    ...definitions,
    ...(ranked ? operators(ranked.method, grammar.structure) : []),
    ...steps,
    `regex ${steps.length > 0 ? `OtRank${steps.length}` : 'OtGen'};\n`,
  ].join('\n');
}

function operators({ evaluator, precision, bound }: Method, structure: ReadonlySet<string>): string[] {
  if (evaluator === 'counting') {
    const filters = range(bound + 1)
      .reverse()
      .map((marks) => ` .O. [\\"@"* ["@" \\"@"*]^<${marks + 1}]`);
    return [`# Counting, up to ${bound} marks.`, `define OtBest(M) M${filters.join('')} .o. ["@" -> 0];`];
  }
  return [
    `# Matching, at precision ${precision}.`,
    `define OtStructure ${anyOf(structure)};`,
    'define OtStrip [OtStructure:0 | \\OtStructure]*;',
    'define OtMove [?* ["@":0 ?* 0:"@" | 0:"@" ?* "@":0]]* ?*;',
    'define OtPass(M, Moves) M .o. ~[[[M .o. OtStrip].l .o. [?* 0:"@"]+ ?* .o. Moves].l / OtStructure];',
    `define OtBest(M) ${range(precision + 1).reduce((inner, moves) => `OtPass(${inner}, [?*${' .o. OtMove'.repeat(moves)}])`, 'M')} .o. ["@" -> 0];`,
  ];
}
