/** What some data prove of a ranking, which is far less than a total order. */
import { range } from '../../engine/lists';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { commonTo, type Common } from '../../engine/search/parsings';
import { listed } from '../../formats/text';
import type { Block } from '../../protocol';
import { quickParsings } from '../study/parsings';
import type { Study } from '../study/study';
import { namesAt } from '../wording';
import { text } from './blocks';
import { argumentsInWords, hasseBlocks } from './hasse';

export interface Proved {
  readonly sentences: readonly string[];
  readonly common?: Common;
}

/** Whether a study's rankings are shown with what is proved of them: where structure is hidden, and for stress words. */
export const needsProof = (study: Study): boolean =>
  study.entries.some(({ word }) => word?.syllables) || study.problem.data.some(hasHiddenStructure);

/** What all the parsings prove, in sentences that start with `lead`. If that takes long to find, they just say where to look. */
export function provedBy(study: Study, lead: string): Proved {
  const names = study.problem.constraints;
  const parsings = quickParsings(study.problem, study);
  if (!parsings?.length)
    return { sentences: [`${lead} The ranking arguments tell which parts of it are proved.`] };
  const common = commonTo(parsings, names.length);
  const proved = argumentsInWords(common, names);
  const idle = range(names.length).filter((c) =>
    parsings.every(({ basis }) => basis.every(({ w, l }) => !w.includes(c) && !l.includes(c))),
  );
  const ways =
    parsings.length > 1
      ? ` The rest depends on which of ${parsings.length.toLocaleString('en')} ways to parse them is right.`
      : '';
  return {
    common,
    sentences: [
      `${lead} ${proved.length > 0 ? `The data prove this much: ${proved.join('; ')}.` : 'The data prove no part of it.'}${ways}`,
      ...(idle.length > 0 ? [`${listed(namesAt(idle, names))} could stand anywhere.`] : []),
    ],
  };
}

export function provedBlocks({ sentences, common }: Proved, names: readonly string[]): Block[] {
  return [...sentences.map((sentence) => text(sentence)), ...(common ? hasseBlocks(common, names) : [])];
}
