import { writeStrata } from '../../formats/notation/names';
import type { Block } from '../../protocol';
import { Question, rare, type FieldSpec } from '../contract/analysis';
import type { Study } from '../study/study';
import { text } from '../views/blocks';
import { some } from '../wording';

/** The usual names of faithfulness constraints. MaximalOnset is none of them. */
const FAITHFUL =
  /^(F:|F\[|F\d*$|\*?map|ident|id\b|id[A-Z]|faith|max(?!imal|imi[sz]e)|dep|contig|linear|([LR]-?)?anchor|uniform|integr|no-?flop)/i;

/** Stops, and offers a guess, where nothing says which constraints are faithfulness. */
export function requireFaithfulness(
  { faithfulness, problem }: Study,
  file: { name: string; format: string },
): void {
  if (faithfulness) return;
  const value = writeStrata([problem.constraints.filter((name) => FAITHFUL.test(name))]);
  const isOurs = file.format !== 'ot-peer';
  const how = isOurs ? `Add the line “faithfulness: ${value}”` : `Give --faithfulness "${value}"`;
  const advice = value
    ? `${how}, which is a guess from their names, and check it.`
    : `Name them ${isOurs ? 'on a “faithfulness:” line' : 'in --faithfulness'}: no name here looks like one.`;
  const setting = {
    kind: 'setting',
    title: 'Add the line with this guess',
    key: 'faithfulness',
    value,
  } as const;
  throw new Question(
    `${file.name}: This needs to know which constraints are faithfulness. ${advice}`,
    isOurs && value ? [setting] : [],
  );
}

/** Its box shows where the file does not say. */
export function faithfulnessField({ document, segments }: Study): FieldSpec {
  return rare('faithfulness', !document.settings.faithfulness && !segments);
}

export function faithfulnessNote({ faithfulness = [], problem }: Study): Block {
  return text(
    `Taken to be faithfulness: ${
      some(
        faithfulness.map((c) => problem.constraints[c]),
        'and',
        Infinity,
      ) || 'none'
    }. The rest is markedness.`,
    'quiet',
  );
}
