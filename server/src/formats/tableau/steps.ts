/** In a derivation, a tableau that is headed “Step 2” or “Stem level” is one evaluation. Any other is a whole derivation. */
import { fromStrata, type Hierarchy } from '../../engine/ot/hierarchy';
import type { ConstraintIndex } from '../constraint-index';
import { syntax, type Finding } from '../finding';
import { readCaption } from '../notation/captions';
import type { Settings } from '../settings';
import type { SheetTable } from '../sheet/sheet';
import { listed, slice, type Token } from '../text';
import { isSerial, levelsIn } from '../words/derivation';

const MOST_WORDS = 4;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];
const numbered = (noun: string): RegExp =>
  new RegExp(
    String.raw`\b(?:${noun})\s*(\d+)|\b(?:(\d+)(?:st|nd|rd|th)|(${ORDINALS.join('|')}))\s+(?:${noun})\b`,
  );
const [STEP, LEVEL] = [numbered('step|pass|iteration'), numbered('level|stratum')];

function numberIn(text: string, pattern: RegExp): number | undefined {
  const [found, after, before, ordinal] = pattern.exec(text) ?? [];
  return found ? Number(after ?? before ?? ORDINALS.indexOf(ordinal) + 1) : undefined;
}

type Label = Pick<SheetTable, 'level' | 'step'>;

function stepIn(text: string): Label | undefined {
  const step = numberIn(text, STEP);
  return step !== undefined || /\bconvergen|\b(?:last|final) step\b/.test(text)
    ? { level: 0, step }
    : undefined;
}

/** “Stem”, “Raising at the stem level” and “Level 1” name a level. “Stem allomorphy” does not. */
function levelIn(text: string, names: readonly string[]): Label | undefined {
  const spaced = (words: string): string => ` ${words.toLowerCase().replace(/[^\p{L}\p{M}\d]+/gu, ' ')} `;
  const isNamed = (name: string): boolean =>
    spaced(text.split(/[:,.(/]/)[0].trim()) === name ||
    ['level', 'stratum'].some((noun) =>
      [`${name}${noun} `, ` ${noun}${name}`].some((phrase) => spaced(text).includes(phrase)),
    );
  const named = names.flatMap((name, level) => (isNamed(spaced(name)) ? level : []));
  const [level, other] = named.length > 0 ? named : [(numberIn(text, LEVEL) ?? 0) - 1];
  return other === undefined && level in names ? { level } : undefined;
}

/** A table with the step or level that it shows. A label before its input, as in “Step 1: /patka/”, becomes its caption. */
export function labelled(table: SheetTable, settings: Settings, findings: Finding[]): SheetTable {
  const names = levelsIn(settings).map(({ name }) => name.text);
  const labelOf = ({ text, span }: Token): Label | undefined => {
    const words = readCaption(text).text.toLowerCase();
    const label = isSerial(settings) ? stepIn(words) : levelIn(words, names);
    if (!label && names.length > 0 && /^(?:\S+[ -]level|level \S+?)\s*(?::|$)/.test(words))
      findings.push(syntax(span, `There is no such level. This file has ${listed(names)}.`));
    return label;
  };
  const { input, above = [] } = table;
  const [, before = ''] = /^([^/]+?)[\s:,]*\//.exec(input.text) ?? [];
  const heading = slice(input, 0, before.length);
  const inCell = labelOf(heading);
  // A sentence may stand between a short heading and its table.
  const captions = above.filter(
    ({ text }, i) => i === above.length - 1 || text.split(' ').length <= MOST_WORDS,
  );
  return inCell
    ? { ...table, ...inCell, input: slice(input, input.text.indexOf('/')), above: [...above, heading] }
    : { ...table, ...captions.map(labelOf).findLast(Boolean) };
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
