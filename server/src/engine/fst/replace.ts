import { subtract } from './boolean';
import { compose } from './compose';
import { ignore } from './ignore';
import { BOUNDARY, EPSILON, type Fst } from './machine';
import { minimize } from './minimize';
import { concat, EMPTY_STRING, oneOf, project, relabel, rewrite, star, union, word } from './regular';

export interface Replacement {
  /** What becomes of one match. Its input side is either the empty string alone, or without it. */
  readonly change: Fst;
  readonly inserts: boolean;
  readonly mode: 'obligatory' | 'optional' | 'longest';
  /** Acceptors of what precedes and follows in the input. A match needs one of these pairs. */
  readonly contexts: readonly (readonly [left: Fst, right: Fst])[];
}

const CLOSE = '\0>';

/**
 * Parallel replacement, after Hulden (2009, ch. 7). Every way of bracketing matches in the input is laid out,
 * the bracketings that break a context, skip a match or cut one short are subtracted, and the rest are rewritten.
 */
export function replace(rules: readonly Replacement[], alphabet: readonly string[]): Fst {
  const cases = rules.flatMap((rule, r) =>
    rule.contexts.map(([left, right], c) => ({
      ...rule,
      r,
      left,
      right,
      open: `\0<${r}.${c}`,
      target: project(rule.change, 'input'),
    })),
  );
  const symbol = (text: string): Fst => word([text]);
  const opener = (wanted: (each: (typeof cases)[number]) => boolean): Fst =>
    oneOf(cases.filter(wanted).map(({ open }) => open));
  const brackets = [...cases.map(({ open }) => open), CLOSE];
  const letter = oneOf(alphabet);
  const close = symbol(CLOSE);
  const any = star(oneOf([...alphabet, ...brackets, BOUNDARY]));
  const loose = (fst: Fst): Fst => minimize(ignore(fst, oneOf(brackets)));
  const both = (a: Fst, b: Fst): Fst => minimize(compose(a, b));
  const between = minimize(
    subtract(
      any,
      concat(
        any,
        opener(() => true),
        star(letter),
      ),
    ),
  );
  const insertion = concat(
    opener(({ inserts }) => inserts),
    close,
  );

  const matches = cases.map(({ open, target }) => concat(symbol(open), target, close));
  let allowed = minimize(concat(symbol(BOUNDARY), star(union(letter, ...matches)), symbol(BOUNDARY)));
  const forbid = (...parts: Fst[]): void => void (allowed = subtract(allowed, concat(...parts)));

  for (const { r, open, target, left, right, mode, inserts } of cases) {
    const before = minimize(concat(any, loose(left)));
    const after = minimize(concat(loose(right), any));
    const free = both(before, between);
    forbid(subtract(any, before), symbol(open), any);
    forbid(any, symbol(open), star(letter), close, subtract(any, after));
    if (inserts)
      forbid(
        any,
        symbol(open),
        close,
        star(insertion),
        opener((other) => other.r === r),
        any,
      );
    if (mode === 'optional') continue;
    if (inserts) {
      const head = subtract(both(free, concat(symbol(BOUNDARY), any)), concat(any, insertion));
      forbid(head, subtract(both(after, concat(any, symbol(BOUNDARY))), concat(insertion, any)));
    } else if (mode === 'obligatory') forbid(free, target, after);
    else {
      forbid(free, both(loose(target), concat(letter, any)), after);
      forbid(
        before,
        opener((other) => other.r === r),
        both(loose(target), concat(star(letter), close, any, letter, any)),
        after,
      );
    }
  }

  const changes = cases.map(({ open, change }) =>
    concat(rewrite(open, EPSILON), change, rewrite(CLOSE, EPSILON)),
  );
  const rewritten = compose(allowed, star(union(letter, rewrite(BOUNDARY, EPSILON), ...changes)));
  return relabel(rewritten, ({ input, output }) => [
    input === BOUNDARY || brackets.includes(input) ? EPSILON : input,
    output,
  ]);
}

export const ANYWHERE: Replacement['contexts'] = [[EMPTY_STRING, EMPTY_STRING]];
