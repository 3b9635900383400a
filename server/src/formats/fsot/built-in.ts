import stress from '../../../../examples/grammars/stress.fsot';
import { splitLines } from '../text';
import { readGrammar, type GrammarFile } from './read';

export const STRESS_GRAMMAR_TEXT = stress;

let file: GrammarFile | undefined;

/** The stress grammar that word lists use by default. The build embeds the shipped file. */
export function stressGrammarFile(): GrammarFile {
  return (file ??= readGrammar(splitLines(stress)));
}
