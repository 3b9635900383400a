/** In a derivation, a tableau that is headed “Step 2” or “Stem level” is one evaluation. Any other is a whole derivation. */
import { fromStrata, type Hierarchy } from '../../engine/ot/hierarchy';
import type { ConstraintIndex } from '../constraint-index';
import { readAs, syntax, type Finding } from '../finding';
import { readCaption } from '../notation/captions';
import type { Settings } from '../settings';
import type { SheetTable } from '../sheet/sheet';
import { listed, slice, type Token } from '../text';
import { isSerial, levelsIn } from '../words/derivation';

const MOST_WORDS = 4;
const CARDINALS = 'one two three four five six seven eight nine ten'.split(' ');
const ROMAN = 'i ii iii iv v vi vii viii ix x'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const [STEP, LEVEL] = ['step|pass|iteration', 'level|stratum|phonology'];

/** Lower-case words with a space on each side, so that a phrase is found only whole. */
const spaced = (text: string): string =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\d+(?:st|nd|rd|th)?/gu)
      ?.join(' ') ?? ''
  } `;

/** The numbers in phrases such as “step 2”, “step two”, “step II” and “second step”. */
function numbersIn(words: string, noun: string): number[] {
  const after = [String.raw`\d+`, ...CARDINALS, ...ROMAN].join('|');
  const before = [String.raw`\d+[a-z]{2}`, ...ORDINALS].join('|');
  return [...words.matchAll(new RegExp(` (?:(?:${noun}) (${after})|(${before}) (?:${noun}))(?= )`, 'g'))].map(
    ([, a, b]) =>
      parseInt(a ?? b) || Math.max(CARDINALS.indexOf(a), ROMAN.indexOf(a), ORDINALS.indexOf(b)) + 1,
  );
}

type Label = Pick<SheetTable, 'level' | 'step' | 'converges'>;

/** “Stem”, “Raising at the stem level”, “Stem phonology” and “Level 1” name a level. “Stem allomorphy” does not. */
function levelsNamed(words: string, names: readonly string[]): number[] {
  const isNamed = (name: string): boolean =>
    words === name || new RegExp(`${name}(?:${LEVEL}) | (?:level|stratum)${name}`).test(words);
  const named = names.map(spaced).flatMap((name, level) => (name.trim() && isNamed(name) ? level : []));
  return named.length > 0 ? named : numbersIn(words, LEVEL).flatMap((n) => (n - 1 in names ? n - 1 : []));
}

/**
 * The one step or level that a caption names, in its opening words or else further on.
 * @param names those of the levels. A serial derivation has none.
 */
function labelOf({ text, span }: Token, names: readonly string[], findings: Finding[]): Label | undefined {
  // “From the stem level” and “after step 1” speak of another tableau.
  const own = readCaption(text).text.replace(/\b(?:from|after|before|no|not)\s+(?:the\s+)?\p{L}+/giu, '');
  const [heading, all] = [own.split(/[:,.(/–—]/)[0], own].map(spaced);
  const namedIn = (words: string): number[] => [
    ...new Set(names.length > 0 ? levelsNamed(words, names) : numbersIn(words, STEP)),
  ];
  const inHeading = namedIn(heading);
  if (names.length > 0 && inHeading.length === 0 && /^(?:\S+[ -]level|level \S+?)\s*(?:[:(]|$)/i.test(own)) {
    findings.push(syntax(span, `There is no such level. This file has ${listed(names)}.`));
    return undefined;
  }
  const [number, other] = inHeading.length > 0 ? inHeading : namedIn(all);
  if (other !== undefined) return undefined;
  if (names.length > 0) return number === undefined ? undefined : { level: number };
  const converges = / converge(?:nce|nt|s|d)? /.test(all);
  const isStep = number !== undefined || converges || / (?:last|final) step /.test(all);
  return isStep ? { level: 0, step: number, converges } : undefined;
}

/** The note on a caption that speaks of steps or levels, and names no single one. */
function doubtAbout({ text, span }: Token, names: readonly string[]): Finding[] {
  const nouns =
    names.length > 0
      ? ['levels?|strat(?:um|a)|cycle', ...names.map((name) => spaced(name).trim())]
      : [`(?:${STEP})(?:e?s)?|cycle|round`];
  // In a sentence, a level's name is often just a word, such as “stem”.
  const telling = isShort(text) ? nouns.join('|') : nouns[0];
  if (!new RegExp(`(?<! one| single) (?:${telling}) `).test(spaced(text))) return [];
  const [noun, example] = names.length > 0 ? ['level', `${names[0]} level`] : ['step', 'Step 1'];
  const message = `This caption names no single ${noun}, so its tableau is read as a whole derivation. Begin it with a heading such as “${example}”, or with “Whole derivation”.`;
  return [readAs(span, message)];
}

const isShort = (text: string): boolean => readCaption(text).text.split(' ').length <= MOST_WORDS;

/** A table with the step or level that it shows. A label before its input, as in “Step 1: /patka/”, becomes its caption. */
export function labelled(table: SheetTable, settings: Settings, findings: Finding[]): SheetTable {
  const names = isSerial(settings) ? [] : levelsIn(settings).map(({ name }) => name.text);
  const { input, above = [] } = table;
  const [, before = ''] = /^([^/]+?)[\s:,]*\//.exec(input.text) ?? [];
  const heading = slice(input, 0, before.length);
  const inCell = labelOf(heading, names, findings);
  if (inCell)
    return { ...table, ...inCell, input: slice(input, input.text.indexOf('/')), above: [...above, heading] };
  // A sentence may stand between a short heading and its table, and the heading then counts first.
  const captions = [...new Set([...above.filter(({ text }) => isShort(text)).reverse(), ...above.slice(-1)])];
  const known = findings.length;
  const label = captions.map((caption) => labelOf(caption, names, findings)).find(Boolean);
  if (!label && findings.length === known && !captions.some(({ text }) => /\bwhole derivation/i.test(text)))
    findings.push(...captions.flatMap((caption) => doubtAbout(caption, names)).slice(0, 1));
  return { ...table, ...label };
}

/** The ranking of each level that has one. As with `ranking:`, the columns that it omits go to the bottom. */
export function rankingsOfLevels(
  settings: Settings,
  tables: readonly SheetTable[],
  index: ConstraintIndex,
  findings: Finding[],
): (Hierarchy | undefined)[] {
  return levelsIn(settings).map(({ strata: names }, level) => {
    if (!names) return undefined;
    const strata = index.strata(names, findings);
    const omitted = tables
      .flatMap((table) => (table.level === level ? table.columns : []))
      .filter((c): c is number => typeof c === 'number' && !strata.flat().includes(c));
    const bottom = omitted.length > 0 ? [[...new Set(omitted)]] : [];
    return fromStrata([...strata, ...bottom], index.names.length, 'any-order');
  });
}
