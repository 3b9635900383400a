import { NoCandidate, onInput } from '../../engine/grammar/phonology';
import { skippingWord, syntax, type Finding } from '../../formats/finding';
import type { Word } from '../../formats/words/read';

/**
 * The result of some work on the input that some words share. If the grammar cannot take it, each word gets an error.
 * An input with no candidate is skipped, and any other fault stops the list.
 */
export function onWords<T>(words: readonly Word[], findings: Finding[], work: () => T): T | undefined {
  return onInput(work, (message, error) => {
    for (const { span } of words)
      findings.push(
        error instanceof NoCandidate ? skippingWord(syntax(span, message)) : syntax(span, message),
      );
    return undefined;
  });
}
