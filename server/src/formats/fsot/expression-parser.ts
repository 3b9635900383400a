import { failAt } from '../finding';
import { EMPTY_FORM } from '../notation/forms';
import { endOf } from '../text';
import type { Lexeme } from './lexer';
import type { Expression, ReplaceRule } from './syntax';

const MODES: Record<string, ReplaceRule['mode'] | undefined> = {
  '->': 'obligatory',
  '(->)': 'optional',
  '@->': 'longest',
};
const OPENERS = ['[', '(', '~', '$', '\\', '0', '?', '.#.'];
const SUFFIXES = ['*', '+', '.i', '.u', '.l', ':'];
const MAX_DEPTH = 200;

/**
 * Recursive descent with foma's precedence. From the loosest: .o. .O. .x.; replacement; | & - .P.;
 * concatenation; /; ~ $; * + ^n .i .u .l and :; \.
 */
export class ExpressionParser {
  private depth = 0;

  constructor(
    private readonly lexemes: readonly Lexeme[],
    private at = 0,
  ) {}

  get next(): Lexeme | undefined {
    return this.lexemes[this.at];
  }

  /** Consumes the next lexeme if it is one of these operators. */
  take(...operators: string[]): Lexeme | undefined {
    return this.next?.kind === 'operator' && operators.includes(this.next.text)
      ? this.lexemes[this.at++]
      : undefined;
  }

  word(what: string): Lexeme {
    if (this.next?.kind !== 'word' && this.next?.kind !== 'call') this.missing(what);
    return this.lexemes[this.at++];
  }

  expect(operator: string): void {
    if (!this.take(operator)) this.missing(operator);
  }

  private missing(what: string): never {
    if (this.next) failAt(this.next.span, `${what} is missing before ${this.next.text}`);
    failAt(endOf(this.lexemes.at(-1)!.span), `${what} is missing here.`);
  }

  /** An expression that takes up the rest of its statement. */
  wholeExpression(): Expression {
    const expression = this.expression();
    if (this.next && !this.take(';')) failAt(this.next.span, `${this.next.text} has no place here.`);
    return expression;
  }

  private expression(): Expression {
    return this.chain(['.o.', '.O.', '.x.'], () => this.rules());
  }

  private chain(operators: string[], operand: () => Expression): Expression {
    let left = operand();
    const depth = this.depth;
    for (let at = this.take(...operators); at; at = this.take(...operators)) {
      const operands = [left, operand()];
      // A long list of alternatives is one operation, so that it costs one determinization and no depth.
      while (at.text === '|' && this.take('|')) operands.push(operand());
      left = this.operation(at, at.text, operands);
    }
    this.depth = depth;
    return left;
  }

  private operation(at: Lexeme, operator: string, operands: Expression[]): Expression {
    this.deepen(at);
    return { kind: 'operation', at, operator, operands };
  }

  private deepen({ span }: Lexeme): void {
    if (++this.depth > MAX_DEPTH)
      failAt(span, `An expression nests at most ${MAX_DEPTH} deep. Split it into definitions.`);
  }

  private rules(): Expression {
    const first = this.target();
    if (first && !MODES[this.next?.kind === 'operator' ? this.next.text : '']) return first;
    const rules: ReplaceRule[] = [];
    let group = [this.rule(first)];
    for (;;) {
      while (this.take(',')) group.push(this.rule(this.target()));
      const contexts = this.take('||') ? this.contexts() : [];
      rules.push(...group.map((rule) => ({ ...rule, contexts })));
      if (!this.take(',,')) return { kind: 'rules', at: rules[0].arrow, rules };
      group = [this.rule(this.target())];
    }
  }

  private target(): Expression | undefined {
    if (this.take('[..]')) return undefined;
    const target = this.alternatives();
    // A phonologist writes insertion as ∅ -> x.
    const inserts =
      target.kind === 'atom' && target.at.written === EMPTY_FORM && MODES[this.next?.text ?? ''];
    return inserts ? undefined : target;
  }

  private rule(target: Expression | undefined): Omit<ReplaceRule, 'contexts'> {
    const arrow = this.take(...Object.keys(MODES));
    if (!arrow) this.missing('An arrow');
    const before = this.optional();
    const rule = { arrow, mode: MODES[arrow.text]!, target };
    if (this.take('...')) return { ...rule, result: { before, after: this.optional() } };
    if (!before) this.missing('The replacement (0 for nothing)');
    return { ...rule, result: { into: before } };
  }

  private contexts(): ReplaceRule['contexts'] {
    const contexts: ReplaceRule['contexts'][number][] = [];
    do {
      const left = this.optional();
      this.expect('_');
      contexts.push({ left, right: this.optional() });
    } while (this.take(','));
    return contexts;
  }

  private optional(): Expression | undefined {
    return this.startsTerm() ? this.alternatives() : undefined;
  }

  private startsTerm(): boolean {
    return this.next !== undefined && (this.next.kind !== 'operator' || OPENERS.includes(this.next.text));
  }

  private alternatives(): Expression {
    return this.chain(['|', '&', '-', '.P.'], () => {
      const parts: Expression[] = [];
      do parts.push(this.chain(['/'], () => this.prefixed()));
      while (this.startsTerm());
      return parts.length === 1
        ? parts[0]
        : { kind: 'operation', at: parts[0].at, operator: ' ', operands: parts };
    });
  }

  private prefixed(): Expression {
    const at = this.take('~', '$');
    if (at) return this.nested(at, () => this.operation(at, at.text, [this.prefixed()]));
    const depth = this.depth;
    let term = this.negated();
    for (;;) {
      const suffix = this.next?.text.startsWith('^') ? this.take(this.next.text) : this.take(...SUFFIXES);
      if (!suffix) break;
      term = this.operation(suffix, suffix.text, suffix.text === ':' ? [term, this.negated()] : [term]);
    }
    this.depth = depth;
    return term;
  }

  private negated(): Expression {
    const at = this.take('\\');
    return at ? this.nested(at, () => this.operation(at, at.text, [this.negated()])) : this.atom();
  }

  private atom(): Expression {
    const at = this.next;
    if (!at || !this.startsTerm() || (at.kind === 'operator' && '~$'.includes(at.text)))
      this.missing('An expression');
    this.at++;
    if (at.kind === 'call') return this.nested(at, () => this.call(at));
    if (at.kind !== 'operator' || !'[('.includes(at.text)) return { kind: 'atom', at };
    return this.nested(at, () => {
      if (at.text === '[' && this.take(']')) return { kind: 'atom', at: { ...at, text: '0' } };
      const inside = this.expression();
      this.expect(at.text === '[' ? ']' : ')');
      return at.text === '[' ? inside : this.operation(at, '(', [inside]);
    });
  }

  private call(at: Lexeme): Expression {
    this.expect('(');
    const operands = [this.expression()];
    while (this.take(',')) operands.push(this.expression());
    this.expect(')');
    return { kind: 'call', at, operands };
  }

  private nested(at: Lexeme, read: () => Expression): Expression {
    const depth = this.depth;
    this.deepen(at);
    const expression = read();
    this.depth = depth;
    return expression;
  }
}
