import { sum } from '../../engine/lists';
import { readCell } from './marks';
import { readNumber } from './numbers';

/** The words of a column's heading, however they are joined: TokenFreq, rel-freq, count(SUBTLEX). */
function wordsOf(heading: string): string[] {
  return (
    heading
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}#%*]+/gu) ?? []
  );
}

const matching =
  (pattern: RegExp) =>
  (heading: string): boolean =>
    heading.length < 60 && pattern.test(wordsOf(heading).join(' '));

/** Recognises the two headings that cannot name a constraint. */
export function reserved(heading: string): 'freq' | 'overt' | undefined {
  const key = heading.toLowerCase();
  return key === 'freq' || key === 'overt' ? key : undefined;
}

export const headsInputs = matching(
  /^(inputs?|in|urs?|underlying( forms?| representations?)?|input forms?)$/,
);
export const headsCandidates = matching(
  /^(outputs?|out|srs?|cands?|candidates?|surface|(output|surface) forms?)$/,
);
export const headsWinners = matching(/^(is )?(opt(imal|imum)?|win(s|ners?)?|attested|chosen|selected)$/);
export const headsNotes = matching(
  /^(gloss(es)?|meanings?|translations?|notes?|comments?|remarks?|sources?)$/,
);
/** The heading of a column about an experiment's design, whose numbers are not violations. */
export const headsDesign = matching(
  /^(speaker|subject|participant|trial|item|block|session)s?( (id|no|number))?$/,
);
/** The label of a row of weights. */
const namesWeights = matching(/^((constraint )?weights?|wts?|ranking values?)$/);
/** It is asked of every candidate at every keystroke, so most are ruled out before they are cut into words. */
export const headsWeights = (text: string): boolean => /weight|wt|rank/i.test(text) && namesWeights(text);
export const headsTotals = (text: string): boolean => /^(Total|TOTAL|Sum|SUM)s?:?$/.test(text);

/** A heading that can only mean how often each form occurs. */
export const headsCounts = matching(
  /^((token|word|raw|observed) )?(freqs?|frequency|frequencies|counts?|tokens?)$|^observed$/,
);

/** Tests for a heading of frequencies, from the surest to the least sure. */
export const FREQUENCY_HEADINGS: readonly ((heading: string) => boolean)[] = [
  (heading: string): boolean => headsCounts(heading) || /^n$/i.test(heading),
  matching(/fr[eé][qk]/),
  matching(/\b(count|token)s?\b/),
];

const headsShares = matching(/^([pf#%]$|(prob(s|abilit\S*)?|prop(s|ortions?)?|obs(erved)?|percent(age)?)\b)/);

/** Whether a heading suits the column after the candidates, where other programs keep the frequencies. */
export function mayHeadFrequencies(heading: string): boolean {
  return [headsShares, headsWinners, ...FREQUENCY_HEADINGS].some((heads) => heads(heading));
}

/** Whether a heading is written as only constraints are. */
export function looksLikeConstraint(heading: string): boolean {
  return (
    /^(\*|(ident|faith|align|agree|anchor|contig|linear|uniform|integr|ocp|onset|parse|ft-?bin|no[-_ ]?coda))/i.test(
      heading,
    ) || /^(Max|MAX|Dep|DEP)(?![a-z])|^(max|dep)$|^No[A-Z]/.test(heading)
  );
}

const headsPredictions = matching(
  /^(%|(harmony|maxent|h) (score|value)s?|maxent|p (x|y|y x|cand\S*|output)|(e|exp) (h|harmony|score)|(ln|log) (p|prob\S*)|(pred(icted)?|expected|observed)( (%|p|prob\S*|prop\S*|freq\S*))?|obs (%|p)|prob(s|abilit\S*)?|proportions?|percent(age)?|log ?likelihood)$/,
);

/** One cell of a column, and whether its row has marks in other columns. */
export interface Sample {
  readonly text: string;
  readonly marked: boolean;
}

export type Certainty = 'surely' | 'perhaps' | 'no';

/** Headings that could also name a constraint. Each has a test of whether its column of whole numbers holds results. */
const AMBIGUOUS: readonly [RegExp, (values: readonly number[], marked: readonly boolean[]) => Certainty][] = [
  // A weighted sum is 0 only where there are no marks.
  [
    /^(e?H|ℋ|𝓗|Z|Harm\.|[Hh]armony|HARMONY|[Ss]core|[Tt]otal|[Ss]um)$/,
    (values, marked) =>
      values.some((value, r) => value === 0 && marked[r])
        ? 'no'
        : values.some((value) => value < 0)
          ? 'surely'
          : 'perhaps',
  ],
  [/^(n|obs)$/i, (values) => (sum(values) > 5 * values.length ? 'surely' : 'perhaps')],
  [/^(p\*?|pr|rate|harm)$/i, (values) => (sum(values) > 5 * values.length ? 'surely' : 'no')],
];

/** Whether a heading could stand over results, such as harmonies or counts. Its cells must then decide. */
export function mayHeadResults(heading: string): boolean {
  return (
    headsCounts(heading) || headsPredictions(heading) || AMBIGUOUS.some(([pattern]) => pattern.test(heading))
  );
}

/** Whether a column under such a heading holds harmonies, probabilities or counts of tokens, and no violations. */
export function holdsResults(heading: string, before: string, cells: readonly Sample[]): Certainty {
  if (cells.some(({ text }) => text !== '' && !readCell(text).error && readNumber(text) === undefined))
    return 'no';
  const [, judge] = AMBIGUOUS.find(([pattern]) => pattern.test(heading)) ?? [];
  if (!judge) return 'surely';
  const goesOnAlphabet = before.length === 1 && heading === String.fromCharCode(before.charCodeAt(0) + 1);
  if (goesOnAlphabet || cells.every(({ text }) => text === '')) return 'no';
  const values = cells.map(({ text }) => Number(readNumber(text.replace('%', '') || '0')));
  if (values.some((value) => Number.isFinite(value) && !Number.isInteger(value))) return 'surely';
  return judge(
    values,
    cells.map(({ marked }) => marked),
  );
}

/** The `Sample` of one column in a row. `isMarks` tells which columns hold violations. */
export function sampleOf(
  texts: readonly string[],
  column: number,
  isMarks: (column: number) => boolean,
): Sample {
  return {
    text: texts[column] ?? '',
    marked: texts.some((text, i) => i !== column && isMarks(i) && /^[-−]?[*1-9]/.test(text)),
  };
}
