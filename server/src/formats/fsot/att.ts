import { EPSILON, type Fst } from '../../engine/fst/machine';

/** AT&T text: a line for each arc (from, to, input, output) and each final state, as foma's `read att` takes it. */
export function writeAtt({ arcs, final }: Fst): string {
  const symbol = (text: string): string => (text === EPSILON ? '@0@' : text);
  const lines = arcs.flatMap((from, state) =>
    from.map(({ input, output, to }) => `${state}\t${to}\t${symbol(input)}\t${symbol(output)}\n`),
  );
  return lines.join('') + final.map((isFinal, state) => (isFinal ? `${state}\n` : '')).join('');
}
