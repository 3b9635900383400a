import { Refusal } from '../refusal';

/** The empty symbol. */
export const EPSILON = '';

/** The symbol that a pattern uses for either edge of the string. */
export const BOUNDARY = '.#.';

export const MAX_STATES = 300_000;
export const MAX_ARCS = 3_000_000;

/** Violations by constraint. Weights add along a path, and entries past the end count as 0. */
export type Marks = readonly number[];

export interface Arc {
  readonly input: string;
  readonly output: string;
  readonly to: number;
  readonly weight: Marks | undefined;
}

/** A weighted transducer that starts in state 0. An acceptor is one whose arcs write what they read. */
export interface Fst {
  readonly arcs: readonly (readonly Arc[])[];
  readonly final: readonly boolean[];
}

export const NOTHING: Fst = { arcs: [[]], final: [false] };

export function arc(input: string, output: string, to: number, weight?: Marks): Arc {
  return { input, output, to, weight };
}

export function plus(a: Marks | undefined, b: Marks | undefined): Marks | undefined {
  if (!a || !b) return a ?? b;
  return a.length < b.length ? plus(b, a) : a.map((marks, c) => marks + (b[c] ?? 0));
}

export function countArcs({ arcs }: Fst): number {
  return arcs.reduce((total, from) => total + from.length, 0);
}

export function isAcceptor({ arcs }: Fst): boolean {
  return arcs.every((from) => from.every(({ input, output }) => input === output));
}

export function symbolsOf({ arcs }: Fst, side: 'input' | 'output'): Set<string> {
  const symbols = new Set<string>();
  for (const from of arcs) for (const each of from) symbols.add(each[side]);
  symbols.delete(EPSILON);
  return symbols;
}

export class TooLarge extends Refusal {
  constructor() {
    super(
      `The machine outgrows the limit of ${MAX_STATES.toLocaleString('en')} states or ${MAX_ARCS.toLocaleString('en')} arcs.`,
    );
  }
}

export interface Construction<S> {
  readonly start: S;
  /** Equal for equal states. Without it, a state is its own key. */
  key?(state: S): number | string;
  isFinal(state: S): boolean;
  expand(state: S, add: (input: string, output: string, to: S, weight?: Marks) => void): void;
}

/** Builds the part of a machine that its start reaches, numbering states breadth first. */
export function explore<S>(construction: Construction<S>): Fst {
  const states = [construction.start];
  const keyOf = (state: S): unknown => construction.key?.(state) ?? state;
  const numbers = new Map([[keyOf(construction.start), 0]]);
  const arcs: Arc[][] = [];
  let from: Arc[];
  let total = 0;
  const add = (input: string, output: string, state: S, weight?: Marks): void => {
    const key = keyOf(state);
    let to = numbers.get(key);
    if (to === undefined) numbers.set(key, (to = states.push(state) - 1));
    if (to >= MAX_STATES || ++total > MAX_ARCS) throw new TooLarge();
    from.push(arc(input, output, to, weight));
  };
  for (const state of states) {
    arcs.push((from = []));
    construction.expand(state, add);
  }
  return { arcs, final: states.map((state) => construction.isFinal(state)) };
}
