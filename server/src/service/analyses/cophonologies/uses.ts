import { heldOutAccuracy, predict } from '../../../engine/cophonologies/analogy';
import { Refusal } from '../../../engine/refusal';
import { bareForm } from '../../../formats/notation/forms';
import { keyOf, plural } from '../../../formats/text';
import { readSyllables, stressInputOf } from '../../../formats/words/stress-word';
import type { Syllable } from '../../../formats/words/syllable';
import type { Block } from '../../../protocol';
import type { Source } from '../../study/sources';
import type { Study } from '../../study/study';
import { heading, text } from '../../views/blocks';
import type { Member } from '../../views/classes';
import { percent, some } from '../../wording';

interface Section {
  readonly json: object;
  readonly blocks: Block[];
}

const lettersOf = (syllables: readonly Syllable[]): string =>
  keyOf(syllables.map(({ letters }) => letters).join('')).toLowerCase();

type Shape = { readonly weights: string; readonly letters: string };

/** Ways for words to be alike, from the closest: all their weights and ever less of their ending, then just their last weights. */
const FEATURES: ((shape: Shape) => string)[] = [
  ...[Infinity, 4, 3, 2, 1].map(
    (length) => (shape: Shape) => `${shape.weights} ${shape.letters.slice(-length)}`,
  ),
  ...[Infinity, 3, 2, 1].map((length) => (shape: Shape) => shape.weights.slice(-length)),
  () => '',
];

/** How well a word's shape tells its class (Bíró 2002, §5.1), and the class of a new word. */
export function predictClasses(
  { document }: Study,
  members: readonly Member[],
  labels: readonly string[],
  newWord?: string,
): Section | undefined {
  const known = members.flatMap(({ entry, name, class: label }) =>
    entry.word?.syllables && label !== undefined
      ? [{ name, label, weights: entry.word.input, letters: lettersOf(entry.word.syllables) }]
      : [],
  );
  if (document.kind !== 'words' || known.length === 0) {
    if (newWord) throw new Refusal('Predicting a class needs a list of stress words that have classes.');
    return undefined;
  }
  const examples = { items: known, features: FEATURES };
  const { accuracy, baseline } = heldOutAccuracy(examples);
  const blocks = [
    heading('Predicting the class'),
    text(
      `From its ending and weights, a word that is held out gets the right class ${percent(accuracy)} of the time. Always guessing the class with the most words gives ${percent(baseline)}.`,
    ),
  ];
  if (!newWord) return { json: { accuracy, baseline }, blocks: labels.length > 1 ? blocks : [] };
  const syllables = readSyllables(bareForm(newWord), document);
  if (typeof syllables === 'string') throw new Refusal(`--predict: ${syllables}`);
  const { label, like: alike } = predict(examples, {
    weights: stressInputOf(syllables),
    letters: lettersOf(syllables),
  });
  const like = alike.slice(0, 5).map(({ name }) => name);
  return {
    json: { accuracy, baseline, word: newWord, class: label, like },
    blocks: [
      ...blocks,
      text(`${newWord} is predicted to be in ${labels[label]}, like ${some(like)}.`, 'good'),
    ],
  };
}

/** How often a running text goes from one class to another (§6.8). Its words may be as in the list, or just their letters. */
export function switchesInText(source: Source, members: readonly Member[], p: number): Section {
  const classOf = new Map<string, number | undefined>();
  for (const { entry, class: k } of members.toReversed())
    if (entry.word?.syllables) classOf.set(lettersOf(entry.word.syllables), k);
  for (const { entry, class: k } of members) classOf.set(keyOf(entry.text), k);
  const tokens = (source.text.replace(/^#.*/gm, '').match(/\S+/g) ?? [])
    .map((token) => keyOf(token).replace(/^\p{P}+|\p{P}+$/gu, ''))
    .filter(Boolean);
  const classes = tokens.flatMap((token) => classOf.get(token) ?? classOf.get(token.toLowerCase()) ?? []);
  if (classes.length < 2)
    throw new Refusal(`${source.name}: Fewer than two of its words are in a class of the list.`);
  const switches = classes.filter((k, i) => i > 0 && k !== classes[i - 1]).length;
  const rate = switches / (classes.length - 1);
  const unknown = tokens.length - classes.length;
  const summary = `${source.name} switches class at ${switches} of ${plural(classes.length - 1, 'step')} from word to word (${percent(rate)}). Words drawn at random would switch at 1 − P = ${percent(1 - p)}.`;
  return {
    json: { words: classes.length, unknown, switches, switchRate: rate, expectedSwitchRate: 1 - p },
    blocks: [
      heading('Running text'),
      text(`${summary}${unknown > 0 ? ` Passed over: ${plural(unknown, 'word')} with no class.` : ''}`),
    ],
  };
}
