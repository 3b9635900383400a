import { lenientCompose, priorityUnion, subtract } from '../../engine/fst/boolean';
import { compose } from '../../engine/fst/compose';
import { cross } from '../../engine/fst/cross';
import { ignore } from '../../engine/fst/ignore';
import { BOUNDARY, countArcs, isAcceptor, MAX_STATES, TooLarge, type Fst } from '../../engine/fst/machine';
import { minimize } from '../../engine/fst/minimize';
import {
  concat,
  EMPTY_STRING,
  insert,
  invert,
  oneOf,
  optional,
  project,
  star,
  union,
  word,
} from '../../engine/fst/regular';
import { ANYWHERE, replace, type Replacement } from '../../engine/fst/replace';
import { failAt } from '../finding';
import { plural } from '../text';
import { symbolsInBraces, type Lexeme } from './lexer';
import type { Expression, ReplaceRule } from './syntax';

/** What a name stands for: a machine, a function, or nothing usable because its definition has a fault. */
export type Binding =
  | Fst
  | { readonly parameters: readonly string[]; readonly body: Expression; readonly scope: MachineScope }
  | 'faulty';

export type MachineScope = ReadonlyMap<string, Binding>;

/** Thrown when a statement uses a faulty definition. It has no message, since that definition's error is already reported. */
export class Inherited extends Error {}

/** The machine for each operator except ^. `any` accepts any one symbol. */
const OPERATIONS: Partial<Record<string, (operands: Fst[], any: Fst) => Fst>> = {
  ' ': (all) => concat(...all),
  '|': (all) => union(...all),
  '(': ([a]) => optional(a),
  '*': ([a]) => star(a),
  '+': ([a]) => concat(a, star(a)),
  '&': ([a, b]) => compose(a, b),
  '-': ([a, b]) => subtract(a, b),
  '~': ([a], any) => subtract(star(any), a),
  '\\': ([a], any) => subtract(any, a),
  $: ([a], any) => concat(star(any), a, star(any)),
  '/': ([a, b]) => ignore(a, b),
  ':': ([a, b]) => cross(a, b),
  '.x.': ([a, b]) => cross(a, b),
  '.o.': ([a, b]) => compose(a, b),
  '.P.': ([a, b]) => priorityUnion(a, b),
  '.O.': ([a, b]) => lenientCompose(a, b),
  '.i': ([a]) => invert(a),
  '.u': ([a]) => project(a, 'input'),
  '.l': ([a]) => project(a, 'output'),
};

/** The most arcs, over all the intermediate machines, that one statement may build. */
const MAX_WORK = 6_000_000;

/** Builds the machine of one statement. As in foma, every intermediate result is minimized. */
export class MachineBuilder {
  private readonly any: Fst;
  private work = 0;

  constructor(private readonly alphabet: readonly string[]) {
    this.any = oneOf(alphabet);
  }

  build(expression: Expression, scope: MachineScope): Fst {
    const fst = this.raw(expression, scope);
    if ((this.work += 10 + countArcs(fst)) > MAX_WORK) throw new TooLarge();
    return expression.kind === 'atom' ? fst : minimize(fst);
  }

  acceptor(expression: Expression, scope: MachineScope, user: string): Fst {
    const fst = this.build(expression, scope);
    if (isAcceptor(fst)) return fst;
    failAt(
      expression.at.span,
      `${user} takes a set of strings, and this maps strings to others. Add .u for its inputs or .l for its outputs.`,
    );
  }

  private raw(expression: Expression, scope: MachineScope): Fst {
    switch (expression.kind) {
      case 'atom':
        return this.atom(expression.at, scope);
      case 'call':
        return this.call(expression.at, expression.operands, scope);
      case 'rules':
        return replace(
          expression.rules.map((rule) => this.rule(rule, scope)),
          this.alphabet,
        );
      case 'operation': {
        const { operator, operands } = expression;
        const strict = ['&', '-', '~', '\\', ':', '.x.'].includes(operator);
        const machines = operands.map((each) =>
          strict ? this.acceptor(each, scope, operator) : this.build(each, scope),
        );
        return OPERATIONS[operator]?.(machines, this.any) ?? repeat(machines[0], operator);
      }
    }
  }

  private atom({ kind, text, span }: Lexeme, scope: MachineScope): Fst {
    if (kind === 'operator') return text === '0' ? EMPTY_STRING : text === '?' ? this.any : word([BOUNDARY]);
    if (kind === 'string') return word(symbolsInBraces(text));
    const meaning = kind === 'word' ? scope.get(text) : undefined;
    if (meaning === 'faulty') throw new Inherited();
    if (meaning && 'body' in meaning)
      failAt(
        span,
        `${text} takes ${plural(meaning.parameters.length, 'argument')}: write ${text}(…), with no space.`,
      );
    return meaning ?? word([text]);
  }

  private call({ text, span }: Lexeme, operands: readonly Expression[], scope: MachineScope): Fst {
    const meaning = scope.get(text);
    if (meaning === 'faulty') throw new Inherited();
    if (!meaning || !('body' in meaning))
      failAt(
        span,
        `${text} is no definition with arguments. For an option, put a space before the parenthesis.`,
      );
    if (meaning.parameters.length !== operands.length)
      failAt(span, `${text} takes ${plural(meaning.parameters.length, 'argument')}.`);
    const bound = meaning.parameters.map((name, i): [string, Binding] => [
      name,
      this.build(operands[i], scope),
    ]);
    return this.build(meaning.body, new Map([...meaning.scope, ...bound]));
  }

  private rule({ arrow, mode, target, result, contexts }: ReplaceRule, scope: MachineScope): Replacement {
    const part = (expression?: Expression): Fst =>
      expression ? this.acceptor(expression, scope, 'A replacement') : EMPTY_STRING;
    const match = part(target);
    if (target && match.final[0]) {
      failAt(
        arrow.span,
        'What stands before this arrow matches the empty string. To insert, write [..] -> …; to repeat, use + for *.',
      );
    }
    return {
      mode,
      inserts: !target,
      change:
        'into' in result
          ? cross(match, part(result.into))
          : concat(insert(part(result.before)), match, insert(part(result.after))),
      contexts: contexts.length > 0 ? contexts.map(({ left, right }) => [part(left), part(right)]) : ANYWHERE,
    };
  }
}

/** ^n, ^<n, ^>n and ^{m,n}. */
function repeat(fst: Fst, operator: string): Fst {
  const [m, n = m] = operator.match(/\d+/g)!.map(Number);
  if (Math.max(m, n) * fst.arcs.length > MAX_STATES) throw new TooLarge();
  const times = (count: number, part: Fst): Fst => concat(...new Array<Fst>(Math.max(0, count)).fill(part));
  if (operator[1] === '>') return concat(times(m + 1, fst), star(fst));
  return operator[1] === '<'
    ? times(m - 1, optional(fst))
    : concat(times(m, fst), times(n - m, optional(fst)));
}
