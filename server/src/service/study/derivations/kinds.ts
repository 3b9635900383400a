import { feetOf, footing } from '../../../engine/derivations/footing';
import type { Bracket } from '../../../engine/derivations/levels';
import { serially, type Move, type Stage, stageOf } from '../../../engine/derivations/model';
import { phonologyAt, derivationsOf, type SegmentDerivations } from '../../../engine/derivations/segments';
import { cached } from '../../../engine/lists';
import type { Form } from '../../../engine/phonology/forms/form';
import type { Script } from '../../../engine/phonology/language';
import type { Theory } from '../../../engine/phonology/theory';
import type { Word, WordList } from '../../../formats/words/read';
import { parseOf, readSyllables } from '../../../formats/words/stress-word';
import { BadInput, onInput, type Phonology } from '../../../engine/grammar/phonology';
import type { Study } from '../study';

/** What differs between segments, stress and a grammar of the user's own. */
export interface Kind {
  readonly startOf: (word: Word) => Stage;
  /** Whether a move gives a form that is typed as a step, and as the end of a word. */
  isStep(typed: string, move: Move): boolean;
  isEnd(word: Word, move: Move): boolean;
  /** The `form` of a move that sounds like a typed one. Stress has none, since what is heard leaves the feet open. */
  readonly soundOf?: (typed: string) => string;
  readonly parallel?: (word: Word) => Stage;
}

function bracketsIn(input: string, script: Script): Bracket[] {
  return [...input.matchAll(/[[\]]/g)].map(({ index, 0: sign }) => {
    const { morphemes } = script.outputOf(input.slice(0, index))!;
    return {
      sign: sign as Bracket['sign'],
      morpheme: morphemes.length - 1,
      offset: morphemes.at(-1)!.sounds.length,
    };
  });
}

export function ofSegments(theory: Theory): Kind {
  const { script } = theory.language;
  const last = phonologyAt((theory.levels?.length ?? 1) - 1, theory);
  const derivations = derivationsOf(theory);
  const gives = (typed: string, move: Move): boolean =>
    derivations.gives(
      cached(outputs, typed, () => script.outputOf(typed)!),
      move,
    );
  const outputs = new Map<string, Form>();
  let atOnce: SegmentDerivations | undefined;
  return {
    startOf: ({ input }) => derivations.startOf(last.inputOf(input), bracketsIn(input, script)),
    isStep: gives,
    isEnd: ({ overt }, move) => gives(overt!, move),
    soundOf: (typed) => last.overtOf(typed),
    parallel: ({ input }) =>
      (atOnce ??= derivationsOf({ ...theory, isSerial: false, levels: undefined })).startOf(
        last.inputOf(input),
      ),
  };
}

export function ofStress({ phonology, document }: Study<WordList>): Kind {
  const pass = footing((weights) => phonology!.candidatesOf(weights));
  const derive = serially(pass);
  const atOnce = { ...pass, candidatesOf: (weights: string) => phonology!.candidatesOf(weights) };
  return {
    startOf: ({ input }) => derive([...input].join(' ')),
    isStep(typed, { form }) {
      const syllables = readSyllables(typed, document);
      return typeof syllables !== 'string' && feetOf(parseOf(syllables)) === feetOf(form);
    },
    isEnd: ({ parse, overt }, { candidate }) =>
      parse
        ? parse === (document.secondaryUnmarked ? candidate.parse.replaceAll('2', '') : candidate.parse)
        : overt === candidate.overt,
    parallel: ({ input }) => stageOf(0, input, atOnce),
  };
}

export function ofGrammar({ phonology }: Study<WordList>): Kind {
  const own = phonology as Phonology<string>;
  const derive = serially<string>({
    candidatesOf: (form) =>
      onInput(
        () => own.candidatesOf(form),
        (message) => {
          throw new BadInput(
            `${message} In a derivation, “gen” has to read whatever “surface” gives, such as /${form}/.`,
          );
        },
      ),
    nextOf: (_, { overt }) => overt,
    shown: ({ overt }) => overt,
  });
  return {
    startOf: ({ input }) => derive(own.inputOf(input)),
    isStep: (typed, { form }) => own.overtOf(typed) === form,
    isEnd: ({ overt }, { form }) => own.overtOf(overt!) === form,
    soundOf: (typed) => own.overtOf(typed),
  };
}
