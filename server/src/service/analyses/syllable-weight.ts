import * as z from 'zod';
import { mostDerived } from '../../engine/derivations/learn';
import { upTo } from '../../engine/effort';
import { Refusal } from '../../engine/refusal';
import { largestClass } from '../../engine/search/rankings';
import { writeWeightRules } from '../../formats/words/stress-word';
import { type Analysis } from '../contract/analysis';
import { goalsOf } from '../study/derivations/entries';
import { checkedStudy, resolve } from '../study/load';
import { table, text } from '../views/blocks';
import { percent } from '../wording';
import type { WeightRules } from '../../formats/words/syllable';
import { CONSTRAINTS, effortOption } from '../contract/options';
import { hasRhymes, usualWeights, underWeights } from '../study/weighing';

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
    const { document: list } = checkedStudy(sources, { constraints });
    if (list.kind !== 'words' || !hasRhymes(list))
      throw new Refusal(
        `${sources.main.name}: Syllable weight is judged by stress, and needs each syllable’s rhyme. Use a list of stress words in plain IPA, such as ˈpan.ta.`,
      );
    const all: [string, WeightRules][] = [
      ['this file’s', list.weightRules ?? new Map()],
      ...usualWeights(list),
    ];
    const once = { ...list, words: list.words.map((word) => ({ ...word, frequency: 1 })) };
    const words = list.words.filter(({ overt }) => overt !== undefined).length;
    const definitions = all.map(([name, rules], i) => {
      progress(i / all.length);
      const own = { ...underWeights(once, rules), weightRules: rules };
      const { problem, derivation } = resolve(own, sources, { constraints });
      const { weight, proved } = upTo(effort * 1e6, () =>
        derivation
          ? mostDerived([...goalsOf(derivation).keys()], derivation.space)
          : largestClass(problem.data, problem),
      );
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
