import * as z from 'zod';
import { Effort } from '../../engine/effort';
import { Refusal } from '../../engine/refusal';
import { largestClass } from '../../engine/search/rankings';
import { inputOf, overtOf, writeWeightRules } from '../../formats/words/stress-word';
import type { WordList } from '../../formats/words/read';
import { type Analysis } from '../contract/analysis';
import { table, text } from '../views/blocks';
import { wordStudy } from '../study/of-words';
import { percent } from '../wording';
import type { Weight } from '../../formats/words/syllable';
import type { WeightRules } from '../../formats/words/syllable';
import { CONSTRAINTS, effortOption } from '../contract/options';
import { studyOf } from '../study/load';

const long = (rhyme: string): boolean => rhyme.includes('VV');
const closed = (rhyme: string): boolean => rhyme.includes('C');

/** A definition names these even where no word has them yet, so that it stays right as the list grows. */
const USUAL_RHYMES = ['VV', 'VC', 'VVC', 'VCC'];

/** The usual ways to weigh a rhyme. */
const DEFINITIONS: Record<string, (rhyme: string) => Weight> = {
  'no weight distinction': () => 'L',
  'long vowels are heavy': (rhyme) => (long(rhyme) ? 'H' : 'L'),
  'closed syllables are heavy': (rhyme) => (closed(rhyme) ? 'H' : 'L'),
  'long vowels and closed syllables are heavy': (rhyme) => (rhyme.length > 1 ? 'H' : 'L'),
  'two moras are heavy, three superheavy': (rhyme) => (rhyme.length > 2 ? 'S' : rhyme.length > 1 ? 'H' : 'L'),
  'closed syllables are heavy, three moras superheavy': (rhyme) =>
    !closed(rhyme) ? 'L' : rhyme.length > 2 ? 'S' : 'H',
};

const options = z.object({ constraints: CONSTRAINTS, effort: effortOption(50) });

export const syllableWeight: Analysis<typeof options> = {
  id: 'syllable-weight',
  summary: 'compare definitions of syllable weight by how many words one ranking explains',
  command: 'Compare Definitions of Weight',
  kinds: ['words'],
  question: 'grammar',
  options,
  fields: () => ['effort'],
  run({ sources, progress }, { constraints, effort }) {
    const { document: list } = studyOf(sources, { constraints });
    if (list.kind !== 'words' || !list.weightRules) {
      throw new Refusal(
        `${sources.main.name}: Comparing weights needs words in plain IPA, under a line such as “weights: heavy = VV, VC”.`,
      );
    }
    const rhymes = [
      ...new Set([
        ...USUAL_RHYMES,
        ...list.words.flatMap(({ syllables = [] }) => syllables.flatMap(({ rhyme }) => rhyme ?? [])),
      ]),
    ].sort((a, b) => a.length - b.length);
    const rulesOf = (weigh: (rhyme: string) => Weight): WeightRules =>
      new Map(rhymes.map((rhyme) => [rhyme, weigh(rhyme)] as const).filter(([, weight]) => weight !== 'L'));
    const all: [string, WeightRules][] = [
      ['this file’s', list.weightRules],
      ...Object.entries(DEFINITIONS).map(([name, weigh]): [string, WeightRules] => [name, rulesOf(weigh)]),
    ];
    const words = list.words.filter(({ overt }) => overt !== undefined).length;
    const definitions = all.map(([name, rules], i) => {
      progress(i / all.length);
      const { problem } = wordStudy(reweighed(list, rules), sources, { constraints });
      const { weight, proved } = largestClass(problem.data, problem, new Effort(effort * 1e6));
      return { name, weights: writeWeightRules(rules), explained: weight, proved };
    });
    const most = Math.max(...definitions.map(({ explained }) => explained));
    const rows = definitions.map(({ name, weights, explained, proved }, i) => {
      const count = `${proved ? '' : 'at least '}${explained} (${percent(explained / Math.max(1, words))})`;
      return {
        cells: [name, weights, explained === most ? ({ text: count, tone: 'good' } as const) : count],
        action:
          i > 0 ? ({ kind: 'setting', title: 'Use', key: 'weights', value: weights } as const) : undefined,
      };
    });
    return {
      title: 'Definitions of weight',
      json: () => ({ words, definitions }),
      blocks: () => [
        text(`For each definition, the most of the ${words} words that one ranking explains.`),
        table(['Definition', 'weights:', 'Words explained'], rows),
      ],
    };
  },
};

/** The list under other rules, with each word counting once. */
function reweighed(list: WordList, rules: WeightRules): WordList {
  const words = list.words.map((word) => {
    const syllables = word.syllables?.map((each) =>
      each.rhyme ? { ...each, weight: rules.get(each.rhyme) ?? 'L' } : each,
    );
    const changed = syllables && {
      syllables,
      input: inputOf(syllables),
      overt: word.overt && overtOf(syllables, !list.secondaryUnmarked),
    };
    return { ...word, ...changed, frequency: 1 };
  });
  return { ...list, words };
}
