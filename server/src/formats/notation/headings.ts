/** The words of a column's label, however they are joined: TokenFreq, rel-freq, count(SUBTLEX). */
function wordsOf(label: string): string[] {
  return (
    label
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}#%*]+/gu) ?? []
  );
}

const FREQUENCY = /fr[eé][qk]/;
const COUNT = /^(count|token)s?$/;
const PLAIN = /^((token|word|raw) )?(freq|frequency|frequencies|counts?|tokens?|n)$/;
const WINNER = /^(prob(s|abilit.*)?|prop(s|ortions?)?|opt(imal|imum)?|win(s|ners?)?|obs(erved)?)%?$/;

/** Tests for a label of frequencies, from the surest to the least sure. */
export const FREQUENCY_LABELS: readonly ((label: string) => boolean)[] = [
  (label: string): boolean => PLAIN.test(wordsOf(label).join(' ')),
  (label: string): boolean => wordsOf(label).some((word) => FREQUENCY.test(word)),
  (label: string): boolean => wordsOf(label).some((word) => COUNT.test(word)),
];

/** Whether a label could head the column that tells winners from losers. A constraint such as *VoicedObs could not. */
export function labelsWinners(label: string): boolean {
  return (
    /^[pf#%]$/i.test(label) ||
    WINNER.test(wordsOf(label)[0] ?? '') ||
    FREQUENCY_LABELS.some((test) => test(label))
  );
}
