/** Grammars in which one evaluation's winner is the next one's input. */
import { cached, groupBy } from '../lists';
import type { Candidate, Candidates } from '../ot/model';
import { Refusal } from '../refusal';

/** A Gen and its constraints, over forms that can be fed back to it. */
export interface Pass {
  candidatesOf(form: string): Candidates;
  /** A candidate as an input. It is the form itself for one that changes nothing. */
  nextOf(form: string, candidate: Candidate): string;
  /** A candidate as it stands in a derivation. */
  shown(candidate: Candidate): string;
  /** Of the candidates that sound like one and have its marks, the one that people would write. */
  mostFaithful?(form: string, candidate: Candidate): Candidate;
  /** Whether a form has grown past what Gen takes. */
  isTooLong?(form: string): boolean;
}

export interface Move {
  readonly candidate: Candidate;
  /** The candidates that tie with it and lead to the same place, itself among them. They differ in their syllables, say. */
  readonly readings: readonly Candidate[];
  /** The whole word after it. */
  readonly form: string;
  /** Nothing where the derivation ends. */
  readonly next?: Stage;
}

/** One evaluation. The same one is always the same object. */
export interface Stage {
  /** Whose ranking it is under. */
  readonly level: number;
  readonly input: string;
  readonly candidates: Candidates;
  readonly isTooLong: boolean;
  moveOf(candidate: Candidate, readings?: readonly Candidate[]): Move;
}

/** From an input to its first evaluation. */
export type Deriver = (input: string) => Stage;

/** What a datum asks of a derivation. */
export interface Goal {
  readonly start: Stage;
  /** The moves before the last, where they are given. */
  readonly steps?: readonly ((move: Move) => boolean)[];
  isEnd(move: Move): boolean;
  /** As for a datum. */
  readonly hasUnseenRivals?: boolean;
}

export const MOST_STEPS = 100;
const MOST_TIED = 1000;

/** The moves of candidates that win together. Those that differ only in what the next stage rebuilds are one. */
export function movesOf(stage: Stage, tied: Candidates): Move[] {
  const count = tied.count();
  if (count === 'infinite' || count > MOST_TIED)
    throw new Refusal(
      `More than ${MOST_TIED.toLocaleString('en')} candidates tie for /${stage.input}/. A constraint is missing.`,
    );
  const alike = groupBy(tied.all(), (candidate) => outcomeOf(stage.moveOf(candidate)));
  return [...alike.values()].map((readings) => stage.moveOf(readings[0], readings));
}

/** Where a move leads. */
export const outcomeOf = ({ next, form }: Move): Stage | string => next ?? form;

/** @param after the word and the stage that a candidate leads to. */
function stageOf(
  level: number,
  input: string,
  pass: Pass,
  after: (candidate: Candidate) => Pick<Move, 'form' | 'next'>,
): Stage {
  let candidates: Candidates | undefined;
  return {
    level,
    input,
    isTooLong: pass.isTooLong?.(input) ?? false,
    get candidates(): Candidates {
      return (candidates ??= pass.candidatesOf(input));
    },
    moveOf: (candidate, readings = [candidate]) => ({
      ...after(candidate),
      readings,
      get candidate(): Candidate {
        return pass.mostFaithful?.(input, candidate) ?? candidate;
      },
    }),
  };
}

/** Harmonic Serialism: the winner is evaluated again, until it wins unchanged. */
export function serially(pass: Pass): Deriver {
  const stages = new Map<string, Stage>();
  const stageAt: Deriver = (input) =>
    cached(stages, input, () =>
      stageOf(0, input, pass, (candidate) => {
        const next = pass.nextOf(input, candidate);
        return { form: pass.shown(candidate), next: next === input ? undefined : stageAt(next) };
      }),
    );
  return stageAt;
}

/** A domain that holds no other. One that its level has been through is in braces. */
const INNERMOST = /\[([^[\]{}]*)\]/;

/**
 * Stratal OT. Each level but the last takes the innermost square brackets, one pair at a time, or without any the whole word.
 * @param heard a whole word as it stands in a derivation.
 */
export function byLevels(passes: readonly Pass[], heard: (word: string) => string): Deriver {
  const stages = new Map<string, Stage>();
  const bare = (word: string): string => word.replace(/[[\]{}]/g, '');
  const stageAt = (level: number, word: string): Stage =>
    cached(stages, `${level} ${word}`, () => {
      const isLast = level === passes.length - 1;
      const domain = isLast ? null : INNERMOST.exec(word);
      const input = domain ? domain[1] : bare(word);
      const pass = passes[level];
      return stageOf(level, input, pass, (candidate) => {
        if (isLast) return { form: pass.shown(candidate) };
        const output = pass.nextOf(input, candidate);
        const after = domain ? word.replace(INNERMOST, () => `{${output}}`) : output;
        const next = INNERMOST.test(after)
          ? stageAt(level, after)
          : stageAt(level + 1, after.replace(/[{}]/g, ''));
        return { form: heard(bare(after)), next };
      });
    });
  return (input) => stageAt(0, input);
}
