/**
 * The budget of the request that is being served. Work is counted and never timed, so a result is the same on every machine.
 * Lattices outlive requests, so they hold no budget: they charge the current one, as searches do.
 */
import { Refusal } from './refusal';

/** What is left to spend. Steps and edges are counted apart, since a lattice's work depends on what is cached. */
export interface Effort {
  /** Steps of searches, which are the same whatever ran before. */
  steps: number;
  /** Work on the edges of lattices. */
  edges: number;
  /** The edges that the request's lattices may still keep written out. Its shares have it in common. */
  readonly room: { edges: number };
}

const UNLIMITED = 1e15;

/** The steps of a search that a keystroke sets off. */
export const BRIEF = 50_000_000;

let current: Effort = { steps: UNLIMITED, edges: UNLIMITED, room: { edges: UNLIMITED } };

export class OutOfEffort extends Refusal {
  constructor() {
    super('The search of the candidates stopped at its limit. Use fewer constraints, or shorter words.');
  }
}

/** Counts some steps of a search, and says whether it may go on. */
export function spend(steps: number): boolean {
  current.steps -= steps;
  return !isSpent();
}

/** Counts work on a lattice. A lattice has no use for half a search, so this throws when the effort is spent. */
export function charge(edges: number): void {
  if ((current.edges -= edges) < 0) throw new OutOfEffort();
}

/** Allows more work on lattices, for a job that has grown by one more datum. */
export function allow(edges: number): void {
  current.edges += edges;
}

/** Whether there is memory to keep some more edges. A lattice that may not keep its edges works them out anew each time. */
export const mayKeep = (edges: number): boolean => (current.room.edges -= edges) >= 0;

/** Pays in advance for work that cannot stop halfway, or says that too little is left for it. */
export const affords = (steps: number): boolean => steps <= current.steps && spend(steps);

export const isSpent = (): boolean => current.steps < 0 || current.edges < 0;

export const stepsLeft = (): number => Math.max(0, current.steps);

/** Does synchronous work on a budget. */
export function spending<T>(effort: Effort, work: () => T): T {
  const outer = current;
  current = effort;
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** Ties a function that is called later to the current budget. */
export function onSameBudget<A extends unknown[], T>(work: (...given: A) => T): (...given: A) => T {
  const effort = current;
  return (...given) => spending(effort, () => work(...given));
}

/** Settles when the last asynchronous job has ended. */
let turn: Promise<unknown> = Promise.resolve();

/** Does asynchronous work on a budget. Such jobs take turns, so that none resumes on another's budget. They must not nest. */
export function spendingInTurn<T>(effort: Effort, work: () => T | Promise<T>): Promise<T> {
  const result = turn.then(async () => {
    const outer = current;
    current = effort;
    try {
      return await work();
    } finally {
      current = outer;
    }
  });
  turn = result.catch(() => undefined);
  return result;
}

/** Does work on a part of the current budget, and hands back what it leaves. */
export function onPart<T>(steps: number, edges: number, work: () => T): T {
  const part = { ...current, steps: Math.min(steps, current.steps), edges: Math.min(edges, current.edges) };
  const before = { ...part };
  try {
    return spending(part, work);
  } finally {
    current.steps -= before.steps - part.steps;
    current.edges -= before.edges - part.edges;
  }
}

/** Does work on a fraction of what is left. */
export function share<T>(fraction: number, work: () => T): T {
  return onPart(fraction * current.steps, fraction * current.edges, work);
}

/** Runs a search on at most so many of the steps that are left. It leaves lattices effort for what follows. */
export function atMost<T>(steps: number, work: () => T): T {
  return onPart(steps, current.edges / 2, work);
}

/** Runs a search that the request can do without. */
export const briefly = <T>(work: () => T): T => atMost(Math.min(BRIEF, current.steps / 2), work);

/**
 * Runs a search that has a limit of its own, such as the user's `--effort`. That comes on top of the current budget, so it
 * is not for work that a check repeats. If its lattices run out, they have used up the current budget's edges too.
 */
export function upTo<T>(steps: number, work: () => T): T {
  const own = { ...current, steps, edges: Math.max(0, current.edges) + steps };
  try {
    return spending(own, work);
  } finally {
    current.edges = Math.min(current.edges, own.edges);
  }
}

/** The result of some work, or else of `otherwise` if a lattice ran out of effort. */
export function unlessSpent<T, U = T>(work: () => T, otherwise: () => U): T | U {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfEffort) return otherwise();
    throw error;
  }
}
