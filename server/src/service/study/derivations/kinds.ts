import { feetOf, footing } from '../../../engine/derivations/footing';
import { byLevels, serially, type Deriver, type Move, type Stage } from '../../../engine/derivations/model';
import type { PathCandidate } from '../../../engine/grammar/lattice';
import type { Word, WordList } from '../../../formats/words/read';
import { parseOf, readSyllables } from '../../../formats/words/stress-word';
import { BadInput, onInput, type Phonology } from '../../../engine/grammar/phonology';
import type { Study } from '../study';
import type { Deriving } from './segments';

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

/** @param parallel the same constraints in one evaluation. */
export function ofSegments({ derive, last }: Deriving, parallel: Deriver): Kind {
  const gives = (typed: string, { form, readings }: Move): boolean =>
    last.overtOf(typed) === form &&
    readings.some((reading) => last.fits(last.script.outputOf(typed)!, reading as PathCandidate));
  return {
    startOf: ({ input }) => derive(input),
    isStep: gives,
    isEnd: ({ overt }, move) => gives(overt!, move),
    soundOf: (typed) => last.overtOf(typed),
    parallel: ({ input }) => parallel(input),
  };
}

export function ofStress({ phonology, document }: Study<WordList>): Kind {
  const derive = serially(footing((weights) => phonology!.candidatesOf(weights)));
  const atOnce = byLevels(
    [
      {
        candidatesOf: (form) => phonology!.candidatesOf(form),
        nextOf: (form) => form,
        shown: ({ parse }) => parse,
      },
    ],
    String,
  );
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
    parallel: ({ input }) => atOnce(input),
  };
}

export function ofGrammar({ phonology }: Study<WordList>): Kind {
  const own = phonology as Phonology<string>;
  const derive = serially({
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
