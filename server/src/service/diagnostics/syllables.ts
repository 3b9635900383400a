import { inOwnLetters } from '../../formats/words/printed';
import type { WordList } from '../../formats/words/read';
import { parseOf, stressInputOf } from '../../formats/words/stress-word';
import { printedLetters } from '../../formats/words/word';
import { widthOf } from '../../formats/width';
import type { Annotation } from './annotation';

const MOST_PADDED = 32;

/** How each printed word was read: its syllables, and their weights. */
export function annotateSyllables({ words, weightRules }: WordList): Annotation[] {
  const read = words.flatMap((word) => {
    const { span, syllables = [] } = word;
    const letters = printedLetters(word);
    if (!letters || letters.every((each) => each === 'σ')) return [];
    const form = inOwnLetters(parseOf(syllables), letters).replace(/(?<=[^(])(?=[ˈˌ])/g, '.');
    return { line: span.line, text: `${form}  ${stressInputOf(syllables)}` };
  });
  const width = read.reduce((widest, { text }) => Math.max(widest, Math.min(MOST_PADDED, widthOf(text))), 0);
  const tooltip = `Its syllables and their weights. Dots in the word divide it otherwise.${weightRules ? '' : ' Without a line “weights:”, every syllable is light.'}`;
  return read.map(({ line, text }) => ({
    line,
    text: text + '\u00a0'.repeat(Math.max(0, width - widthOf(text))),
    tooltip,
  }));
}
