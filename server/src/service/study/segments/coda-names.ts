import { isVowel } from '../../../engine/phonology/features/segment';
import { isMember } from '../../../engine/phonology/constraints/definition';
import { segmentsOf, type Form } from '../../../engine/phonology/forms/form';
import { readAs, type Finding } from '../../../formats/finding';
import type { Vocabulary } from '../../../formats/segments/vocabulary';
import type { Declared } from './declared';

const BEFORE_CONSONANT = /\s*\/\s*_\s*\{\s*(?:C\s*,\s*#|#\s*,\s*C)\s*\}$/;

/** Definitions that are named for codas and say “before a consonant or at the end”, where that marks the onset of some input. */
export function misnamedCodas(
  declared: Declared,
  vocabulary: Vocabulary,
  transcribed: readonly { readonly text: string; readonly input: Form }[],
): Finding[] {
  return declared.definitions.flatMap((line) => {
    const { name, body } = line;
    const focus =
      /coda/i.test(name.text) && BEFORE_CONSONANT.test(body.text) && vocabulary.tried(body.text)?.[0].focus;
    if (!focus) return [];
    const marked = transcribed.find(({ input }) => {
      const segments = segmentsOf(input);
      const beforeConsonants = segments.slice(0, Math.max(0, segments.findIndex(isVowel) - 1));
      return beforeConsonants.some((_, from) =>
        focus.every((each, i) => {
          const segment = beforeConsonants.at(from + i);
          return segment && each.kind === 'class' && isMember(segment, each.members);
        }),
      );
    });
    const message = `As it is defined, ${name.text} marks the onset of /${marked?.text}/ too. For codas alone, write “${body.text.replace(BEFORE_CONSONANT, ' in coda')}”.`;
    return marked ? [declared.placed(readAs(body.span, message), line)] : [];
  });
}
