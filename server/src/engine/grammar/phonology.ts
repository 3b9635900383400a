import type { Fst } from '../fst/machine';
import { Refusal } from '../refusal';
import type { Filter } from './filter';
import type { Lattice, PathCandidate } from './lattice';
import type { Grammar } from './system';

/** Gen and the constraints that take part, at work on forms of type `F`: segments, or the strings of a transducer. */
export interface Phonology<F = unknown> {
  /** Its machines, written out. */
  readonly grammar: Grammar;
  /** An input as it is typed. It throws `BadInput` at one that it cannot read. */
  inputOf(typed: string): F;
  /** What is heard of a typed output, spelled as a candidate's `overt` is. */
  overtOf(typed: string): string;
  /** The input as Gen's symbols. */
  symbolsOf(input: F): string[];
  candidatesOf(input: F): Lattice<F>;
  /** Accepts the candidates that a typed output can stand for: itself if it is a parse, and else all that are heard so. */
  meaningsOf(typed: string, lattice: Lattice): Filter;
  /** A symbol of a candidate, as people read it. */
  labelOf(symbol: string): string;
  /** A transducer that writes candidates, made to write what people can read. */
  legible(fst: Fst): Fst;
  /** The names of constraints that take no part, and that would prefer a winner to a rival. */
  unusedAgainst(input: F, rival: PathCandidate, winner: PathCandidate): string[];
}

/** An input that the grammar cannot take. Whoever knows where it stands adds the place. */
export class BadInput extends Refusal {}

/** An input that can be read, and for which Gen gives nothing. */
export class NoCandidate extends BadInput {
  constructor(input: string) {
    super(`Gen gives no candidate for /${input}/.`);
  }
}

/** The result of some work on an input, or else of `otherwise`, which is told what is wrong with the input. */
export function onInput<T, U>(work: () => T, otherwise: (message: string, error: BadInput) => U): T | U {
  try {
    return work();
  } catch (error) {
    if (error instanceof BadInput) return otherwise(error.message, error);
    throw error;
  }
}

/** For `onInput`: refuses the whole job, and names the place. */
export const refuseAt =
  (place: string) =>
  (message: string): never => {
    throw new Refusal(`${place}: ${message}`);
  };
