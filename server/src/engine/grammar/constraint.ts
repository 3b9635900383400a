import { EPSILON, explore, type Fst } from '../fst/machine';
import { cached, range } from '../lists';

export interface Constraint {
  readonly name: string;
  /** Other names that it answers to. */
  readonly aliases: readonly string[];
  readonly description: string;
  /** Accepts each candidate along one path, which has the weight [n] where it earns n marks. */
  readonly machine: Fst;
  /** For gradient alignment: each mark stands at the side of its match that faces this edge, and counts once for every input symbol between them. */
  readonly edge?: 'left' | 'right';
}

export interface MarkedStep {
  readonly to: number;
  readonly marks: number;
}

/** A constraint as it reads a candidate, from state 0, with its marks on the steps. */
export interface ViolationCounter {
  /** There are several only where the constraint must guess at what follows. */
  steps(state: number, symbol: string): readonly MarkedStep[];
  /** The marks for ending in a state, if a candidate may. */
  ending(state: number): number | undefined;
}

/** A counter's steps and endings as tables, by state. */
interface Written {
  readonly steps: readonly ReadonlyMap<string, readonly MarkedStep[]>[];
  readonly ending: readonly (number | undefined)[];
}

const counters = new WeakMap<Fst, ViolationCounter>();

/** A constraint's machine as a counter, with no silent moves and as few states as possible. */
export function counterOf({ machine }: Constraint): ViolationCounter {
  return cached(counters, machine, () => {
    const { steps, ending } = merged(withoutSilentMoves(machine));
    return { steps: (state, symbol) => steps[state].get(symbol) ?? [], ending: (state) => ending[state] };
  });
}

/** A counter as a constraint's machine over some symbols. */
export function machineOf(counter: ViolationCounter, symbols: readonly string[]): Fst {
  const weightOf = (marks: number): number[] | undefined => (marks > 0 ? [marks] : undefined);
  return explore<number>({
    start: 0,
    isFinal: (state) => state < 0,
    expand(state, add) {
      if (state < 0) return;
      for (const symbol of symbols)
        for (const { to, marks } of counter.steps(state, symbol)) add(symbol, symbol, to, weightOf(marks));
      const marks = counter.ending(state);
      if (marks !== undefined) add(EPSILON, EPSILON, -1, weightOf(marks));
    },
  });
}

function withoutSilentMoves({ arcs, final }: Fst): Written {
  const silently = (state: number, marks: number): MarkedStep[] => [
    { to: state, marks },
    ...arcs[state].flatMap(({ input, to, weight }) =>
      input === EPSILON ? silently(to, marks + (weight?.[0] ?? 0)) : [],
    ),
  ];
  const reached = arcs.map((_, state) => silently(state, 0));
  const steps = reached.map((own) => {
    const bySymbol = new Map<string, MarkedStep[]>();
    for (const { to: from, marks } of own)
      for (const { input, to, weight } of arcs[from])
        if (input !== EPSILON)
          cached(bySymbol, input, () => []).push({ to, marks: marks + (weight?.[0] ?? 0) });
    return bySymbol;
  });
  return { steps, ending: reached.map((own) => own.find(({ to }) => final[to])?.marks) };
}

/** Merges the states that have the same future, by Moore's refinement. State 0 stays the start. */
function merged({ steps, ending }: Written): Written {
  const symbols = [...new Set(steps.flatMap((own) => [...own.keys()]))];
  let blocks = steps.map(() => 0);
  const spelled = (own: readonly MarkedStep[] = []): string =>
    own
      .map(({ to, marks }) => `${blocks[to]}:${marks}`)
      .sort()
      .join();
  for (let count = 1; ;) {
    const numbers = new Map<string, number>();
    blocks = steps.map((own, state) => {
      const future = `${blocks[state]} ${ending[state]} ${symbols.map((symbol) => spelled(own.get(symbol))).join(' ')}`;
      return cached(numbers, future, () => numbers.size);
    });
    if (numbers.size === count) break;
    count = numbers.size;
  }
  const members: number[] = [];
  for (const state of range(blocks.length)) members[blocks[state]] ??= state;
  const renumbered = (own: readonly MarkedStep[]): MarkedStep[] =>
    own.map(({ to, marks }) => ({ to: blocks[to], marks }));
  return {
    steps: members.map(
      (state) => new Map([...steps[state]].map(([symbol, own]) => [symbol, renumbered(own)])),
    ),
    ending: members.map((state) => ending[state]),
  };
}
