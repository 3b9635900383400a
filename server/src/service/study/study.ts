import type { Grammar } from '../../engine/grammar/system';
import type { Candidate, Datum, Problem, Tableau } from '../../engine/ot/model';
import type { ConstraintIndex } from '../../formats/constraint-index';
import type { Finding } from '../../formats/finding';
import type { Sheet } from '../../formats/sheet/sheet';
import type { Span, Token } from '../../formats/text';
import type { Word, WordList } from '../../formats/words/read';
import type { Evaluator } from './evaluator';

/** A tableau or a word of the file, with what it says about its input. */
export interface Entry extends Token {
  readonly tableau: Tableau;
  /** One for each overt form that is attested. */
  readonly data: readonly Datum[];
  readonly word?: Word;
}

/** A file as the engine's problem, and the way back from the engine's objects to the file. */
export interface Study<File extends Sheet | WordList = Sheet | WordList> {
  readonly document: File;
  /** Faults that show only once the file is joined to its grammar. */
  readonly findings: readonly Finding[];
  readonly problem: Problem;
  readonly index: ConstraintIndex;
  readonly entries: readonly Entry[];
  /** Of a word list: its grammar with the chosen constraints, and the same at work. */
  readonly grammar?: Grammar;
  readonly evaluator?: Evaluator;
  /** Where the file or a flag says which constraints are faithfulness. */
  readonly faithfulness?: readonly number[];
  spanOf(item: Datum | Candidate): Span | undefined;
  /** The word as typed, or “/input/ → winner”. */
  nameOf(datum: Datum): string;
}

export interface Selection {
  /** Stands in for the file's `constraints:`. */
  readonly constraints?: string;
  /** Constraints to add to the set, where the grammar has them. Their spelling is used in the output. */
  readonly also?: readonly string[];
  /** Lets through tableaux that their own grammar contradicts, for a job that goes by the grammar alone. */
  readonly unchecked?: boolean;
}
