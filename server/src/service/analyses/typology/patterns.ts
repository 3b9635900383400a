/** Stress patterns as a way to search a typology. */
import type { Spelled } from '../../../engine/ot/model';
import { Refusal } from '../../../engine/refusal';
import { expandIpaNames } from '../../../formats/notation/ipa-names';
import type { WordList } from '../../../formats/words/read';
import { readWord } from '../../../formats/words/word';
import type { Study } from '../../study/study';

/** One clause of `--where`: for this input, one of these options wins. */
export interface WantedWinners {
  readonly input: number;
  readonly winners: readonly number[];
  readonly name: string;
}

const DIGITS: Readonly<Record<string, string>> = { 0: 'σ', 1: 'ˈσ', 2: 'ˌσ' };

export const isOfStressWords = (study: Study): study is Study<WordList> =>
  study.document.kind === 'words' && study.entries.every(({ word }) => word?.syllables);

/**
 * Reads a pattern: a word as the list could have it, or a digit for each syllable, as in 10200.
 * @param tied by input and option, the forms that win together.
 */
export function winnersWithPattern(
  pattern: string,
  study: Study<WordList>,
  tied: readonly (readonly (readonly Spelled[])[])[],
): WantedWinners {
  const typed = /^[012()]+$/.test(pattern)
    ? pattern.replace(/\d/g, (digit) => DIGITS[digit])
    : expandIpaNames(pattern);
  const word = readWord(typed, { ...study.document, stress: true, ownGrammar: false }, []);
  if ('message' in word || word.overt === undefined)
    throw new Refusal(
      `--where: ${'message' in word ? word.message : ''} A pattern is written as in ˈσσˌσσ, σ́σσ̀σ or 1020.`,
    );
  const input = study.problem.tableaux.findIndex((tableau) => tableau.input === `/${word.input}/`);
  if (input < 0) {
    const shape = /^L+$/.test(word.input) ? 'σ'.repeat(word.input.length) : word.input;
    throw new Refusal(`--where: No word of the list has the shape of ${pattern}. Add the line /${shape}/.`);
  }
  if (word.parse && !tied[input][0][0].parse.includes('('))
    throw new Refusal('--where: This grammar has no feet.');
  const muted = (parse: string): string =>
    study.document.secondaryUnmarked ? parse.replaceAll('2', '') : parse;
  const matches = ({ parse, overt }: Spelled): boolean =>
    word.parse ? muted(parse) === word.parse : overt === word.overt;
  return {
    input,
    name: pattern,
    winners: tied[input].flatMap((forms, winner) => (forms.some(matches) ? winner : [])),
  };
}
