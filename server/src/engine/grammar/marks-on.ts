import { counterOf, type Constraint } from './constraint';

/**
 * The marks of one candidate.
 * @param isRead whether a symbol stands for one of the input, which is what gradient alignment counts.
 */
export function marksOn(
  symbols: readonly string[],
  constraint: Constraint,
  isRead: (symbol: string) => boolean,
): number {
  const tally = counterOf(constraint);
  const { edge } = constraint;
  const total = edge ? symbols.filter(isRead).length : 0;
  const from = (at: number, state: number, read: number): number | undefined => {
    const times = edge === 'left' ? read : edge === 'right' ? total - read : 1;
    if (at === symbols.length) {
      const marks = tally.ending(state);
      return marks === undefined ? marks : marks * times;
    }
    for (const { to, marks } of tally.steps(state, symbols[at])) {
      const rest = from(at + 1, to, edge && isRead(symbols[at]) ? read + 1 : read);
      if (rest !== undefined) return rest + marks * times;
    }
    return undefined;
  };
  return from(0, 0, 0)!;
}
