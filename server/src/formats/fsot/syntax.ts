import type { Replacement } from '../../engine/fst/replace';
import type { Span, Token } from '../text';
import type { Lexeme } from './lexer';

export type Expression =
  /** A word, a symbol, a string, or one of 0 ? .#. */
  | { readonly kind: 'atom'; readonly at: Lexeme }
  | { readonly kind: 'call'; readonly at: Lexeme; readonly operands: readonly Expression[] }
  /** `operator` is as written, ` ` for concatenation and `(` for an option. */
  | {
      readonly kind: 'operation';
      readonly at: Lexeme;
      readonly operator: string;
      readonly operands: readonly Expression[];
    }
  | { readonly kind: 'rules'; readonly at: Lexeme; readonly rules: readonly ReplaceRule[] };

export interface ReplaceRule {
  readonly arrow: Lexeme;
  readonly mode: Replacement['mode'];
  /** Missing for `[..]`. */
  readonly target?: Expression;
  /** Either what the match becomes, or with `...` what goes before and after it. */
  readonly result:
    { readonly into: Expression } | { readonly before?: Expression; readonly after?: Expression };
  readonly contexts: readonly { readonly left?: Expression; readonly right?: Expression }[];
}

export type Statement = { readonly span: Span; readonly lastLine: number; readonly description: string } & (
  | {
      readonly kind: 'define';
      readonly name: Token;
      readonly parameters: readonly Token[];
      readonly body?: Expression;
    }
  | { readonly kind: 'gen' | 'surface' | 'structure'; readonly body?: Expression }
  | {
      readonly kind: 'constraint';
      readonly name: Token;
      readonly aliases: readonly Token[];
      readonly form: 'counts' | 'marks' | 'left' | 'right';
      readonly body?: Expression;
    }
  | {
      readonly kind: 'set';
      readonly name: Token;
      readonly members: readonly Token[];
      readonly body?: undefined;
    }
);

/** An expression and all that is inside it. */
export function* walk(expression: Expression | undefined): Generator<Expression> {
  if (!expression) return;
  yield expression;
  if (expression.kind === 'atom') return;
  const parts =
    expression.kind === 'rules'
      ? expression.rules.flatMap(({ target, result, contexts }) => [
          target,
          ...('into' in result ? [result.into] : [result.before, result.after]),
          ...contexts.flatMap(({ left, right }) => [left, right]),
        ])
      : expression.operands;
  for (const part of new Set(parts)) yield* walk(part);
}
