/** Grammars in which one evaluation's winner is the next one's input. */
import { cached, groupBy } from '../lists';
import type { Candidate, Candidates } from '../ot/model';
import { Refusal } from '../refusal';

/** A Gen and its constraints, over forms of type `F` that can be fed back to it. */
export interface Pass<F = string> {
  candidatesOf(form: F): Candidates;
  /** A candidate as an input. It has the key of the form itself for one that changes nothing. */
  nextOf(form: F, candidate: Candidate): F;
  /** Forms with one key have the same candidates. A string is its own key. */
  keyOf?(form: F): string;
  /** An input as people read it, if that is not its key. */
  written?(form: F): string;
  /** A candidate as it stands in a derivation. */
  shown(candidate: Candidate): string;
  /** Of the candidates that sound like one and have its marks, the one that people would write. */
  mostFaithful?(form: F, candidate: Candidate): Candidate;
  /** Whether a form has grown past what Gen takes. */
  isTooLong?(form: F): boolean;
}

export interface Move {
  readonly candidate: Candidate;
  /** The candidates that tie with it and lead to the same place, itself among them. They differ in their syllables, say. */
  readonly parses: readonly Candidate[];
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
  const alike = groupBy(
    tied.all().map((candidate) => stage.moveOf(candidate)),
    outcomeOf,
  );
  return [...alike.values()].map((moves) => {
    const readings = moves.flatMap(({ parses }) => parses);
    return moves.length > 1 ? stage.moveOf(readings[0], readings) : moves[0];
  });
}

/** Where a move leads. */
export const outcomeOf = ({ next, form }: Move): Stage | string => next ?? form;

const keyOf = <F>(form: F, pass: Pass<F>): string => pass.keyOf?.(form) ?? String(form);

/** @param after the word and the stage that a candidate leads to. Without it, the derivation ends here. */
export function stageOf<F>(
  level: number,
  input: F,
  pass: Pass<F>,
  after = (candidate: Candidate): Pick<Move, 'form' | 'next'> => ({ form: pass.shown(candidate) }),
): Stage {
  let candidates: Candidates | undefined;
  return {
    level,
    input: pass.written?.(input) ?? keyOf(input, pass),
    isTooLong: pass.isTooLong?.(input) ?? false,
    get candidates(): Candidates {
      return (candidates ??= pass.candidatesOf(input));
    },
    moveOf: (candidate, parses = [candidate]) => ({
      ...after(candidate),
      parses,
      get candidate(): Candidate {
        return pass.mostFaithful?.(input, candidate) ?? candidate;
      },
    }),
  };
}

/** Harmonic Serialism: the winner is evaluated again, until it wins unchanged. */
export function serially<F>(pass: Pass<F>): (input: F) => Stage {
  const stages = new Map<string, Stage>();
  const stageAt = (input: F): Stage =>
    cached(stages, keyOf(input, pass), () => {
      const stage: Stage = stageOf(0, input, pass, (candidate) => {
        const next = stageAt(pass.nextOf(input, candidate));
        return { form: pass.shown(candidate), next: next === stage ? undefined : next };
      });
      return stage;
    });
  return stageAt;
}
