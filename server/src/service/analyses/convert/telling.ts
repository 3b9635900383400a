/** Whether a text that the user typed gives an answer away. In doubt it does, since the exercise says what it leaves out. */
import { bareForm, formKey, GLOSS } from '../../../formats/notation/forms';
import { OUTRANKS } from '../../../formats/notation/names';
import { ARROW } from '../../../formats/notation/signs';
import { anyOf } from '../../../formats/print/runs';

export const BLANKS = ['marks', 'winner', 'ranking'] as const;

export type Blank = (typeof BLANKS)[number];

export type Blanks = ReadonlySet<Blank>;

const GLOSSES = new RegExp(GLOSS, 'g');
const INPUTS = /(?<![\p{L}\p{N})])\/[^/]+\//gu;
const HEADER = new RegExp(String.raw`^(.*?\/[^/]+\/|.*?(?=\s*${ARROW}|$))(.*)$`, 's');

/** A header cell's input with any gloss, and what else it holds, such as “→ [pa]”. */
export function splitHeader(cell: string): { input: string; rest: string } {
  const [, input, rest] = HEADER.exec(cell)!;
  return { input: [input, ...(rest.match(GLOSSES) ?? [])].join(' '), rest: rest.replace(GLOSSES, '') };
}

/** The output that a header cell has after an arrow. */
export const outputIn = (cell: string): string | undefined =>
  splitHeader(cell)
    .rest.split(new RegExp(ARROW))
    .slice(1)
    .map((form) => bareForm(form.trim()))
    .at(-1);

/** @param names the constraints. @param forms the candidates. */
export function tellerOf(
  blanks: Blanks,
  names: readonly string[],
  forms: readonly string[],
): (text: string) => Blank | undefined {
  const constraints = mentionsOf(names);
  const namesCandidate = finderOf(forms);
  const tests: Record<Blank, (sentence: string) => boolean> = {
    marks: (sentence) =>
      sentence.search(constraints) >= 0 && (namesCandidate(sentence) || CITES_ROW.test(sentence)),
    winner: (sentence) => namesCandidate(sentence) || SHOWS_OUTPUT.test(sentence) || judges(sentence),
    ranking: (sentence) => ranks(sentence, names) || compares(sentence, constraints),
  };
  return (text) => {
    const sentences = ` ${text}`.replace(GLOSSES, '').split(/(?<=\p{L}{2}[.?!])\s/u);
    return BLANKS.find((blank) => blanks.has(blank) && sentences.some(tests[blank]));
  };
}

const isQuestion = (sentence: string): boolean => sentence.trimEnd().endsWith('?');

// The winner.

const SHOWS_OUTPUT = new RegExp(String.raw`${ARROW}\s*[[(<ˈˌ]*[\p{L}∅]`, 'u');
const CITES_ROW = /\(\d*[a-z]\)|\b(?:candidate|row) [a-z]\b/i;
const VERDICT = /\b(?:wins?|winner|winning|los(?:es?|er|ing)|optimal|best|beats|output|surfaces)\b/i;
const NAMES_WINNER =
  /\b(?:winner|output|answer|optimal \w+)(?: is\b|:| =)\s*[^\s_]|(?:^|\s)[a-z]\.? (?:wins|loses|is (?:optimal|the winner))/i;

/** As in “(b) is optimal”, which needs no form. */
const judges = (sentence: string): boolean =>
  !isQuestion(sentence) &&
  (NAMES_WINNER.test(sentence) || (CITES_ROW.test(sentence) && VERDICT.test(sentence)));

/** Candidates that are also words of any instruction. They count only in brackets. */
const COMMON_WORDS = /^(?:an?|as|at|be|by|do|i|if|in|is|it|no|of|on|or|so|the|to|up|we)$/i;

const keyOf = (form: string): string => formKey(form).replace(/[-.ˈˌ()[\]\s]/g, '');

function finderOf(forms: readonly string[]): (sentence: string) => boolean {
  const keys = new Set(forms.map(keyOf).filter(Boolean));
  const longest = forms.reduce((most, form) => Math.max(most, form.split(' ').length), 1);
  return (sentence) => {
    const words = sentence.replace(INPUTS, ' ').match(/[^\s,;:?!*“”"]+/g) ?? [];
    return words.some((_, i) =>
      words.slice(i, i + longest).some((__, more) => {
        const phrase = words.slice(i, i + more + 1).join(' ');
        return keys.has(keyOf(phrase)) && (phrase.startsWith('[') || !COMMON_WORDS.test(keyOf(phrase)));
      }),
    );
  };
}

// The ranking.

const PLACEHOLDER = /^(\p{Lu}|_+|…)$/u;
const RANKS_IN_WORDS = /\b(?:dominates?|outranks?|outweighs?)\b/i;
const DIRECTION =
  /[<>≻≺⊃=]|domin|\b(?:outrank|outweigh|weighs|above|below|over\b|under\b|high|low|top\b|bottom|first|last|strong|weak|important|priority|inviolable|(?:un|never )violated)/i;
const LISTING = /^[\s,;&/]*(?:(?:and|or|nor)\s+)?$/i;

/** Any text that ranks does, unless it is like “Write it as A >> B” with no such constraints, or “Which one dominates?”. */
function ranks(sentence: string, names: readonly string[]): boolean {
  const signed = isQuestion(sentence) ? sentence : sentence.replace(RANKS_IN_WORDS, '>>');
  const sides = signed.split(OUTRANKS).map((side) => side.match(/[^\s.,;:?!()‘’“”'"]+/g) ?? []);
  return sides
    .slice(1)
    .flatMap((right, i) => [sides[i].at(-1) ?? '', right.at(0) ?? ''])
    .some((word) => !PLACEHOLDER.test(word) || names.includes(word));
}

/** Whether a sentence puts a constraint high or low, or has more between two of them than a list has. */
function compares(sentence: string, constraints: RegExp): boolean {
  const around = sentence.split(constraints);
  if (around.length === 1) return false;
  return DIRECTION.test(around.join(' ')) || around.slice(1, -1).some((between) => !LISTING.test(between));
}

/** A name as it is in the tableau, in capitals, or without its star and its argument. In lower case, “onset” is a plain word. */
function mentionsOf(names: readonly string[]): RegExp {
  const spellings = names.flatMap((name) => {
    const short = /^\*?(\p{Lu}\p{L}{2,})/u.exec(name)?.[1] ?? name;
    return [name, short, name.toUpperCase(), short.toUpperCase()];
  });
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${anyOf(spellings)})(?![\\p{L}\\p{N}])`, 'gu');
}
