import { isSpent, share } from '../effort';
import { fromOrder } from '../ot/hierarchy';
import type { Datum } from '../ot/model';
import { Prospect } from '../search/prospect';
import { largestClass, rankingForOne, type Space } from '../search/rankings';
import { solve } from '../search/solve';
import { largestFirst, totalFrequency, type WordClass } from './partition';

export interface Acquisition {
  readonly classes: readonly WordClass[];
  /** After each word heard: the share of the irregular words met so far that come out right. */
  readonly accuracy: readonly number[];
  /** How many words were known by rote when the major rule took over. */
  readonly ruleAt: number;
}

/**
 * Words come one at a time, the most frequent first, and are known by rote. The major rule is the ranking that
 * covers most of them. It takes over once a third of the words are known and it covers half of those, and at the
 * latest at two thirds. All words then come again, and each error joins a minor rule or starts one.
 */
export function acquire(data: readonly Datum[], space: Space): Acquisition {
  const words = data.toSorted((a, b) => b.frequency - a.frequency);
  let ruleAt = Math.ceil(words.length / 3);
  let major = share(0.1, () => largestClass(words.slice(0, ruleAt), space));
  while (2 * major.weight < totalFrequency(words.slice(0, ruleAt)) && ruleAt < (2 * words.length) / 3) {
    ruleAt += Math.ceil(words.length / 30);
    major = share(0.1, () => largestClass(words.slice(0, ruleAt), space));
  }
  const isRegular = (word: Datum): boolean => Prospect.of(word).winsUnder(major.order);
  const minor: { order: readonly number[]; data: Datum[] }[] = [];
  const place = (word: Datum): void => {
    const ready = minor.find(({ order }) => Prospect.of(word).winsUnder(order));
    if (ready) return void ready.data.push(word);
    for (const rule of isSpent() ? [] : minor) {
      const solution = solve([word, ...rule.data], space);
      if (solution.kind !== 'ranking') continue;
      rule.order = solution.order;
      return void rule.data.push(word);
    }
    const alone = solve([word], space);
    const order = alone.kind === 'ranking' ? alone.order : rankingForOne(word, space);
    if (order) minor.push({ order, data: [word] });
  };

  const knownByRote = words.slice(0, ruleAt).filter((word) => !isRegular(word)).length;
  const accuracy = [...new Array<number>(ruleAt).fill(1), knownByRote > 0 ? 0 : 1];
  let relearned = 0;
  for (const word of words) {
    if (!isRegular(word)) {
      place(word);
      relearned++;
    }
    accuracy.push(relearned < knownByRote ? relearned / knownByRote : 1);
  }
  const rules = [{ order: major.order, data: words.filter(isRegular) }, ...minor].filter(
    (rule) => rule.data.length > 0,
  );
  return {
    classes: largestFirst(rules.map(({ order, data }) => ({ hierarchy: fromOrder(order), data }))),
    accuracy,
    ruleAt,
  };
}
